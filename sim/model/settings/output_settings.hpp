// The `output` section of a config.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/dates.hpp"
#include "sim/model/settings/grid_settings.hpp"
#include "sim/model/variables.hpp"

namespace swsim {

struct Station {
  std::string name;
  Position position;
  bool operator==(const Station&) const = default;
};

/// A line across which the flux is summed.
struct FluxSection {
  std::string name;
  std::vector<Position> points;
  bool operator==(const FluxSection&) const = default;
};

/// Where stations were read from. A resolved config lists the stations themselves, so this is no part of
/// equality.
struct StationFile {
  std::filesystem::path path;
  std::vector<std::string> left_out;  ///< those with no position on the grid
  bool operator==(const StationFile& /*other*/) const { return true; }
};

struct MeanSettings {
  double every_s = 0;
  std::vector<SnapshotVariable> variables{};
  double after_s = 0;
  int samples = 256;  ///< of a period, at least
  bool operator==(const MeanSettings&) const = default;
};

struct HarmonicSettings {
  std::vector<std::string> constituents{};
  double after_s = 0;
  std::vector<SnapshotVariable> variables{"eta1"};
  bool operator==(const HarmonicSettings&) const = default;
};

enum class OutputFormat { classic, netcdf4 };

/// Intervals stay absent when defaulted, because a resumed run takes those from its checkpoint.
struct OutputSettings {
  std::filesystem::path file;
  std::optional<double> every_s;
  std::vector<SnapshotVariable> variables{"eta1", "eta2", "u1", "v1", "u2", "v2"};
  OutputFormat format = OutputFormat::classic;
  std::optional<double> diagnostics_every_s;
  std::vector<Station> stations;
  std::optional<double> checkpoint_every_s;
  std::optional<MeanSettings> means{};
  std::optional<HarmonicSettings> harmonics{};
  std::optional<double> drifters_every_s{};
  double arrival_threshold_m = 0.02;
  std::optional<Date> arrival_origin{};  ///< absent: the start of the run
  StationFile station_file{};
  std::vector<FluxSection> sections{};
  std::optional<std::array<double, 4>> region{};  ///< that maps cover: its west, east, south and north edge
  std::vector<std::string> statistics{};          ///< the maps of an ensemble's to write; empty: all
  double after_s = 0;                             ///< there is no snapshot between the first and this time
  double peaks_after_s = 0;

  /// In the snapshots or in the means.
  bool includes(const SnapshotVariable& variable) const {
    return std::ranges::count(variables, variable) > 0 ||
           (means && std::ranges::count(means->variables, variable) > 0);
  }
  bool operator==(const OutputSettings&) const = default;
};

}  // namespace swsim
