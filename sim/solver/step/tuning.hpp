// How the fused kernel is laid over a device. No choice here changes a bit of the result.
#pragma once

#include <string>

#include "sim/device/device.hpp"
#include "sim/model/settings/settings.hpp"

namespace swsim {

enum class Arrangement {
  automatic,
  vectors,       ///< for CPUs
  local_memory,  ///< for any GPU
  shuffles,      ///< for NVIDIA's
};

/// Without the halo.
struct TileSize {
  int columns = 0;
  int rows = 0;  ///< 0 for any height
};

/// 0 leaves a choice to `complete_tuning`.
struct Tuning {
  Arrangement arrangement = Arrangement::automatic;
  int lanes = 0;      ///< columns that a work-item computes at once
  int steps = 0;      ///< a pass
  int width = 0;      ///< of a tile with its halo, in lanes
  int rows = 0;       ///< of a tile at most; may stay 0, for the height that fills the device best
  int groups = 0;     ///< that a compute unit runs at once
  int registers = 0;  ///< a work-item at most, on NVIDIA; may stay 0
  // Of the substeps in a split step:
  int rounds = 0;   ///< a pass at most
  int patch = 0;    ///< rows that a work-item holds on a GPU, or takes in at once on a CPU
  int patches = 0;  ///< in a work-group: from south to north on a GPU, and lanes from west to east on a CPU
  int bands = 0;    ///< in a work-group that marches on a GPU; may stay 0, for tiles of patches

  /// Each step spoils one column on either side of a tile, and the first one more in the west.
  int west_halo() const { return (steps + lanes) / lanes * lanes; }
  int tile_columns() const { return (width * lanes - west_halo() - steps) / lanes * lanes; }

  int substep_lanes(Precision precision) const;
  /// Each round spoils one cell on every side.
  TileSize substep_tile(Precision precision, int round_count) const;
};

/// Reads "steps=3,lanes=2,arrangement=shuffles" and the like. Throws InputError.
Tuning parse_tuning(const std::string& text);
std::string format_tuning(const Tuning& tuning);

/// What the variable SWSIM_TUNING asks for.
Tuning tuning_from_environment();

/// What the best tuning depends on.
struct Workload {
  Precision precision;
  std::size_t cells = 0;  ///< of the whole batch
  int layers = 2;
  bool wet_dry = false;
  bool split = false;
  int accumulated = 0;   ///< variables that follow every step
  bool subgrid = false;  ///< the kernel is that for uneven cells
};

/// Fills in what `asked` leaves open. Throws InputError if the device cannot do as
/// asked.
Tuning complete_tuning(Tuning asked, const DeviceInfo& device, const Workload& work);

}  // namespace swsim
