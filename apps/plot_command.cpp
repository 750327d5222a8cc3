#include "apps/commands.hpp"
#include "apps/console.hpp"

namespace swsim {

ExitStatus plot_command(const plot::Request& request) {
  const std::string summary = plot::make_figure(request);
  print_message("Wrote ", request.output.string() + ": " + summary);
  return ExitStatus::finished;
}

}  // namespace swsim
