// Gauges from a NetCDF file in any of the layouts for time series of the CF conventions (their appendix H.2).
#include <cmath>
#include <deque>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/time_zone.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/io/gauges/netcdf_flags.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/netcdf/packing.hpp"
#include "sim/io/input/time_units.hpp"
#include "sim/io/results/stored_header.hpp"

namespace swsim {
namespace {

using netCDF::NcVar;

std::size_t size_of(const NcVar& variable) {
  constexpr double most_values = 1e8;
  double size = 1;
  for (const auto& dimension : variable.getDims()) {
    size *= static_cast<double>(dimension.getSize());
  }
  if (size > most_values) {
    throw InputError("{} has over {:g} values; cut out the period of the run", variable.getName(),
                     most_values);
  }
  return static_cast<std::size_t>(size);
}

std::vector<double> unpacked_values(const NcVar& variable) {
  std::vector<double> values(size_of(variable));
  if (!values.empty()) {
    variable.getVar(values.data());
  }
  Packing::of_field(variable).unpack(values);
  return values;
}

bool lies_within(const NcVar& part, const NcVar& whole) {
  const auto outer = extended_dimensions(whole);
  return std::ranges::all_of(extended_dimensions(part),
                             [&](int id) { return std::ranges::count(outer, id) > 0; });
}

/// For each value of `whole`, the index of the value that goes with it in an array on `dimensions`.
std::vector<std::size_t> indices_along(const std::vector<netCDF::NcDim>& dimensions, const NcVar& whole) {
  std::vector<std::size_t> indices(size_of(whole));
  for (const auto& dimension : dimensions) {
    const std::size_t length = dimension.getSize();
    std::size_t stride = indices.size();
    for (const auto& own : whole.getDims()) {
      stride /= std::max<std::size_t>(own.getSize(), 1);
      if (own == dimension) {
        break;
      }
    }
    for (std::size_t n = 0; n < indices.size(); ++n) {
      indices[n] = indices[n] * length + n / stride % length;
    }
  }
  return indices;
}

double metres_per_unit(const NcVar& variable, const std::string& unit) {
  const auto factor = unit_in_si(unit, Dimension::length);
  if (!factor) {
    throw InputError("{} is in {}, which is no unit of length. --units gives that of the levels",
                     variable.getName(), excerpt(unit));
  }
  return *factor;
}

/// Copernicus repeats a fixed station's position for each time.
void merge_if_constant(std::vector<double>& east, std::vector<double>& north) {
  constexpr double tolerance = 1e-3;  // degrees, or metres on a plane
  const auto is_constant = [&](const std::vector<double>& values) {
    return values.size() > 1 &&
           std::ranges::all_of(values, [&](double value) { return std::abs(value - values[0]) < tolerance; });
  };
  if (is_constant(east) && is_constant(north)) {
    east = {east.front()};
    north = {north.front()};
  }
}

class GaugeFile {
 public:
  GaugeFile(const netCDF::NcFile& file, const GaugeRequest& request) : file_(file), request_(request) {
    for (int id = 0; id < file.getVarCount(); ++id) {
      variables_.emplace_back(file, id);
    }
  }

  GaugeSet read() {
    GaugeSet set{request_.places_only ? GaugeKind::places : GaugeKind::series, true, read_places()};
    if (!request_.places_only) {
      const NcVar levels = find_levels();
      add_readings(levels, set.gauges);
      set.are_residuals = !find_subtracted().isNull();
      set.datum = split_unit_and_datum(attribute_words(levels, "units")).datum;
      set.datum =
          set.datum.empty() ? attribute(levels, {"datum", "vertical_datum", "sea_level_datum"}) : set.datum;
    }
    return set;
  }

 private:
  /// The first of these attributes that the variable has, or else that the file has.
  std::string attribute(const NcVar& variable, std::initializer_list<const char*> names) const {
    for (const bool global : {false, true}) {
      for (const char* name : names) {
        const auto text =
            global || variable.isNull() ? text_attribute(file_, name) : text_attribute(variable, name);
        if (text && !trimmed(*text).empty()) {
          return std::string(trimmed(*text));
        }
      }
    }
    return "";
  }

  /// Absent unless the user chose a variable for the role. Null if the choice is to have none.
  std::optional<NcVar> chosen(const std::string& role) const {
    const auto choice = request_.columns.find(role);
    if (choice == request_.columns.end()) {
      return std::nullopt;
    }
    return choice->second.empty() ? NcVar() : require(choice->second);
  }

