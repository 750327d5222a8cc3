// Bounds that keep a mistaken or generated config from exhausting time or memory.
#pragma once

#include <cstddef>

#include "sim/core/text_file.hpp"  // max_file_bytes

namespace swsim::config {

inline constexpr std::size_t max_nesting = 16;
inline constexpr std::size_t max_values = 300'000;  ///< with aliases expanded
inline constexpr std::size_t max_name_bytes = 100;
inline constexpr std::size_t max_names = 2000;  ///< parameters, or stations
inline constexpr std::size_t max_track_rows = 10'000;
inline constexpr std::size_t max_faults = 5000;
inline constexpr std::size_t max_kernel_side = 1001;
inline constexpr int min_cells_a_side = 3;
inline constexpr int max_cells_a_side = 1'000'000;
inline constexpr int max_subgrid = 64;
inline constexpr double max_pixels = 1e10;
inline constexpr int max_members = 100'000;
inline constexpr int max_drifters = 20'000'000;
inline constexpr double max_longitude_deg = 1080;
inline constexpr double max_steps = 1e12;
inline constexpr double max_events = 1e9;  ///< of one kind in a run

}  // namespace swsim::config
