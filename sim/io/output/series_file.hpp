// The file of time series: integrals, extremes and stations.
#pragma once

#include <filesystem>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

struct SeriesRow {
  double time_s = 0;
  Diagnostics diagnostics;
  double volume_drift = 0;
  std::vector<Flow<double>> stations;
};

/// With no global attributes. `cells` are those of the settings' stations.
FileLayout series_layout(const Settings& settings, const Grid& grid, const std::vector<CellIndex>& cells,
                         const Field& depth_m);

/// Writes the file under its staging name, with no rows.
void stage_series_file(const std::filesystem::path& path, const FileLayout& layout,
                       const std::vector<Station>& stations);

/// `rows` is not empty.
void append_series(const std::filesystem::path& path, const std::vector<SeriesRow>& rows);

}  // namespace swsim
