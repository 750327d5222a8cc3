#include "apps/commands.hpp"
#include "apps/console.hpp"
#include "sim/analysis/product_paths.hpp"
#include "sim/analysis/run_results.hpp"
#include "sim/analysis/statistics/statistics.hpp"

namespace swsim {

ExitStatus stats_command(const StatsOptions& options) {
  Console console(options.quiet);
  const auto inventory = list_members(options.folder);
  const auto file =
      options.output.empty() ? statistics_file_for(options.folder) : std::filesystem::path(options.output);
  require_place_for(statistics_product, file, {}, options.folder);
  inventory.warnings.repeat(console);
  write_statistics(inventory, statistics_settings(inventory, options.overrides), file, console);
  if (inventory.settings.ensemble.value().forecast) {
    console.note("Wrote maps and pictures to " + plot::write_products({file}, console).string());
  }
  return ExitStatus::finished;
}

}  // namespace swsim
