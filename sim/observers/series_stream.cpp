// NAME.diag.nc: time series of integrals and extremes, and at stations.
#include <algorithm>
#include <cmath>

#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/joined_records.hpp"
#include "sim/observers/overflow.hpp"
#include "sim/observers/shared_variables.hpp"

namespace swsim {
namespace {

constexpr std::array<std::pair<std::string_view, double Flow<double>::*>, 6> station_parts{{
    {"eta1", &Flow<double>::eta1},
    {"eta2", &Flow<double>::eta2},
    {"u1", &Flow<double>::u1},
    {"v1", &Flow<double>::v1},
    {"u2", &Flow<double>::u2},
    {"v2", &Flow<double>::v2},
}};

constexpr const char* mean_comment = "a mean since the point before";

/// Stations have the tracers too, and the wind, rain and entrainment if the snapshots do.
std::vector<SnapshotVariable> station_extras(const Settings& settings) {
  std::vector<SnapshotVariable> extras{"wind_u", "wind_v", "rain", "entrainment"};
  std::erase_if(extras,
                [&](const auto& name) { return std::ranges::count(settings.output.variables, name) == 0; });
  std::ranges::copy(tracer_variables(settings), std::back_inserter(extras));
  return settings.output.stations.empty() ? std::vector<SnapshotVariable>{} : extras;
}

/// The tracers of the layers that move, if there are sections.
std::vector<SnapshotVariable> section_tracers(const Settings& settings) {
  auto names = tracer_variables(settings);
  std::erase_if(names, [&](const auto& name) {
    return settings.output.sections.empty() || info_of(name).layer >= settings.layers.count();
  });
  return names;
}

std::vector<std::string> section_names(const Settings& settings) {
  std::vector<std::string> names(settings.output.sections.size());
  std::ranges::transform(settings.output.sections, names.begin(), &FluxSection::name);
  return names;
}

std::string section_flux_name(std::size_t layer) { return fmt::format("section_flux{}", layer + 1); }

void add_sections(FileLayout& layout, const Settings& settings) {
  if (settings.output.sections.empty()) {
    return;
  }
  add_labels(layout, "section_name", "section", section_names(settings), {{"long_name", "section name"}});
  for (const std::size_t layer : {0, 1}) {
    auto attributes =
        described(fmt::format("{} layer flux to the right of the section", layer == 0 ? "upper" : "lower"),
                  "m3 s-1", "ocean_volume_transport_across_line");
    attributes["comment"] = mean_comment;
    layout.variables.push_back(
        {section_flux_name(layer), StoredType::float64, {record_dimension, "section"}, attributes});
  }
  for (const auto& name : section_tracers(settings)) {
    const Description tracer = description_of(name, settings);
    auto attributes = described("flux of " + tracer.long_name + " to the right of the section",
                                times_units(tracer.units, "m3 s-1"));
    attributes["comment"] = mean_comment;
    layout.variables.push_back(
        {"section_" + name, StoredType::float64, {record_dimension, "section"}, attributes});
  }
}

void write_names(const MemberOutput& output, const Grid& grid, OutputWriter& file) {
  write_station_names(output, grid, file);
  if (const auto names = packed_labels(section_names(output.member.settings)); !names.empty()) {
    file.write("section_name", std::span<const char>(names));
  }
}

FileLayout series_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout;
  add_time_axis(layout, settings.time.start);
  for (const auto& series : series_values({}, settings)) {
    layout.variables.push_back(
        {series.name, StoredType::float64, {record_dimension}, described(series.long_name, series.units)});
    if (std::string_view(series.units) == "W") {
      layout.variables.back().attributes["comment"] = mean_comment;
    }
  }
  for (const TracerSettings& tracer : settings.tracers) {
    layout.variables.push_back(
        {tracer.name + "_total",
         StoredType::float64,
         {record_dimension},
         described("volume integral of " + tracer.name, times_units(tracer.units, "m3"))});
  }
  add_station_places(layout, output, grid);
  if (!output.station_places.empty()) {
    layout.attributes["featureType"] = "timeSeries";
  }
  const auto add_at_stations = [&](std::string_view variable) {
    FileLayout of_maps;
    layout.variables.push_back(at_stations(snapshot_variable_in(of_maps, grid, variable, settings), grid));
  };
  for (const auto& part :
       std::span(station_parts).first(output.station_places.empty() ? 0 : station_parts.size())) {
    add_at_stations(part.first);
  }
  std::ranges::for_each(station_extras(settings), add_at_stations);
  add_sections(layout, settings);
  return layout;
}

void add_totals(const Settings& settings, const SeriesRow& row, JoinedRecords& records) {
  records.begin_slot();
  for (const auto& series : series_values(row, settings)) {
    records.add(series.name, series.value);
  }
  for (std::size_t n = 0; n < settings.tracers.size(); ++n) {
    records.add(settings.tracers[n].name + "_total", row.tracer_totals.at(n));
  }
  if (settings.output.sections.empty()) {
    return;
  }
  for (const std::size_t layer : {0, 1}) {
    records.add(section_flux_name(layer), row.section_flux_m3_s.at(layer));
  }
  for (std::size_t n = 0; const auto& name : section_tracers(settings)) {
    records.add("section_" + name, row.section_loads.at(n++));
  }
}

/// Leaves out the water that does not reach a station's pixel.
void keep_to_pixels(std::vector<Flow<double>>& samples, OutputBatch members) {
  auto sample = samples.begin();
  for (const auto* const output : members) {
    for (const StationPlace& place : output->station_places) {
      if (sample->eta1 <= place.sill_m) {
        *sample = {fill_value, fill_value, fill_value, fill_value, fill_value, fill_value};
      }
      ++sample;
    }
  }
}

/// `flows` and the `extras` are of all slots' stations.
Record series_record(OutputBatch members, const std::vector<SeriesRow>& rows,
                     const std::vector<Flow<double>>& flows, Record extras) {
  JoinedRecords totals;
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    add_totals(members[slot]->member.settings, rows[slot], totals);
  }
  Record records = totals.release();
  for (const auto& [variable, part] : station_parts) {
    if (Field values(flows.size()); !values.empty()) {
      std::ranges::transform(flows, values.begin(), part);
      records[station_variable_name(variable)] = std::move(values);
    }
  }
  records.merge(extras);
  return records;
}

