#include "sim/analysis/statistics/member_maps.hpp"

#include <algorithm>
#include <list>

#include "sim/analysis/statistics/cell_values.hpp"
#include "sim/analysis/statistics/ensemble_part.hpp"
#include "sim/core/errors.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/results/alterations.hpp"
#include "sim/io/results/unpacked_layout.hpp"

namespace swsim {
namespace {

Field& values_of(FileLayout& layout, const std::string& name) {
  return std::ranges::find(layout.variables, name, &FileVariable::name)->values;
}

FileLayout layout_of_snapshots(const MemberFiles& files, const Settings& settings) {
  FileLayout layout = member_map_layout(settings, "");
  if (!OutputReader(files.paths.front()).has("elevation")) {  // as in format 1
    std::erase_if(layout.variables, [](const FileVariable& one) { return one.name == "elevation"; });
  }
  values_of(layout, record_dimension) = files.times.times_s();
  return layout;
}

/// Of means or tidal constants. Checks that all files are alike, and sets the times that they share.
FileLayout layout_of_gathered_maps(MemberFiles& files) {
  const OutputReader first(files.paths.front());
  FileLayout layout = unpacked_layout(first);
  std::erase_if(layout.variables, [](const FileVariable& variable) {
    return variable.name.starts_with("station_") || variable.name == crs_name;
  });
  std::erase_if(layout.dimensions, [](const FileDimension& dimension) {
    return dimension.name == "station" || dimension.name == "name_length";
  });
  for (FileVariable& variable : layout.variables) {
    if (variable.dimensions.size() < 2 && !variable.has_records()) {
      variable.values = with_fill_in_gaps(first.read(variable.name));
    }
  }
  const bool has_periods = first.has(time_bounds_name);
  for (const auto& path : files.paths) {
    const OutputReader member(path);
    if (const std::string change = change_of_contents(member, layout); !change.empty()) {
      throw InputError("{} differs from {}: {}", path.string(), first.path().string(), change);
    }
    if (has_periods) {
      files.times.add(member.read(record_dimension));
    }
  }
  if (has_periods) {
    values_of(layout, record_dimension) = files.times.times_s();
    for (const std::size_t record : files.times.records_in(first)) {
      std::ranges::copy(first.read(time_bounds_name, {record}),
                        std::back_inserter(values_of(layout, time_bounds_name)));
    }
  }
  return layout;
}

/// With `by_record`, the maps of one record form one group.
std::vector<MapGroup> grouped(const std::vector<MapId>& maps, bool by_record) {
  std::vector<MapGroup> groups;
  for (const MapId& map : maps) {
    if (!by_record || groups.empty() || groups.back().front().record != map.record) {
      groups.emplace_back();
    }
    groups.back().push_back(map);
  }
  return groups;
}

/// Leaves out any member that has no surface even at sea: its record is from before the variable was added.
void write_band(const Band& band, FieldStatistics& statistics) {
  const bool has_sea =
      when_dry(band.map.name) == WhenDry::on_ground &&
      std::ranges::any_of(std::span(statistics.ground_m()).subspan(band.first_cell(), band.samples.columns),
                          [](double height_m) { return height_m < 0; });
  std::vector<ValueSpan> maps;
  for (std::size_t member = 0; member < band.samples.rows; ++member) {
    const auto map = band.samples.row(member);
    if (!has_sea || !std::ranges::all_of(map, [](double value) { return std::isnan(value); })) {
      maps.emplace_back(map);
    }
  }
  statistics.write(
      band, maps.size(), [&](RecordRange rows, CellSample& sample, const std::function<void()>& visit) {
        for_each_cell(maps, {(rows.first - band.rows.first) * band.width, rows.count * band.width},
                      [&](std::span<const double> values) {
                        sample.clear();
                        sample.add(values);
                        visit();
                      });
      });
}

/// An update needs all maps of a record, also those that have no statistics.
void write_from_files(const MemberFiles& files, const std::vector<MapId>& all_maps, bool are_snapshots,
                      MemberUpdate* update, FieldStatistics& statistics) {
  const auto groups = grouped(update != nullptr ? all_maps : statistics.wanted_maps(), update != nullptr);
  for_each_member_band(
      files, groups,
      [&](std::span<Band> bands) {
        if (update != nullptr && !bands.empty()) {
          const auto record = bands.front().map.record;
          update->update_maps(
              bands, record && are_snapshots ? std::optional(files.times.times_s()[*record]) : std::nullopt);
        }
        for (const Band& band : bands) {
          if (statistics.wants(band.map.name)) {
            write_band(band, statistics);
          }
        }
      },
      (update != nullptr ? 1 : 4) * band_budget_bytes);  // an update makes copies of its bands
}

void write_from_parts(const MemberInventory& inventory, const std::string& suffix, const FileLayout& layout,
                      FieldStatistics& statistics) {
  std::list<BlockReader> parts;
  for (const auto& path : inventory.parts) {
    parts.emplace_back(path);
  }
  for (const MapId& map : statistics.wanted_maps()) {
    const auto shape = layout.shape_of(*std::ranges::find(layout.variables, map.name, &FileVariable::name));
    Band band{map, {}, shape.end()[-2], shape.back()};
    const auto sampler = [&](RecordRange rows, CellSample& sample, const std::function<void()>& visit) {
      std::vector<std::string> blocks;
      blocks.reserve(parts.size());
      for (const BlockReader& part : parts) {
        blocks.push_back(part.read(samples_block(suffix, map, rows.first)));
      }
      std::vector<std::string_view> rest(blocks.begin(), blocks.end());
      for (std::size_t cell = 0; cell < rows.count * band.width; ++cell) {
        sample.clear();
        std::ranges::for_each(rest, [&](std::string_view& bytes) { sample.add_saved(bytes); });
        visit();
      }
    };
    constexpr std::size_t pieces_a_band = 512;
    const std::size_t stride = pieces_a_band * pieces_of_map({0, band.map_rows}, band.width).front().count;
    for (std::size_t row = 0; row < band.map_rows; row += stride) {
      band.rows = {row, std::min(stride, band.map_rows - row)};
      statistics.write(band, inventory.used.size(), sampler);
    }
  }
}

}  // namespace

MemberMaps maps_in_files(const MemberInventory& inventory, const Settings& settings,
                         const std::string& suffix, MemberUpdate* update) {
  MemberFiles files = snapshot_files(inventory);
  if (!suffix.empty()) {
    std::ranges::for_each(files.paths, [&](auto& path) { path = OutputPaths(path).with_suffix(suffix); });
    files.times = {};
  }
  FileLayout layout = suffix.empty() ? layout_of_snapshots(files, settings) : layout_of_gathered_maps(files);
  add_crs(layout, Grid(settings));
  return {layout, [=, all_maps = maps_of(layout)](FieldStatistics& statistics) {
            write_from_files(files, all_maps, suffix.empty(), update, statistics);
          }};
}

MemberMaps maps_in_parts(const MemberInventory& inventory, const Settings& settings,
                         const std::string& suffix) {
  FileLayout layout = member_map_layout(settings, suffix);
  const BlockReader first(inventory.parts.front());
  for (FileVariable& variable : layout.variables) {
    if (!is_member_map(variable) && variable.values.empty()) {
      variable.values = read_shared_values(first, suffix, variable.name);
    }
  }
  return {layout, [=, &inventory](FieldStatistics& statistics) {
            write_from_parts(inventory, suffix, layout, statistics);
          }};
}

}  // namespace swsim
