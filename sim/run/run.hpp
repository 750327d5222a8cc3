// A whole run, from settings to files.
#pragma once

#include <string>

#include "sim/parallel/communicator.hpp"
#include "sim/run/request.hpp"

namespace swsim {

/// Throws InputError before it writes anything, and MachineError at any time. --resume can follow either.
/// Runs as one rank of `communicator`, which it finalizes. Only a leading rank reports the outcome or an
/// error.
Outcome run_simulation(const RunRequest& request, const RunServices& services, Communicator& communicator);

/// Makes all the checks of a run and writes nothing. Returns the resolved config, with the summary as
/// comments.
std::string dry_run(RunRequest request, Reporter& reporter);

}  // namespace swsim
