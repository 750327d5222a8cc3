#include "sim/analysis/field_statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <utility>

#include "sim/analysis/moments.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/output_reader.hpp"

namespace swsim {
namespace {

struct Statistic {
  const char* suffix;
  const char* method;  ///< as CF calls it
  const char* words;
  Field (Moments::*result)() const;
};

constexpr auto cell_statistics = std::to_array<Statistic>({
    {"_mean", "mean", "ensemble mean", &Moments::mean},
    {"_std", "standard_deviation", "ensemble standard deviation", &Moments::standard_deviation},
    {"_min", "minimum", "ensemble minimum", &Moments::minimum},
    {"_max", "maximum", "ensemble maximum", &Moments::maximum},
});
constexpr const char* exceedance_suffix = "_exceedance";

std::vector<double> thresholds_of(const Settings& settings, const SnapshotVariable& variable) {
  const auto& thresholds = settings.ensemble.value().thresholds;
  return thresholds.contains(variable) ? thresholds.at(variable) : std::vector<double>{};
}

void add_exceedance(FileLayout& layout, FileVariable field, const VariableInfo& info,
                    const std::vector<double>& levels) {
  const auto axis = field.name + "_threshold";
  layout.dimensions.push_back({axis, levels.size()});
  layout.variables.push_back(
      {.name = axis,
       .dimensions = {axis},
       .attributes = described(fmt::format("threshold of {}", info.long_name), info.units),
       .values = levels});
  field.name += exceedance_suffix;
  field.dimensions.insert(field.dimensions.begin() + 1, axis);
  field.attributes =
      described(fmt::format("share of members with {} above the threshold", info.long_name), "1");
  layout.variables.push_back(std::move(field));
}

/// One record of one variable, over the members.
struct MapInProgress {
  std::string name;
  std::size_t record;
  Moments moments;
};

/// Only one thread can read at a time, and reading is about a third of the work, so more would not help.
void in_parallel(std::vector<MapInProgress>& maps, const std::function<void(MapInProgress&)>& work) {
  constexpr std::size_t threads = 4;
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::min(threads, maps.size()));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (auto n = next++; n < maps.size(); n = next++) {
        work(maps[n]);
      }
    });
  }
  for (auto& worker : workers) {
    worker.get();
  }
}

/// A few members at a time: each map then stays in the processor's cache while several are added to it.
void add_members(const MemberInventory& inventory, std::vector<MapInProgress>& maps) {
  constexpr std::size_t files_at_a_time = 16;
  for (std::size_t first = 0; first < inventory.used.size(); first += files_at_a_time) {
    std::deque<OutputReader> files;
    std::vector<std::vector<std::size_t>> records;
    for (const int number :
         std::span(inventory.used).subspan(first, std::min(files_at_a_time, inventory.used.size() - first))) {
      files.emplace_back(member_file(inventory.folder, number), OutputReader::Length::trusted);
      records.push_back(inventory.snapshot_times.records_in(files.back()));
    }
    in_parallel(maps, [&](MapInProgress& map) {
      for (std::size_t n = 0; n < files.size(); ++n) {
        map.moments.add(files[n].read_reals(map.name, RecordRange{records[n][map.record]}));
      }
    });
  }
}

void finish_maps(const MemberInventory& inventory, std::vector<MapInProgress> maps, OutputWriter& file) {
  add_members(inventory, maps);
  for (const auto& [name, record, moments] : maps) {
    const auto write = [&file, at = record](const std::string& variable, const Field& values) {
      file.write(variable, std::span(values), at);
    };
    if (name == "depth") {
      write(name, moments.mean());
      continue;
    }
    for (const auto& statistic : cell_statistics) {
      write(name + statistic.suffix, (moments.*statistic.result)());
    }
    if (const auto shares = moments.exceedance(); !shares.empty()) {
      write(name + exceedance_suffix, shares);
    }
  }
}

}  // namespace

FileLayout field_statistics_layout(const Settings& settings) {
  const Grid grid(settings);
  const auto type = stored_type(settings.compute.precision);
  FileLayout layout;
  add_time_axis(layout, settings.time.start);
  layout.variables.push_back(depth_variable(add_grid_axes(layout, grid, Staggering::centre), type));
  for (const auto& variable : settings.output.variables) {
    const auto& info = info_of(variable);
    auto field = snapshot_variable_in(layout, grid, variable, type);
    field.has_gaps = true;
    for (const auto& statistic : cell_statistics) {
      auto& added = layout.variables.emplace_back(field);
      added.name += statistic.suffix;
      added.attributes["long_name"] = fmt::format("{} of {}", statistic.words, info.long_name);
      added.attributes["cell_methods"] = fmt::format("realization: {}", statistic.method);
    }
    if (const auto levels = thresholds_of(settings, variable); !levels.empty()) {
      add_exceedance(layout, field, info, levels);
    }
  }
  return layout;
}

void write_field_statistics(const MemberInventory& inventory, const Settings& settings, OutputWriter& file) {
  const OutputReader first(member_file(inventory.folder, inventory.used.front()));
  const auto& times_s = inventory.snapshot_times.times_s();
  file.write(record_dimension, std::span(times_s));

  // Each pass opens every member, so it takes on as many maps as this allows, and at least one.
  constexpr std::size_t pass_bytes = 48 << 20;
  std::vector<MapInProgress> maps;
  std::size_t bytes = 0;
  const auto take_on = [&](const std::string& name, std::size_t record, const std::vector<double>& levels) {
    const std::size_t cells = first.layout().value_count(first.variable(name));
    const std::size_t more_bytes = Moments::bytes_for(cells, levels.size());
    if (!maps.empty() && bytes + more_bytes > pass_bytes) {
      finish_maps(inventory, std::exchange(maps, {}), file);
      bytes = 0;
    }
    maps.push_back({name, record, Moments(cells, levels)});
    bytes += more_bytes;
  };
  take_on("depth", 0, {});
  for (std::size_t record = 0; record < times_s.size(); ++record) {
    for (const auto& variable : settings.output.variables) {
      take_on(std::string(info_of(variable).name), record, thresholds_of(settings, variable));
    }
  }
  finish_maps(inventory, std::move(maps), file);
}

}  // namespace swsim
