#pragma once

#include <string>

namespace swsim {

/// `page` with each block between "<!-- generated: NAME -->" and "<!-- end -->" written afresh from the table
/// of keys. Throws InputError when a block is missing.
std::string refreshed_reference(std::string page);

}  // namespace swsim
