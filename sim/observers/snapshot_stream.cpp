// NAME.nc: maps of the variables that the config asks for.
#include <algorithm>

#include "sim/fields/bathymetry.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/overflow.hpp"

namespace swsim {
namespace {

FileLayout snapshot_file_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout = snapshot_layout(settings, grid);
  layout.variables.push_back({"elevation", stored_type(settings.compute.precision),
                              add_grid_axes(layout, grid, Staggering::centre),
                              described("height of the ground above still water", "m"), true});
  return layout;
}

void write_bed(const MemberOutput& output, OutputWriter& file) {
  const SharedBed bed = output.member.inputs->bed();
  Field values_m = bed->rest_depths_m();
  file.write("depth", std::span<const double>(values_m));
  std::ranges::transform(bed->depth_m, values_m.begin(), [](double depth_m) {
    return depth_m > -unsurveyed_height_m ? 0 - depth_m : fill_value;
  });
  file.write("elevation", std::span<const double>(values_m));
}

std::vector<Record> take_snapshots(const LeapfrogDriver& driver, OutputBatch members) {
  std::vector<Record> records(members.size());
  for (const auto& variable : members.front()->member.settings.output.variables) {
    auto by_slot = checked_snapshot(driver, variable, members);
    for (std::size_t slot = 0; slot < members.size(); ++slot) {
      records[slot][variable] = std::move(by_slot[slot]);
    }
  }
  return records;
}

}  // namespace

extern const OutputStream snapshot_stream{
    .name = "snapshot",
    .suffix = "",
    .title = "snapshots",
    .interval_key = "output.every",
    .interval_s = [](const Settings& settings) { return settings.output.every_s; },
    .layout = snapshot_file_layout,
    .write_constants = write_bed,
    .take = take_snapshots};

}  // namespace swsim
