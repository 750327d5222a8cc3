#include "apps/commands.hpp"
#include "sim/core/errors.hpp"

namespace swsim {

ExitStatus run_command(const RunOptions& /*options*/) { throw MachineError("this build has no solver"); }
ExitStatus devices_command() { throw MachineError("this build has no solver"); }

}  // namespace swsim
