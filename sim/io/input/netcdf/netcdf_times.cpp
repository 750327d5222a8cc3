#include "sim/io/input/netcdf/netcdf_times.hpp"

#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/netcdf/axis_roles.hpp"
#include "sim/io/input/netcdf/packing.hpp"

namespace swsim {
namespace {

/// Ferret gives the origin an attribute of its own.
std::string time_units_of(const netCDF::NcVar& time) {
  if (time.isNull()) {
    return {};
  }
  const std::string units = attribute_words(time, "units");
  const std::string origin = attribute_words(time, "time_origin");
  return counts_from_date(units) || origin.empty() ? units : units + " since " + origin;
}

Calendar calendar_of(const netCDF::NcVar& time) {
  if (const auto months = attribute_numbers(time, "month_lengths"); !months.empty()) {
    if (months == std::vector<double>(12, 30)) {
      return Calendar::days_360;
    }
    if (months != std::vector<double>{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}) {
      throw InputError("its months have lengths of their own, so its dates have no place among real ones");
    }
    return attribute_numbers(time, "leap_year").empty() ? Calendar::no_leap : Calendar::julian;
  }
  for (const std::string& name : {attribute_words(time, "calendar"), attribute_words(time, "calendar_type"),
                                  text_attribute(time.getParentGroup(), "calendar").value_or("")}) {
    if (!name.empty()) {
      return calendar_named(name);
    }
  }
  return Calendar::standard;
}

/// "mean" for the attribute `cell_methods = "area: sum time: mean"`. Empty if it says nothing of time.
std::string time_method(const netCDF::NcVar& variable, const std::string& time_name) {
  const std::string methods = replace_all(attribute_words(variable, "cell_methods"), ":", ": ");
  bool of_time = false;
  for (const std::string_view word : split(methods, ' ')) {
    if (word.ends_with(':')) {
      of_time = of_time || word.ends_with("time:") || word == lower_case(time_name) + ':';
    } else if (of_time && !word.empty()) {
      return std::string(word);
    }
  }
  return {};
}

}  // namespace

NetcdfTimes::NetcdfTimes(const netCDF::NcVar& variable, const Layout& layout, const FileField& spec)
    : variable_(variable),
      layout_(layout),
      cyclic_(spec.time == TimeChoice::cycle),
      time_(layout.time.coordinate) {
  const netCDF::NcVar valid = find_forecast_variables();
  const bool two_axes = !layout.lead.dimension.isNull();
  const bool in_doubt = time_.isNull() || time_ == start_ || time_ == lead_ || two_axes || records() == 1;
  const std::size_t axes = (layout.time.size() > 1 ? 1 : 0) + (two_axes ? 1 : 0);
  if (in_doubt && !valid.isNull() && extended_dimensions(valid).size() == axes) {
    time_ = valid;
  } else if (!lead_.isNull() && (time_.isNull() || time_ == lead_ || two_axes)) {
    time_ = start_ = start_.isNull() ? valid : start_;  // a time beside an axis of leads is their start
  } else if (time_.isNull() && records() == 1) {
    time_ = start_;
  }
  const auto text = variable.getParentGroup().getVar("Times");
  if (!text.isNull() && text.getType() == netCDF::ncChar && text.getDimCount() == 2 && !two_axes &&
      text.getDim(0).getSize() == records() && (time_.isNull() || time_.getName() != spec.time_axis)) {
    text_ = text;
  }
}

netCDF::NcVar NetcdfTimes::find_forecast_variables() {
  const auto is_record_dimension = [&](const netCDF::NcDim& dimension) {
    const auto is_it = [&](const netCDF::NcDim& own) {
      return !own.isNull() && own.getId() == dimension.getId();
    };
    return is_it(layout_.time.dimension) || is_it(layout_.lead.dimension) || dimension.getSize() == 1;
  };
  const auto rank = [&](const netCDF::NcVar& time) {
    return std::tuple(extended_dimensions(time).size(), time.getName() == "valid_time", time == time_);
  };
  netCDF::NcVar valid;
  for (const auto& other : all_numeric_variables(variable_.getParentGroup())) {
    if (!std::ranges::all_of(other.getDims(), is_record_dimension)) {
      continue;
    }
    const bool called_time = other == time_ || attribute_words(other, "standard_name") == "time" ||
                             evidence_in_name(other.getName(), AxisRole::time) != AxisEvidence::none;
    if (is_forecast_start(other)) {
      start_ = other;
    } else if (is_forecast_lead(other)) {
      lead_ = other;
    } else if (called_time && counts_from_date(time_units_of(other)) &&
               (valid.isNull() || rank(other) > rank(valid))) {
      valid = other;
    }
  }
  return valid;
}

bool NetcdfTimes::dated() const { return !text_.isNull() || counts_from_date(time_units_of(time_)); }

std::vector<double> NetcdfTimes::per_record(const netCDF::NcVar& source, std::size_t edge) const {
  const auto dimensions = source.getDims();
  const std::size_t time_at = position_of(layout_.time.dimension, source);
  const std::size_t lead_at = position_of(layout_.lead.dimension, source);
  std::vector<std::size_t> start(dimensions.size());
  std::vector<std::size_t> count(dimensions.size(), 1);
  std::vector<std::size_t> stride(dimensions.size() + 1);  // 0 for a dimension that the source lacks
  std::size_t size = 1;
  for (std::size_t n = dimensions.size(); n-- > 0;) {
    if (n == time_at || n == lead_at) {
      count[n] = dimensions[n].getSize();
    } else if (dimensions[n].getSize() > 1) {
      start[n] = edge;
    }
    stride[n] = size;
    size *= count[n];
  }
  std::vector<double> stored(size);
  source.getVar(start, count, stored.data());
  Packing::of_coordinate(source).unpack(stored);
  std::vector<double> values;
  const std::size_t leads = layout_.lead.size();
  for (std::size_t record = 0, end = records(); record < end; ++record) {
    values.push_back(stored[record / leads * stride[time_at] + record % leads * stride[lead_at]]);
  }
  return values;
}

std::size_t NetcdfTimes::unwritten_records() const {
  if (time_.isNull() || records() == 1 || !layout_.lead.dimension.isNull()) {
    return 0;
  }
  const auto values = per_record(time_);
  // A file that was written without fill values holds zeros there, after times that rose.
  const bool rising = values.size() > 2 && values[1] > std::max(values[0], 0.0);
  const auto last = std::find_if(values.rbegin(), values.rend(),
                                 [&](double value) { return !std::isnan(value) && !(rising && value == 0); });
  return last == values.rend() ? 0 : last - values.rbegin();
}

std::vector<RecordTime> NetcdfTimes::read() const {
  const auto cycle = time_.isNull() ? std::vector<double>{} : attribute_numbers(time_, "cycle_length");
  const bool names_calendar = !cycle.empty() && !attribute_words(time_, "calendar").empty();
  auto times = !text_.isNull() ? from_text() : std::vector<RecordTime>{};
  if (text_.isNull() && (!dated() || (cyclic_ && !cycle.empty() && !names_calendar))) {
    times = climatology();
  }
  if (times.empty() && text_.isNull() && dated()) {
    times = from_numbers();
  }
  std::erase_if(
      times, [written = records() - unwritten_records()](const auto& time) { return time.index >= written; });
  if (times.empty()) {
    throw InputError(
        "its records have no dates. Choose `time: first`, `last` or `mean`, or `cycle` if they make up a "
        "year, "
        "or name a coordinate that has dates with `axes: {{time: NAME}}`");
  }
  return times;
}

std::vector<RecordTime> NetcdfTimes::from_text() const {
  const std::size_t length = std::min<std::size_t>(text_.getDim(1).getSize(), 64);
  std::vector<RecordTime> times;
  for (std::size_t record = 0; record < records(); ++record) {
    std::string text(length, '\0');
    text_.getVar({record, 0}, {1, length}, text.data());
    if (text.resize(std::min(text.find('\0'), length)); !trimmed(text).empty()) {
      times.push_back({record, TimeUnits("s since " + text, Calendar::proleptic_gregorian).date_of(0)});
    }
  }
  return times;
}

std::vector<RecordTime> NetcdfTimes::from_numbers() const {
  const auto dates_in = [&](const netCDF::NcVar& source) {
    const TimeUnits units(time_units_of(source), calendar_of(source));
    auto values = per_record(source);
    units.undo_single_precision(values);
    std::vector<std::optional<RecordDate>> dates;
    dates.reserve(values.size());
    for (const double value : values) {
      dates.push_back(std::isnan(value) ? std::nullopt : std::optional(units.date_of(value)));
    }
    return dates;
  };
  const auto dates = dates_in(time_);
  const bool has_starts = counts_from_date(time_units_of(start_));
  const auto starts = has_starts ? dates_in(start_) : decltype(dates)(dates.size());
  const auto leads = lead_.isNull() ? std::vector<double>(dates.size(), NAN) : per_record(lead_);
  const double lead_unit_s =
      lead_.isNull() ? 0 : duration_unit_s(attribute_words(lead_, "units")).value_or(0);
  const bool adds_lead = time_ == start_ && !lead_.isNull();
  std::vector<RecordTime> times;
  for (std::size_t record = 0; record < dates.size(); ++record) {
    const auto& date = dates[record];
    const double lead_s = leads[record] * lead_unit_s;
    if (!date || (adds_lead && std::isnan(lead_s))) {
      continue;
    }
    RecordTime& time = times.emplace_back(RecordTime{record, *date});
    if (adds_lead) {
      time.date.date = add_seconds(date->date, lead_s, date->calendar);
    }
    if (const auto& start = starts[record]) {
      time.issued_s = start->epoch_s();
    } else if (!std::isnan(lead_s)) {
      time.issued_s = time.date.epoch_s() - lead_s;
    }
  }
  if (!adds_lead) {
    add_bounds(times, TimeUnits(time_units_of(time_), calendar_of(time_)));
  }
  return times;
}

void NetcdfTimes::add_bounds(std::vector<RecordTime>& times, const TimeUnits& units) const {
  const std::string name = time_.getName();
  const auto variables = numeric_variables(time_.getParentGroup());
  const auto bounds = std::ranges::find_if(variables, [&](const netCDF::NcVar& other) {
    const std::string declared = attribute_words(time_, "bounds");
    return (declared.empty() ? is_one_of(other.getName(), {name + "_bnds", name + "_bounds"})
                             : lower_case(other.getName()) == declared) &&
           other.getDimCount() == time_.getDimCount() + 1 &&
           std::ranges::count(other.getDims(), 2U, &netCDF::NcDim::getSize) > 0;
  });
  if (bounds == variables.end()) {
    return;
  }
  const std::string method = time_method(variable_, name);
  const bool others_say =
      std::ranges::any_of(variables, [&](auto& other) { return !time_method(other, name).empty(); });
  auto from = per_record(*bounds, 0);
  auto to = per_record(*bounds, 1);
  units.undo_single_precision(from);
  units.undo_single_precision(to);
  for (RecordTime& time : times) {
    if (std::isnan(from[time.index] + to[time.index])) {
      continue;
    }
    const auto [first, last] = std::minmax(from[time.index], to[time.index]);
    const Period period{units.date_of(first).epoch_s(), units.date_of(last).epoch_s(),
                        units.seconds_between(first, last)};
    if (const double stamp_s = time.date.epoch_s();
        last > first && stamp_s > period.from_s - 1 && stamp_s < period.to_s + 1) {
      time.bounds = period;
      // Where no variable names its method, a date at the very end of its bounds is taken to mark a mean.
      time.is_mean = method.empty() ? !others_say && stamp_s > period.to_s - 1 : method != "point";
    }
  }
}

/// Empty unless the records make up one year. A year of 360 days has twelve equal months, so that day 45 is
/// the middle of February.
std::vector<RecordTime> NetcdfTimes::climatology() const {
  const std::string units = time_units_of(time_);
  const auto unit_s = duration_unit_s(units.substr(0, units.find(" since")));
  std::vector<RecordTime> times;
  if (records() == 12 && is_one_of(units, {"", "1", "month", "months"})) {
    for (std::size_t month = 0; month < 12; ++month) {
      times.push_back({month, {add_months({}, month + 0.5, Calendar::no_leap), Calendar::no_leap}});
    }
    return times;
  }
  if (!unit_s || records() < 2) {
    return times;
  }
  const auto values = per_record(time_);
  const auto cycle = attribute_numbers(time_, "cycle_length");
  const double length =
      cycle.empty() ? (values.back() - values.front()) * records() / (records() - 1) : cycle.front();
  const double year_days = length * *unit_s / seconds_per_day;
  for (std::size_t record = 0; record < values.size() && year_days > 359 && year_days < 367; ++record) {
    const double years = values[record] / length;
    const CalendarDate date = year_days < 361
                                  ? add_months({}, 12 * years, Calendar::no_leap)
                                  : add_seconds({}, 365 * years * seconds_per_day, Calendar::no_leap);
    times.push_back({record, {date, Calendar::no_leap}});
  }
  return times;
}

}  // namespace swsim
