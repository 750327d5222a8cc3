// NAME.nc: maps of the variables that the config asks for.
#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/overflow.hpp"

namespace swsim {
namespace {

void write_bed(const MemberOutput& output, OutputWriter& file) {
  const Field depths_m = output.member.inputs->bed()->rest_depths_m();
  file.write("depth", std::span(depths_m));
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
    .layout = [](const MemberOutput& output,
                 const Grid& grid) { return snapshot_layout(output.member.settings, grid); },
    .write_constants = write_bed,
    .take = take_snapshots};

}  // namespace swsim
