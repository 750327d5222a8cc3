// Which column of a table of gauges is which. The headings tell whether it holds series, peaks or tidal
// constants.
#pragma once

#include "sim/core/table_times.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/io/gauges/quality_flags.hpp"

namespace swsim {

using OptionalColumn = std::optional<Table::Column>;

struct FlagColumn {
  std::size_t index = 0;
  QualityFlags flags;
};

/// A column of heights, with those that qualify it.
struct LevelColumn {
  Table::Column values;
  std::vector<FlagColumn> flags{};
  OptionalColumn datum{};
};

struct TideColumns {
  std::string constituent;  ///< empty where each row names its own
  LevelColumn amplitude;
  Table::Column phase;
};

struct GaugeColumns {
  GaugeKind kind = GaugeKind::places;
  OptionalColumn name{}, id{}, x{}, y{}, constituent{}, missing_value{};
  std::optional<LevelColumn> level{}, subtracted{};
  std::optional<LevelColumn> preliminary{};  ///< stands in where NOAA has not yet verified a level
  std::vector<LevelColumn> stations{};       ///< where each station's series has a column of its own
  std::vector<TideColumns> tides{};
  bool names_peak = false;  ///< the heading of `level` says that it is one
};

std::vector<std::string> known_gauge_headings(const GaugeRequest& request);

/// `times` is absent if only the places are wanted. Throws InputError.
GaugeColumns find_gauge_columns(const Table& table, const std::optional<TimeColumns>& times,
                                const GaugeRequest& request);

}  // namespace swsim
