#include "sim/solver/step/tuning.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <sstream>

#include "sim/core/errors.hpp"
#include "sim/model/records.hpp"
#include "sim/solver/reals.hpp"

namespace swsim {
namespace {

constexpr int warp_width = 32;
constexpr int narrowest_group = 16;
constexpr int most_bands = 16;  // they fill a multiprocessor's registers, and its barriers
constexpr std::array<std::string_view, 4> arrangement_names{"auto", "vectors", "local", "shuffles"};

struct Knob {
  std::string_view name;
  int Tuning::*value;
  int most;
};

constexpr auto knobs = std::to_array<Knob>({{"lanes", &Tuning::lanes, records::WIDEST_LANE},
                                            {"steps", &Tuning::steps, records::MOST_STEPS_A_PASS},
                                            {"width", &Tuning::width, 128},
                                            {"rows", &Tuning::rows, 1 << 20},
                                            {"groups", &Tuning::groups, 64},
                                            {"registers", &Tuning::registers, 255},
                                            {"rounds", &Tuning::rounds, 64},
                                            {"patch", &Tuning::patch, 16},
                                            {"patches", &Tuning::patches, 128},
                                            {"bands", &Tuning::bands, most_bands}});

bool set_knob(Tuning& tuning, std::string_view name, std::string_view text) {
  if (name == "arrangement") {
    const auto* const found = std::ranges::find(arrangement_names, text);
    tuning.arrangement = static_cast<Arrangement>(found - arrangement_names.begin());
    return found != arrangement_names.end();
  }
  const auto* const knob = std::ranges::find(knobs, name, &Knob::name);
  if (knob == knobs.end()) {
    return false;
  }
  int& value = tuning.*knob->value;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() && value >= 0 && value <= knob->most;
}

/// Of the inboxes, the ring and the edges in kernels/step/fused_gpu.cl.
std::size_t local_bytes(const Tuning& tuning, const Workload& work) {
  const int inbox_values = 3 * 2 * 3 * work.layers + 2 * std::max(work.accumulated, 1);
  const int exchanges =
      work.layers * (work.wet_dry ? records::WET_DRY_EXCHANGES : records::FIXED_COAST_EXCHANGES) +
      (work.subgrid ? records::SUBGRID_EXCHANGES : 0) + (work.wet_dry ? records::DILUTION_EXCHANGES : 0) +
      (work.split ? records::SPLIT_EXCHANGES : 0);
  const int edge_values = tuning.arrangement == Arrangement::local_memory ? exchanges : 0;
  const std::size_t row_values = 3 * sizeof(records::Row) / sizeof(double);
  return bytes_in(work.precision) * tuning.steps *
         (tuning.width * (inbox_values * tuning.lanes + edge_values) + row_values);
}

bool fits(const Tuning& tuning, const DeviceInfo& device, const Workload& work) {
  return tuning.arrangement == Arrangement::vectors ||
         (tuning.width >= narrowest_group && local_bytes(tuning, work) <= device.local_memory_bytes &&
          static_cast<std::size_t>(tuning.steps) * tuning.width <= device.max_work_group_size);
}

/// docs/performance.md says how these were chosen.
Tuning step_tuning(Arrangement arrangement, const DeviceInfo& device, const Workload& work) {
  const bool narrow = work.precision == Precision::float32;
  const std::size_t cells_a_unit = work.cells / device.compute_units;
  if (arrangement == Arrangement::vectors) {
    const int floats =
        std::clamp<int>(std::bit_floor<unsigned>(device.float_vector_width), 4, records::WIDEST_LANE);
    const int lanes = narrow ? floats : floats / 2;
    // As many steps as one lane of halo allows, unless tiles are so short that their extra rows would
    // outweigh that.
    const int steps = std::clamp(lanes - 1, 3, cells_a_unit < 50'000 ? 7 : 15);
    return {.lanes = lanes, .steps = steps, .width = 34, .groups = 1};
  }
  if (arrangement == Arrangement::shuffles) {
    // A small grid does better with fewer and taller tiles, and the smallest with narrow ones too.
    const int lanes = narrow && cells_a_unit > 1500 ? 2 : 1;
    if (work.subgrid) {
      return {.lanes = work.layers == 1 ? lanes : 1, .steps = 4, .width = warp_width, .groups = 2};
    }
    if (!narrow || cells_a_unit < 3500 || (work.wet_dry && work.layers == 2)) {
      return {.lanes = lanes, .steps = 4, .width = warp_width, .groups = 2};
    }
    // Three groups then fit the 65,536 registers of a multiprocessor.
    const bool light = work.layers == 1 && !work.wet_dry && work.accumulated < 3 && cells_a_unit > 7000;
    return {.lanes = light ? 4 : lanes, .steps = 4, .width = warp_width, .groups = 3, .registers = 168};
  }
  Tuning tuning{.arrangement = arrangement, .lanes = 1, .steps = 2, .width = 64, .groups = 4};
  while (!fits(tuning, device, work) && tuning.width > narrowest_group) {
    tuning.width /= 2;
  }
  return tuning;
}

Tuning default_tuning(const Tuning& asked, const DeviceInfo& device, const Workload& work) {
  const Arrangement arrangement = asked.arrangement;
  Tuning tuning = step_tuning(arrangement, device, work);
  tuning.arrangement = arrangement;
  while (!fits(tuning, device, work) && tuning.steps > 1) {
    --tuning.steps;
  }
  if (!work.split) {
    return tuning;
  }
  tuning.steps = 1;
  tuning.registers = 0;
  if (arrangement == Arrangement::vectors) {
    tuning.rounds = 32;
    tuning.patch = 6;
    tuning.patches = 38;
  } else if (arrangement == Arrangement::shuffles) {
    tuning.lanes = std::min(tuning.lanes, 2);
    tuning.groups = 8;
    // A small grid's time goes by its launches, and its low tiles would not repay filling a march's pipeline.
    const bool is_small = work.cells / device.compute_units < 1500;
    const bool wants_patches = asked.patch > 0 || asked.patches > 0 || asked.rounds >= most_bands;
    const bool marches = asked.bands > 0 || !(is_small || wants_patches);
    tuning.rounds = work.precision == Precision::float64 ? (marches ? 10 : 6) : is_small || marches ? 14 : 12;
    tuning.patch = is_small ? 4 : 5;
    tuning.patches = 16;
    tuning.bands = marches ? most_bands : 0;
  } else {
    tuning.rounds = 6;
    tuning.patch = 8;
    tuning.patches = 4;
  }
  if (asked.bands > 0) {
    tuning.rounds = std::clamp(asked.bands - 1, 1, tuning.rounds);
  }
  return tuning;
}

/// Whether the substeps' tiles have any cells inside their halo, and their work-groups fit the device.
bool substeps_fit(const Tuning& tuning, const DeviceInfo& device, const Workload& work) {
  const TileSize size = tuning.substep_tile(work.precision, tuning.rounds);
  if (tuning.arrangement == Arrangement::vectors) {
    return size.columns > 0 && tuning.bands == 0;
  }
  const bool marches = tuning.bands > 0;  // and then one band at least is loading
  const std::size_t item_rows = marches ? tuning.bands : tuning.patches;
  return size.columns > 0 && (marches ? tuning.rounds < tuning.bands : size.rows > 0) &&
         item_rows * tuning.width <= device.max_work_group_size;
}

}  // namespace

int Tuning::substep_lanes(Precision precision) const {
  if (arrangement == Arrangement::shuffles) {  // a band or a patch must fill the registers, and no more
    return (precision == Precision::float32 ? 2 : 1) * (bands > 0 ? 2 : 1);
  }
  return lanes;
}

TileSize Tuning::substep_tile(Precision precision, int round_count) const {
  const int lane = substep_lanes(precision);
  const int halo_lanes = (round_count + lane - 1) / lane;
  if (arrangement == Arrangement::vectors) {
    return {(patches - 2 * halo_lanes) * lane, rows};
  }
  return {(width - 2 * halo_lanes) * lane, bands > 0 ? rows : patches * patch - 2 * round_count};
}

Tuning parse_tuning(const std::string& text) {
  Tuning tuning;
  std::istringstream list(text);
  for (std::string item; std::getline(list, item, ',');) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos || !set_knob(tuning, item.substr(0, equals), item.substr(equals + 1))) {
      std::string known;
      for (const Knob& knob : knobs) {
        known += fmt::format(", {}=0..{}", knob.name, knob.most);
      }
      throw InputError("cannot read the tuning '{}'. Give arrangement=vectors|local|shuffles{}", item, known);
    }
  }
  return tuning;
}