std::function<Record()> take_series(const LeapfrogDriver& driver, OutputBatch members) {
  auto rows = driver.take_series_rows();
  std::vector<CellIndex> cells;
  bool overflowed = false;
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    std::ranges::transform(members[slot]->station_places, std::back_inserter(cells), &StationPlace::cell);
    overflowed |= !members[slot]->failure && !std::isfinite(rows[slot].diagnostics.kinetic_energy_j);
  }
  if (overflowed) {  // find out where
    checked_snapshot(driver, "speed1", members);
    checked_snapshot(driver, "speed2", members);
  }
  auto flows = driver.sample(cells);
  keep_to_pixels(flows, members);
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    SeriesRow& row = rows[slot];
    const double volume_m3 = row.diagnostics.volume_m3[0] + row.diagnostics.volume_m3[1];
    const double first_volume_m3 = members[slot]->resume_point.first_volume_m3;
    row.volume_drift = first_volume_m3 > 0 ? (volume_m3 - first_volume_m3) / first_volume_m3 : 0;
    if (!members[slot]->failure) {
      members[slot]->newest_row = row;
      members[slot]->extremes.include(row.diagnostics);
    }
  }
  Record extras;
  for (const auto& name : station_extras(members.front()->member.settings)) {
    const bool is_in_water = info_of(name).derivation == Derivation::mixed;
    Field all = driver.sample(name, cells);
    for (std::size_t n = 0; is_in_water && n < all.size(); ++n) {
      all[n] = flows[n].eta1 == fill_value ? fill_value : all[n];
    }
    extras[station_variable_name(name)] = std::move(all);
  }
  return [members, all_rows = std::move(rows), all_flows = std::move(flows), others = std::move(extras)] {
    return series_record(members, all_rows, all_flows, others);
  };
}

}  // namespace

extern const OutputStream series_stream{
    .name = "series",
    .suffix = series_suffix,
    .title = "time series",
    .interval_key = "output.diagnostics_every",
    .has_stations = true,
    .interval_s = [](const Settings& settings) { return settings.output.diagnostics_every_s; },
    .layout = series_layout,
    .write_constants = write_names,
    .take_joined = take_series};

}  // namespace swsim
