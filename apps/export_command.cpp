#include "apps/commands.hpp"
#include "apps/console.hpp"
#include "apps/stop_signals.hpp"

namespace swsim {

ExitStatus export_command(const ExportRequest& request) {
  const StopSignals signals([workshop = export_workshop(request.output)] {
    std::error_code unknown;
    remove_all(workshop, unknown);
    print_message("", "Stopped by a signal.");
  });
  Console console;
  const std::string summary = export_map(request, console);
  print_message("Wrote ", request.output.string() + ": " + summary);
  return ExitStatus::finished;
}

}  // namespace swsim
