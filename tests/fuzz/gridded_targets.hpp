// The targets for gridded inputs. Each takes any bytes, and aborts if it finds a fault.
#pragma once

#include <string>

namespace swsim::fuzz {

void time_units(const std::string& input);
/// A whole file in any format, as relief and as a wind. Small files of your own make good seeds.
void gridded_file(const std::string& input);

}  // namespace swsim::fuzz
