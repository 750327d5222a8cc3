// The time of each row of a table, which may stand in one column or several, and in any zone.
#pragma once

#include "sim/core/table.hpp"
#include "sim/core/time_zone.hpp"

namespace swsim {

/// Has neither member if the row gives no time.
struct RowTime {
  std::optional<Date> date{};
  std::string span{};  ///< since the start of the run, as parse_quantity takes it
};

/// Every member throws InputError, naming the file and the line.
class TimeColumns {
 public:
  /// `zone` is the user's, for times whose table states none or only says "local". `zone_option` is how the
  /// user gives it, if there is a way.
  explicit TimeColumns(const Table& table, const std::string& zone = "", std::string zone_option = "");

  /// For the table's `known_headings`.
  static std::vector<std::string> headings();

  /// The first of the columns. Absent if the table has no times.
  const std::optional<Table::Column>& column() const { return main_; }

  /// The zone that the table states for a row. Empty if it states none.
  std::string stated_zone(const CsvRecord& row) const;

  RowTime read(const CsvRecord& row);

 private:
  void find_columns();
  void find_zone_column();
  void refuse_unread_clock() const;
  void read_headings();
  std::string day_text(std::string cell) const;
  std::string clock_text(const CsvRecord& row) const;
  std::string date_text(const CsvRecord& row) const;
  Date in_utc(Date clock, const std::string& stated);

  const Table& table_;
  std::optional<TimeZone> given_zone_;
  std::string zone_option_;
  std::optional<Table::Column> main_;  ///< whole times, or dates, or years
  std::optional<Table::Column> month_, day_, clock_, minute_, second_, zone_;
  std::string heading_zone_;
  std::string pattern_;        ///< as "ddmmyyyy hhmm", where the headings give one
  std::optional<Date> epoch_;  ///< of a heading such as "time (days since 1950-01-01)"
  std::optional<Date> previous_;
  std::map<std::string, std::optional<TimeZone>> zones_;
};

}  // namespace swsim
