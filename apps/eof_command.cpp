#include "apps/commands.hpp"
#include "apps/console.hpp"

namespace swsim {

ExitStatus eof_command(const EofRequest& request) {
  Console console;
  write_eof_file(request, console);
  return ExitStatus::finished;
}

}  // namespace swsim
