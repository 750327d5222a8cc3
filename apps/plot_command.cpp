#include "apps/commands.hpp"
#include "apps/console.hpp"

namespace swsim {

ExitStatus plot_command(const plot::Request& request) {
  Console console;
  const std::string summary = plot::make_figure(request, console);
  print_message("Wrote ", request.output.string() + ": " + summary);
  return ExitStatus::finished;
}

}  // namespace swsim
