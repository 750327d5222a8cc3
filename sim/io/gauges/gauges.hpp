// Observations of the sea's height: gauge series, peaks, high-water marks and tidal constants.
#pragma once

#include <complex>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/table.hpp"
#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

struct Reading {
  double time_s = 0;  ///< NaN for a peak whose time is not given
  double level_m = 0;
};

/// A tide gauge, a buoy or a high-water mark.
struct Gauge {
  std::string name;  ///< not empty
  std::string id{};  ///< such as an agency's number, if the file gives one beside the name
  std::optional<Position> position{};
  std::vector<Reading> readings{};  ///< a series in rising time, or one peak
  /// By constituent: the amplitude, at the angle of the Greenwich phase lag.
  std::map<std::string, std::complex<double>> tide_m{};
  std::vector<double> missing_times_s{};  ///< of readings that are empty, or marked by a code such as -999
  /// Of the other readings that were left out, by the reason, as "flagged bad_data in SLEV_QC".
  std::map<std::string, std::vector<double>> rejected_times_s{};
};

enum class GaugeKind { places, series, peaks, tidal_constants };

struct GaugeSet {
  GaugeKind kind = GaugeKind::places;
  bool dated = true;  ///< times count from 1970; otherwise from the start of the run
  std::vector<Gauge> gauges{};
  std::string datum{};                ///< of the levels, if the file names one
  std::size_t preliminary_count = 0;  ///< of the readings that stand in for verified ones
  bool are_residuals = false;         ///< a tide has been taken from the levels
};

/// What to take from a file.
struct GaugeRequest {
  std::filesystem::path file;
  bool on_sphere = true;     ///< positions are lon and lat; otherwise x and y
  bool places_only = false;  ///< read names and positions, and no levels
  std::string variable{};    ///< the column or variable of the levels; empty: found by its name
  std::string subtracted{};  ///< one to take away from them, such as a predicted tide
  std::map<std::string, std::string> where{};  ///< keep only the rows with this text under this heading
  std::vector<std::string> station_names{};    ///< which may head the columns of a table of series
  std::string zone{};                          ///< of times whose file does not tell theirs
  std::string units{};                         ///< the same for levels
  Table::Choices columns{};                    ///< by one of column_roles()
  bool subtracts_tide = false;  ///< without `subtracted`, the predicted tide if the file has one
};

/// From a table or a CF time-series file. Throws InputError, also if there is no gauge.
GaugeSet read_gauges(const GaugeRequest& request);

/// Rather than places alone, peaks or tidal constants.
bool holds_gauge_series(const std::filesystem::path& file, bool on_sphere);

/// The two formats, as they stand in the file.
GaugeSet parse_gauge_table(const std::string& text, const GaugeRequest& request);
GaugeSet read_gauge_netcdf(const GaugeRequest& request);

/// The layouts of agencies' tables.
const std::vector<TableFormat>& gauge_formats();

/// What a column may be chosen for.
const std::vector<std::string>& column_roles();

/// The unit to read levels in, given the file's, which may be empty or unknown, and the user's. Throws
/// InputError if they differ.
std::string unit_to_use(const std::string& stated, const GaugeRequest& request);

/// The usual names of a column or variable of water levels, the likeliest first.
const std::vector<std::string>& water_level_names();

const std::vector<std::string>& predicted_tide_names();

/// Whether a number is a code for "missing" that its file does not declare, such as -999 or 32767.
bool is_missing_code(double number, double metres_per_unit);

}  // namespace swsim
