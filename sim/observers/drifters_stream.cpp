// NAME.drifters.nc: the drifters' paths, as CF trajectories.
#include <numeric>

#include "sim/io/output/cf_layout.hpp"
#include "sim/model/drifter_releases.hpp"
#include "sim/observers/member_output.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {
namespace {

std::vector<std::string> release_names(const Settings& settings) {
  std::vector<std::string> names(settings.drifters.size());
  std::ranges::transform(settings.drifters, names.begin(), &DrifterRelease::name);
  return names;
}

FileLayout drifters_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout{.attributes = {{"featureType", "trajectory"}}};
  add_time_axis(layout, settings.time.start);
  layout.dimensions.push_back({"drifter", drifter_count(settings.drifters)});
  add_labels(layout, "release_name", "releases", release_names(settings),
             {{"long_name", "name of the release"}});
  auto [x, y] = horizontal_coordinates(grid);
  for (auto* const coordinate : {&x, &y}) {
    coordinate->dimensions = {record_dimension, "drifter"};
    coordinate->has_gaps = true;
    coordinate->attributes["comment"] =
        "Missing before the release, and after the drifter has left by an open side";
  }
  auto stranded = described("1 if the drifter lies on a coast or on dry ground, and otherwise 0", "1");
  stranded["coordinates"] = "time " + y.name + " " + x.name;
  layout.variables.insert(layout.variables.end(),
                          {{"drifter",
                            StoredType::int32,
                            {"drifter"},
                            {{"long_name", "drifter number"}, {"cf_role", "trajectory_id"}}},
                           {"release",
                            StoredType::int32,
                            {"drifter"},
                            described("the drifter's release, as an index into release_name", "1")},
                           {"release_time",
                            StoredType::float64,
                            {"drifter"},
                            time_attributes("time of release", settings.time.start)},
                           x,
                           y,
                           {"stranded", StoredType::int32, x.dimensions, stranded}});
  return layout;
}

void write_releases(const MemberOutput& output, const Grid& /*grid*/, OutputWriter& file) {
  const Settings& settings = output.member.settings;
  const double step_s = output.step_s;
  Field releases;
  Field times_s;
  for (int number = 0; const auto& release : settings.drifters) {
    releases.insert(releases.end(), release.count, number++);
    const ReleaseSteps steps(release, step_s, output.resume_point.added_output);
    for (int index = 0; index < release.count; ++index) {
      times_s.push_back(time_of_step(steps.of_drifter(index), step_s));
    }
  }
  Field numbers(releases.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto names = packed_labels(release_names(settings));
  file.write("release_name", std::span<const char>(names));
  file.write("drifter", std::span<const double>(numbers));
  file.write("release", std::span<const double>(releases));
  file.write("release_time", std::span<const double>(times_s));
}

}  // namespace

extern const OutputStream drifters_stream{
    .name = "drifters",
    .suffix = drifters_suffix,
    .title = "drifters",
    .interval_key = "output.drifters_every",
    .is_wanted = [](const Settings& settings) { return !settings.drifters.empty(); },
    .interval_s = [](const Settings& settings) { return settings.output.drifters_every_s; },
    .layout = drifters_layout,
    .write_constants = write_releases,
    .take = [](const LeapfrogDriver& driver, OutputBatch) { return driver.gathered("drifters"); }};

}  // namespace swsim
