#pragma once

#include "sim/observers/member_output.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {

/// The driver's snapshot of a variable, after marking as failed each member in which it is not finite. The
/// step kernels watch thickness alone, and a transport may overflow one step before that does.
std::vector<RealArray> checked_snapshot(const LeapfrogDriver& driver, std::string_view variable,
                                        OutputBatch members);

}  // namespace swsim
