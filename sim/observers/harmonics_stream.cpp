// NAME.harmonics.nc: amplitudes and phases, as maps and at stations.
#include <fmt/core.h>

#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/map_window.hpp"
#include "sim/observers/shared_variables.hpp"
#include "sim/solver/leapfrog_driver.hpp"
#include "sim/solver/observe/harmonic_fit.hpp"

namespace swsim {
namespace {

/// Adds the axes that they need.
std::vector<FileVariable> harmonic_maps(FileLayout& layout, const Settings& settings, const Grid& grid,
                                        const SnapshotVariable& variable) {
  const Description info = description_of(variable, settings);
  const auto map = [&](const std::string& name, const std::string& what, std::string_view units) {
    return FileVariable{name, stored_type(settings.compute.precision),
                        add_grid_axes(layout, output_grid(settings, grid), info_of(variable).staggering),
                        described(fmt::format("{} of {}", what, info.long_name), units), true};
  };
  std::vector maps{map(mean_level_name(variable), "mean level", info.units)};
  for (const auto& constituent : settings.output.harmonics.value().constituents) {
    maps.push_back(
        map(harmonic_name(variable, constituent, "amplitude"), constituent + " amplitude", info.units));
    maps.push_back(
        map(harmonic_name(variable, constituent, "phase"), constituent + " Greenwich phase lag", "degree"));
  }
  return maps;
}

bool is_wanted_at_stations(const SnapshotVariable& variable, const MemberOutput& output) {
  return !output.station_places.empty() && info_of(variable).staggering == Staggering::centre;
}

FileLayout harmonics_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout;
  add_bed(layout, settings, grid);
  add_station_places(layout, output, grid);
  for (const std::string end : {"start", "end"}) {
    layout.variables.push_back({"analysis_" + end,
                                StoredType::float64,
                                {},
                                time_attributes(end + " of the analysis", settings.time.start),
                                true});
  }
  for (const auto& variable : settings.output.harmonics.value().variables) {
    for (const auto& map : harmonic_maps(layout, settings, grid, variable)) {
      layout.variables.push_back(map);
      if (is_wanted_at_stations(variable, output)) {
        layout.variables.push_back(at_stations(map, grid));
      }
    }
  }
  return layout;
}

/// The results are gaps until the run ends.
void write_blank_harmonics(const MemberOutput& output, const Grid& grid, OutputWriter& file) {
  const FileLayout layout = harmonics_layout(output, grid);
  for (const auto& variable : layout.variables) {
    if (variable.has_gaps) {
      file.write(variable.name, span_of(Field(layout.value_count(variable), fill_value)));
    }
  }
  write_bed(output, grid, file);
  write_station_names(output, grid, file);
}

/// Adds the constants at the stations, and then cuts the maps down to `output.region`.
void complete_constants(const MemberOutput& output, const Grid& grid, Record& record) {
  const Settings& settings = output.member.settings;
  for (const auto& variable : settings.output.harmonics.value().variables) {
    FileLayout unused;
    for (const auto& map : harmonic_maps(unused, settings, grid, variable)) {
      if (is_wanted_at_stations(variable, output)) {
        Field values;
        for (const StationPlace& place : output.station_places) {
          values.push_back(std::get<Field>(record.at(map.name))[grid.index(place.cell)]);
        }
        record[station_variable_name(map.name)] = std::move(values);
      }
      crop_to_window(record.at(map.name), info_of(variable).staggering, settings, grid);
    }
  }
}

std::vector<Record> take_harmonics(const LeapfrogDriver& driver, OutputBatch members) {
  auto records = driver.gathered("harmonics");
  for (std::size_t slot = 0; slot < members.size() && !records[slot].empty(); ++slot) {
    complete_constants(*members[slot], driver.grid(), records[slot]);
  }
  return records;
}

}  // namespace

extern const OutputStream harmonics_stream{
    .name = "harmonics",
    .suffix = harmonics_suffix,
    .title = "harmonics",
    .covers = RecordSpan::run,
    .is_wanted = [](const Settings& settings) { return settings.output.harmonics.has_value(); },
    .interval_s = [](const Settings& settings) { return std::optional(settings.time.duration_s); },
    .layout = harmonics_layout,
    .write_constants = write_blank_harmonics,
    .take = take_harmonics};

}  // namespace swsim
