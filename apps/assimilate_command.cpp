#include "apps/commands.hpp"
#include "apps/console.hpp"

namespace swsim {

ExitStatus assimilate_command(const AssimilationRequest& request) {
  Console console;
  assimilate(request, console);
  return ExitStatus::finished;
}

}  // namespace swsim
