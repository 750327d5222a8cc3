#include "sim/io/tables/discharge_table.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "sim/core/errors.hpp"
#include "sim/core/table_times.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

constexpr std::size_t largest_hydrograph_bytes = 200'000'000;
/// The USGS's codes for discharge in ft³/s, and for a daily mean.
constexpr std::string_view usgs_discharge = "00060";
constexpr std::string_view usgs_mean = "00003";

const std::vector<std::string> discharge_names{
    "discharge", "streamflow", "river_discharge", "flow", "flow_rate", "inflow", "q", "value"};

/// The RDB layout has a row of field widths under its header, and repeats both for each site.
const std::vector<TableFormat> discharge_formats{
    {.name = "USGS", .mark = R"(^\W*agency_cd)", .skipped = R"(^(agency_cd|\d+[sdn])\s)"}};

class HydrographReader {
 public:
  HydrographReader(std::istream& text, const DischargeTable& spec, Date start)
      : spec_(spec),
        start_(start),
        table_(text, spec.file, known_headings(), discharge_formats, choices(spec)) {}

  Hydrograph read() {
    if (!table_.has_header() || !times_.column()) {
      throw InputError(
          "{}: it needs a row of headings, with `time` and `discharge`. `column:` names another for the "
          "discharge",
          spec_.file.string());
    }
    const Table::Column column = discharge_column();
    const auto site = table_.find({"site_no", "monitoring_location_id", "site", "station"});
    const auto parameter = table_.find({"parameter_code"});
    const auto statistic = table_.find({"statistic_id"});
    const auto has_code = [](const CsvRecord& row, const std::optional<Table::Column>& of,
                             std::string_view code) {
      return of && is_same_number(row.cell(of->index), code);
    };
    Hydrograph found;
    std::set<std::string> sites;
    while (const auto row = table_.next_row()) {
      const std::string own_site = site ? row->cell(site->index) : "";
      sites.insert(own_site);
      if ((!spec_.site.empty() && !is_same_number(own_site, spec_.site)) ||
          (parameter && !has_code(*row, parameter, usgs_discharge))) {
        continue;
      }
      if (spec_.site.empty() && sites.size() > 1) {
        throw InputError("{}: it holds several sites, such as {}. Choose one with `site:`",
                         table_.origin(*row), fmt::join(sites, " and "));
      }
      const bool is_daily =
          table_.headings()[column.index].ends_with(usgs_mean) || has_code(*row, statistic, usgs_mean);
      found.reach_s = is_daily ? 43200 : 0;
      add_reading(*row, column, found);
    }
    if (found.m3_s.empty()) {
      throw InputError("{}: it has no discharge{}", spec_.file.string(),
                       spec_.site.empty() ? "" : " for the site " + spec_.site);
    }
    return found;
  }

 private:
  static std::vector<std::string> known_headings() {
    auto known = TimeColumns::headings();
    known.insert(known.end(), discharge_names.begin(), discharge_names.end());
    known.insert(known.end(), {"agency_cd", "site_no"});
    return known;
  }

  static Table::Choices choices(const DischargeTable& spec) {
    return spec.column.empty() ? Table::Choices{} : Table::Choices{{discharge_names.front(), spec.column}};
  }

  /// A spreadsheet drops the zeros that a code begins with.
  static bool is_same_number(std::string_view code, std::string_view other) {
    const auto bare = [](std::string_view text) {
      text.remove_prefix(text.starts_with("USGS-") ? 5 : 0);
      return text.substr(std::min(text.find_first_not_of('0'), text.size()));
    };
    return bare(code) == bare(other);
  }

  Table::Column discharge_column() const {
    std::vector<Table::Column> coded;
    for (std::size_t n = 0; n < table_.headings().size(); ++n) {
      const std::string& heading = table_.headings()[n];
      const auto parts = split(heading, '_');
      if (std::ranges::count(parts, usgs_discharge) > 0 && parts.back() != "cd" &&
          (spec_.column.empty() ? parts.back() == usgs_discharge || parts.back() == usgs_mean
                                : heading == spec_.column)) {
        coded.push_back({n, heading, "cfs"});
      }
    }
    if (coded.size() > 1) {
      throw InputError("{}: it has several series of discharge. Choose one with `column:`, such as {}",
                       spec_.file.string(), coded.front().name);
    }
    Table::Column column =
        coded.empty() ? table_.with_unit_column(table_.require(discharge_names), true) : coded.front();
    if (const auto units = table_.find({"unit_of_measure"})) {
      column.unit_index = units->index;
    }
    return column;
  }

  void add_reading(const CsvRecord& row, const Table::Column& column, Hydrograph& found) {
    const std::string cell = row.cell(column.index);
    const auto may_be_digit = [](char c) { return is_digit(c) || (c & 0x80) != 0; };
    if (std::ranges::none_of(cell, may_be_digit)) {  // such as Ice, for a gauge that is frozen
      return;
    }
    Table::Column with_unit = column;
    if (const std::string stated = table_.unit_in(row, column); stated.empty()) {
      with_unit.unit = spec_.units;
    } else if (!spec_.units.empty() &&
               unit_in_si(stated, Dimension::discharge) != unit_in_si(spec_.units, Dimension::discharge)) {
      throw InputError("{}: its discharge is in {}, but `units:` says {}", table_.origin(row),
                       excerpt(stated), excerpt(spec_.units));
    }
    const auto m3_s = table_.quantity(row, with_unit, Dimension::discharge);
    if (!m3_s ||
        is_one_of(cell.substr(0, cell.find_first_of(".,")), {"-99", "-999", "-9999", "-99999", "-999999"})) {
      return;
    }
    const RowTime time = times_.read(row);
    if (!time.date && time.span.empty()) {
      throw InputError("{}: it has a discharge, but no time", table_.origin(row));
    }
    const double time_s =
        found.reach_s + (time.date ? std::chrono::duration<double>(*time.date - start_).count()
                                   : parse_quantity(time.span, Dimension::time));
    if (found.m3_s.emplace(time_s, *m3_s).first->second != *m3_s) {
      throw InputError("{}: an earlier row has the same time, and another discharge. Keep one",
                       table_.origin(row));
    }
  }

  const DischargeTable& spec_;
  Date start_;
  Table table_;
  TimeColumns times_{table_, spec_.zone, "`zone:`"};
};

}  // namespace

Hydrograph read_hydrograph(const DischargeTable& spec, Date start) {
  std::istringstream text(read_text(spec.file, largest_hydrograph_bytes));
  return HydrographReader(text, spec, start).read();
}

}  // namespace swsim