  /// The first that has one of the names, or else this attribute. Null if there is none.
  NcVar find(const std::vector<std::string>& names, const std::string& attribute = "",
             std::string_view start_of_value = "") const {
    for (const std::string& name : names) {
      for (const NcVar& variable : variables_) {
        if (lower_case(variable.getName()) == lower_case(name)) {
          return variable;
        }
      }
    }
    const auto found = std::ranges::find_if(variables_, [&](const NcVar& variable) {
      const std::string value = attribute.empty() ? "" : attribute_words(variable, attribute);
      return !value.empty() && value.starts_with(start_of_value);
    });
    return found == variables_.end() ? NcVar() : *found;
  }

  NcVar require(const std::string& name) const {
    const NcVar variable = find({name});
    if (variable.isNull()) {
      throw InputError("there is no variable {}. It has: {}", name, names_of(variables_));
    }
    return variable;
  }

  static std::vector<std::string> labels_of(const NcVar& variable) {
    if (variable.isNull()) {
      return {};
    }
    size_of(variable);
    std::vector<std::string> labels = stored_labels(variable);
    if (variable.getType() != netCDF::ncChar && variable.getType() != netCDF::ncString) {
      std::ranges::transform(unpacked_values(variable), std::back_inserter(labels),
                             [](double number) { return fmt::format("{:.0f}", number); });
    }
    std::ranges::transform(labels, labels.begin(),
                           [](const auto& label) { return std::string(trimmed(label)); });
    return labels;
  }

  std::vector<double> coordinates_of(const NcVar& variable) const {
    auto values = variable.isNull() ? std::vector<double>{} : unpacked_values(variable);
    const double unit = request_.on_sphere || values.empty()
                            ? 1
                            : metres_per_unit(variable, attribute_words(variable, "units"));
    std::ranges::for_each(values, [unit](double& value) { value *= unit; });
    return values;
  }

  std::pair<NcVar, NcVar> find_coordinates() const {
    if (request_.on_sphere) {
      return {chosen("lon").value_or(find({"lon", "longitude"}, "units", "degrees_e")),
              chosen("lat").value_or(find({"lat", "latitude"}, "units", "degrees_n"))};
    }
    return {chosen("x").value_or(find({"x"}, "standard_name", "projection_x")),
            chosen("y").value_or(find({"y"}, "standard_name", "projection_y"))};
  }

  std::vector<Gauge> read_places() {
    const auto [x, y] = find_coordinates();
    const NcVar name =
        chosen("station").value_or(find({"station_name", "name"}, "standard_name", "platform_name"));
    const NcVar id = chosen("id").value_or(find({"station_id"}, "cf_role", "timeseries_id"));
    auto east = coordinates_of(x);
    auto north = coordinates_of(y);
    auto names = labels_of(name.isNull() ? id : name);
    const auto ids = labels_of(id);
    if (names.size() <= 1) {
      merge_if_constant(east, north);
    }
    if (names.empty() && east.size() <= 1) {
      names = {attribute({}, {"station_name", "site_name", "platform_name", "platform_code"})};
    }
    std::vector<Gauge> gauges(std::max<std::size_t>(names.empty() ? east.size() : names.size(), 1));
    if (gauges.size() > 1) {
      const NcVar& labelled = name.isNull() ? id : name;
      stations_ = {(names.empty() ? x : labelled).getDim(0)};
    }
    if (east.size() != north.size() || (!east.empty() && east.size() != gauges.size()) ||
        (east.size() > 1 && extended_dimensions(x) != extended_dimensions(y))) {
      throw InputError("it holds no time series at fixed stations: each would have one position");
    }
    for (std::size_t n = 0; n < gauges.size(); ++n) {
      gauges[n].name = n < names.size() && !names[n].empty() ? names[n] : fmt::format("station {}", n + 1);
      gauges[n].id = n < ids.size() && ids[n] != gauges[n].name ? ids[n] : "";
      if (n < east.size() && std::isfinite(east[n] + north[n])) {
        gauges[n].position = Position{east[n], north[n]};
      }
    }
    return gauges;
  }

