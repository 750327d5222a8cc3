// A whole run, from settings to files.
#pragma once

#include <string>

#include "sim/run/request.hpp"

namespace swsim {

/// Of a run with several members, the last of these that applies to any.
enum class Outcome { finished, unstable, stopped };

/// Throws InputError before it writes anything, and MachineError at any time. --resume can follow either.
Outcome run_simulation(const RunRequest& request, const RunServices& services);

/// Makes all the checks of a run and writes nothing. Returns the resolved config, with the summary as
/// comments.
std::string rehearse_simulation(RunRequest request, Reporter& reporter);

}  // namespace swsim
