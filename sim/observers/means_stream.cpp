// NAME.mean.nc: maps of the means over each period.
#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/shared_variables.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {
namespace {

FileLayout means_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout;
  add_time_axis(layout, settings.time.start);
  add_time_bounds(layout);
  add_bed(layout, settings, grid);
  for (const auto& name : settings.output.means.value().variables) {
    auto variable = snapshot_variable_in(layout, grid, name, settings);
    variable.attributes["cell_methods"] = "time: mean";
    variable.has_gaps = true;
    if (settings.physics.wet_dry) {
      variable.attributes["comment"] =
          "The mean is over the times at which the cell has a value in snapshots";
    }
    layout.variables.push_back(std::move(variable));
  }
  return layout;
}

std::vector<Record> take_means(const LeapfrogDriver& driver, OutputBatch members) {
  const Settings& settings = members.front()->member.settings;
  return within_region(driver.gathered("means"), settings.output.means.value().variables, settings,
                       driver.grid());
}

}  // namespace

extern const OutputStream means_stream{
    .name = "means",
    .suffix = means_suffix,
    .title = "means",
    .interval_key = "output.means.every",
    .covers = RecordSpan::period,
    .is_wanted = [](const Settings& settings) { return settings.output.means.has_value(); },
    .interval_s =
        [](const Settings& settings) { return std::optional(settings.output.means.value().every_s); },
    .origin_s = [](const Settings& settings) { return settings.output.means.value().after_s; },
    .layout = means_layout,
    .write_constants = write_bed,
    .take = take_means};

}  // namespace swsim
