#include "apps/commands.hpp"
#include "apps/console.hpp"
#include "sim/analysis/run_results.hpp"
#include "sim/analysis/statistics/statistics.hpp"

namespace swsim {

ExitStatus stats_command(const StatsOptions& options) {
  Console console(options.quiet);
  const auto inventory = list_members(options.folder);
  const auto file =
      options.output.empty() ? statistics_file_for(options.folder) : std::filesystem::path(options.output);
  require_replaceable_by_statistics(file);
  write_statistics(inventory, statistics_settings(inventory, options.overrides), file, console);
  return ExitStatus::finished;
}

}  // namespace swsim
