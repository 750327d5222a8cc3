// NAME.nc: maps of the variables that the config asks for.

#include "sim/core/typed_text.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/overflow.hpp"
#include "sim/observers/shared_variables.hpp"

namespace swsim {
namespace {

FileLayout snapshot_file_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout = snapshot_layout(settings, grid);
  add_bed(layout, settings, grid);
  for (FileVariable& variable : layout.variables) {  // a nest must not take run-off on a hill for the sea
    if (has_rain(settings) && is_one_of(variable.name, {"eta1", "u1", "v1"})) {
      variable.attributes["swsim_sea_mask"] = std::string("depth");
    }
  }
  return layout;
}

std::vector<Record> take_snapshots(const LeapfrogDriver& driver, OutputBatch members) {
  std::vector<Record> records(members.size());
  const Settings& settings = members.front()->member.settings;
  for (const auto& variable : settings.output.variables) {
    auto by_slot = checked_snapshot(driver, variable, members);
    for (std::size_t slot = 0; slot < members.size(); ++slot) {
      records[slot][variable] = std::move(by_slot[slot]);
    }
  }
  return within_region(std::move(records), settings.output.variables, settings, driver.grid());
}

}  // namespace

extern const OutputStream snapshot_stream{
    .name = "snapshot",
    .suffix = "",
    .title = "snapshots",
    .interval_key = "output.every",
    .interval_s = [](const Settings& settings) { return settings.output.every_s; },
    .origin_s = [](const Settings& settings) { return settings.output.after_s; },
    .layout = snapshot_file_layout,
    .write_constants = write_bed,
    .take = take_snapshots};

}  // namespace swsim
