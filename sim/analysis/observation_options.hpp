#pragma once

#include "sim/core/quantity.hpp"
#include "sim/core/reporter.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/io/results/time_axis.hpp"

namespace swsim {

/// The options that `swsim compare` and `swsim assimilate` share, as typed.
struct ObservationOptions {
  std::filesystem::path file;
  std::string variable{};
  std::string subtracted{};
  std::vector<std::string> where{};  ///< each is "HEADING=TEXT"
  std::vector<std::string> names{};  ///< of the gauges to use; empty: all
  std::string offset{};              ///< the height of the run's still water above the observations' datum
  std::string from{};                ///< these two are dates, or spans since the start
  std::string until{};
  std::string zone{};
  std::string units{};
  std::vector<std::string> columns{};  ///< each is "ROLE=NAME"
  bool subtracts_tide = false;         ///< as in a GaugeRequest

  /// The gauges, with their times in seconds since `start` and their levels above the observations' datum. A
  /// lone series with no position is that of the one station in `names`, or if it has no name of a lone
  /// station.
  GaugeSet read(bool on_sphere, const std::vector<std::string>& station_names, Date start) const;
  /// Counts and names the readings of the period that were left out, and tells of the levels' datum.
  void report_on(const GaugeSet& set, const TimeAxis& times, Reporter& reporter) const;
  double offset_m() const;
  /// The part of the run between `from` and `until`, in seconds since its start.
  std::pair<double, double> period_s(const TimeAxis& times) const;
};

/// A quantity from the command line. Errors name the option.
double option_quantity(const std::string& text, const char* option, Dimension dimension);

/// As "12 gauges (A, B, C and others)".
std::string named_gauges(const std::vector<std::string>& names);

}  // namespace swsim