  NcVar find_levels() const {
    if (!request_.variable.empty()) {
      return require(request_.variable);
    }
    if (const auto levels = chosen("level"); levels && !levels->isNull()) {
      return *levels;
    }
    NcVar levels = find(water_level_names(), "standard_name", "water_surface_height");
    levels = levels.isNull() ? find({}, "standard_name", "sea_surface_height") : levels;
    if (levels.isNull()) {
      throw InputError("no variable is known to be a water level. Name one with --var: {}",
                       names_of(variables_));
    }
    return levels;
  }

  /// The station of each value. In a ragged array the series lie end to end or mixed, and a variable parts
  /// them.
  std::vector<std::size_t> stations_of(const NcVar& levels) const {
    const auto dimensions = levels.getDims();
    if (stations_.empty() || std::ranges::count(dimensions, stations_.front()) > 0) {
      return indices_along(stations_, levels);
    }
    const NcVar counts = find({}, "sample_dimension");
    const NcVar owners = counts.isNull() ? find({}, "instance_dimension") : counts;
    const std::size_t size = size_of(levels);
    const auto numbers = owners.isNull() ? std::vector<double>{} : unpacked_values(owners);
    std::vector<std::size_t> stations;
    for (std::size_t n = 0; n < numbers.size() && numbers[n] >= 0 &&
                            numbers[n] <= size + stations_.front().getSize() && stations.size() <= size;
         ++n) {
      const auto number = static_cast<std::size_t>(numbers[n]);
      stations.insert(stations.end(), counts.isNull() ? 1 : number, counts.isNull() ? number : n);
    }
    if (stations.size() != size || (size > 0 && std::ranges::max(stations) >= stations_.front().getSize())) {
      throw InputError("nothing tells which station each value of {} belongs to", levels.getName());
    }
    return stations;
  }

  NcVar find_times(const NcVar& levels) const {
    const auto wanted = chosen("time");
    const auto found = std::ranges::find_if(variables_, [&](const NcVar& variable) {
      const auto own = extended_dimensions(variable);
      const bool per_station = !stations_.empty() && own == std::vector{stations_.front().getId()};
      const bool covers = std::ranges::all_of(levels.getDims(), [&](const netCDF::NcDim& dimension) {
        return dimension.getSize() == 1 || std::ranges::count(own, dimension.getId()) > 0 ||
               std::ranges::count(stations_, dimension) > 0 || dimension.getName() == "DEPTH";  // of sensors
      });
      return holds_any(attribute_words(variable, "units"), {" since "}) && lies_within(variable, levels) &&
             covers && !per_station && wanted.value_or(variable) == variable;
    });
    if (found == variables_.end()) {
      throw InputError("{} is not a time series for each station", levels.getName());
    }
    return *found;
  }

  std::vector<double> levels_in_metres(const NcVar& variable) const {
    const double unit_m = metres_per_unit(
        variable, unit_to_use(split_unit_and_datum(attribute_words(variable, "units")).unit, request_));
    auto levels = unpacked_values(variable);
    std::ranges::for_each(
        levels, [unit_m](double& level) { level = is_missing_code(level, unit_m) ? NAN : level * unit_m; });
    return levels;
  }

  /// The zone of times whose units name none, which CF would take as UTC.
  TimeZone zone_of(const NcVar& times) const {
    const std::string units = attribute_words(times, "units");
    const auto origin = scan_date(units.substr(units.find(" since ") + 7));
    const bool in_units = origin && origin->offset_s;
    const std::string stated = chosen("zone") ? "" : attribute(times, {"time_zone", "timezone", "tz"});
    const auto own = in_units ? TimeZone{} : TimeZone::named(stated);
    const auto given = TimeZone::named(request_.zone);
    if (own && given && (in_units || own->fixed_offset() != given->fixed_offset())) {
      throw InputError("{} gives its own time zone. Remove --zone", times.getName());
    }
    if (!request_.zone.empty() ? !given : !own && !stated.empty()) {
      throw InputError(
          "{} does not tell the time zone. Give it, as with `--zone America/Chicago` or `--zone UTC-6`",
          excerpt(request_.zone.empty() ? stated : request_.zone));
    }
    return own.value_or(given.value_or(TimeZone{}));
  }