std::string format_tuning(const Tuning& tuning) {
  std::string text =
      fmt::format("arrangement={}", arrangement_names.at(static_cast<int>(tuning.arrangement)));
  for (const Knob& knob : knobs) {
    if (tuning.*knob.value != 0) {
      text += fmt::format(",{}={}", knob.name, tuning.*knob.value);
    }
  }
  return text;
}

Tuning tuning_from_environment() {
  const char* const text = std::getenv("SWSIM_TUNING");
  return parse_tuning(text != nullptr ? text : "");
}

Tuning complete_tuning(Tuning asked, const DeviceInfo& device, const Workload& work) {
  if (asked.arrangement == Arrangement::automatic) {
    const Arrangement for_gpu = device.is_nvidia ? Arrangement::shuffles : Arrangement::local_memory;
    asked.arrangement = device.is_gpu ? for_gpu : Arrangement::vectors;
  }
  const Tuning defaults = default_tuning(asked, device, work);
  for (const Knob& knob : knobs) {
    asked.*knob.value = asked.*knob.value != 0 ? asked.*knob.value : defaults.*knob.value;
  }
  asked.steps = work.split ? 1 : asked.steps;  // the substeps come between long steps
  const bool has_warps =
      asked.arrangement != Arrangement::shuffles || (device.is_nvidia && asked.width == warp_width);
  if (!has_warps || !std::has_single_bit<unsigned>(asked.lanes) || asked.tile_columns() <= 0 ||
      !fits(asked, device, work) || (work.split && !substeps_fit(asked, device, work))) {
    throw InputError("{} cannot run the tuning {}. Change SWSIM_TUNING, or use `compute.kernel: tiled`",
                     device.name, format_tuning(asked));
  }
  return asked;
}

}  // namespace swsim