  /// In seconds since 1970, with NaN in gaps.
  std::vector<double> times_in_utc(const NcVar& times) const {
    const std::string calendar = attribute_words(times, "calendar");
    const TimeUnits units(attribute_words(times, "units"),
                          calendar_named(calendar.empty() ? "standard" : calendar));
    const TimeZone zone = zone_of(times);
    const bool is_rounded = units.seconds_between(0, 1) >= 3600;  // an hour is no round number of days
    std::vector<double> times_s = unpacked_values(times);
    std::optional<Date> previous;
    for (double& time : times_s) {
      if (!std::isnan(time)) {
        const double clock_s = units.date_of(time).epoch_s();
        previous =
            zone.to_utc(std::chrono::local_seconds{std::chrono::seconds{std::llround(clock_s)}}, previous);
        time = static_cast<double>(previous->time_since_epoch().count()) +
               (is_rounded ? 0 : clock_s - std::round(clock_s));
      }
    }
    return times_s;
  }

  /// For each value of `levels`, the reason that a flag gives to leave it out, or null.
  std::vector<const std::string*> rejections(const NcVar& levels, const NcVar& times,
                                             std::deque<FlagVariable>& flags) const {
    std::vector<const std::string*> reasons(size_of(levels));
    const auto wanted = chosen("flag");
    for (const NcVar& variable : variables_) {
      const bool applies = wanted
                               ? variable == *wanted
                               : is_quality_flag_of(variable, levels) || is_quality_flag_of(variable, times);
      // UHSLC's `quality` only tells research data from fast delivery.
      const bool is_stage = !wanted && variable.getName() == "quality" && !find({"uhslc_id"}).isNull();
      if (!applies || is_stage || !lies_within(variable, levels)) {
        continue;
      }
      FlagVariable& flag = flags.emplace_back(variable);
      const auto codes = unpacked_values(variable);
      const auto indices = indices_along(variable.getDims(), levels);
      for (std::size_t n = 0; n < reasons.size(); ++n) {
        const std::string& reason = flag.reason_to_reject(codes[indices[n]]);
        reasons[n] = reason.empty() ? reasons[n] : &reason;
      }
    }
    return reasons;
  }

  /// Null if there is none.
  NcVar find_subtracted() const {
    if (!request_.subtracted.empty()) {
      return require(request_.subtracted);
    }
    return request_.subtracts_tide && request_.variable.empty() ? find(predicted_tide_names()) : NcVar{};
  }

  void add_readings(const NcVar& levels, std::vector<Gauge>& gauges) const {
    const NcVar times = find_times(levels);
    std::vector<double> levels_m = levels_in_metres(levels);
    if (const NcVar subtracted = find_subtracted(); !subtracted.isNull()) {
      if (subtracted.getDims() != levels.getDims()) {
        throw InputError("{} and {} have different dimensions", subtracted.getName(), levels.getName());
      }
      std::ranges::transform(levels_m, levels_in_metres(subtracted), levels_m.begin(), std::minus{});
    }
    const std::vector<double> times_s = times_in_utc(times);
    std::deque<FlagVariable> flags;
    const auto reasons = rejections(levels, times, flags);
    const auto stations = stations_of(levels);
    const auto moments = indices_along(times.getDims(), levels);
    for (std::size_t n = 0; n < levels_m.size(); ++n) {
      Gauge& gauge = gauges[stations[n]];
      const double time_s = times_s[moments[n]];
      if (std::isnan(time_s)) {  // it only pads a short series
        continue;
      }
      if (std::isnan(levels_m[n])) {
        gauge.missing_times_s.push_back(time_s);
      } else if (reasons[n] != nullptr) {
        gauge.rejected_times_s[*reasons[n]].push_back(time_s);
      } else {
        gauge.readings.push_back({time_s, levels_m[n]});
      }
    }
  }

  const netCDF::NcFile& file_;
  const GaugeRequest& request_;
  std::vector<NcVar> variables_;
  std::vector<netCDF::NcDim> stations_;  ///< their dimension; empty where there is one station
};

}  // namespace

GaugeSet read_gauge_netcdf(const GaugeRequest& request) {
  if (!request.where.empty()) {
    throw InputError("{} is a NetCDF file, and only a table has rows to choose from", request.file.string());
  }
  const NetcdfFile file = open_to_read(request.file);
  return reading(request.file, [&] {
    try {
      return GaugeFile(*file, request).read();
    } catch (const InputError& error) {
      throw InputError("{}: {}", request.file.string(), error.what());
    }
  });
}

}  // namespace swsim
