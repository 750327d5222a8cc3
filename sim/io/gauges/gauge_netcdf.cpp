// Gauges from a NetCDF file in any of the layouts for time series of the CF conventions (their appendix H.2).
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/io/input/attributes.hpp"
#include "sim/io/input/packing.hpp"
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

double metres_per_unit(const NcVar& variable) {
  const std::string units = attribute_words(variable, "units");
  const auto factor = unit_in_si(units, Dimension::length);
  if (!factor) {
    throw InputError("{} is in {}, which is no unit of length", variable.getName(), excerpt(units));
  }
  return *factor;
}

class GaugeFile {
 public:
  GaugeFile(const netCDF::NcFile& file, const GaugeRequest& request) : request_(request) {
    for (int id = 0; id < file.getVarCount(); ++id) {
      variables_.emplace_back(file, id);
    }
  }

  GaugeSet read() {
    GaugeSet set{request_.places_only ? GaugeKind::places : GaugeKind::series, true, read_places()};
    if (!request_.places_only) {
      add_readings(set.gauges);
    }
    return set;
  }

 private:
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
    const double unit = request_.on_sphere || values.empty() ? 1 : metres_per_unit(variable);
    std::ranges::for_each(values, [unit](double& value) { value *= unit; });
    return values;
  }

  std::vector<Gauge> read_places() {
    const bool sphere = request_.on_sphere;
    const NcVar x = sphere ? find({"lon", "longitude"}, "units", "degrees_e")
                           : find({"x"}, "standard_name", "projection_x");
    const NcVar y = sphere ? find({"lat", "latitude"}, "units", "degrees_n")
                           : find({"y"}, "standard_name", "projection_y");
    const NcVar name = find({"station_name", "name"}, "standard_name", "platform_name");
    const NcVar id = find({"station_id"}, "cf_role", "timeseries_id");
    const auto east = coordinates_of(x);
    const auto north = coordinates_of(y);
    const auto names = labels_of(name.isNull() ? id : name);
    const auto ids = labels_of(id);
    std::vector<Gauge> gauges(std::max<std::size_t>(names.empty() ? east.size() : names.size(), 1));
    if (gauges.size() > 1) {
      const NcVar& labelled = name.isNull() ? id : name;
      stations_ = {(names.empty() ? x : labelled).getDim(0)};
    }
    if (east.size() != north.size() || (!east.empty() && east.size() != gauges.size()) ||
        (!x.isNull() && !y.isNull() && extended_dimensions(x) != extended_dimensions(y))) {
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
    const auto found = std::ranges::find_if(variables_, [&](const NcVar& variable) {
      const auto own = extended_dimensions(variable);
      const bool per_station = !stations_.empty() && own == std::vector{stations_.front().getId()};
      const bool covers = std::ranges::all_of(extended_dimensions(levels), [&](int id) {
        return std::ranges::count(own, id) > 0 || (!stations_.empty() && id == stations_.front().getId());
      });
      return holds_any(attribute_words(variable, "units"), {" since "}) && lies_within(variable, levels) &&
             covers && !per_station;
    });
    if (found == variables_.end()) {
      throw InputError("{} is not a time series for each station", levels.getName());
    }
    return *found;
  }

  static std::vector<double> levels_in_metres(const NcVar& variable) {
    const double unit_m = metres_per_unit(variable);
    auto levels = unpacked_values(variable);
    std::ranges::for_each(
        levels, [unit_m](double& level) { level = is_missing_code(level, unit_m) ? NAN : level * unit_m; });
    return levels;
  }

  void add_readings(std::vector<Gauge>& gauges) const {
    const NcVar levels = find_levels();
    const NcVar times = find_times(levels);
    std::vector<double> levels_m = levels_in_metres(levels);
    if (!request_.subtracted.empty()) {
      const NcVar subtracted = require(request_.subtracted);
      if (subtracted.getDims() != levels.getDims()) {
        throw InputError("{} and {} have different dimensions", subtracted.getName(), levels.getName());
      }
      std::ranges::transform(levels_m, levels_in_metres(subtracted), levels_m.begin(), std::minus{});
    }
    const std::string calendar = attribute_words(times, "calendar");
    const TimeUnits units(attribute_words(times, "units"),
                          calendar_named(calendar.empty() ? "standard" : calendar));
    std::vector<double> times_s = unpacked_values(times);
    for (double& time : times_s) {
      time = std::isnan(time) ? time : units.date_of(time).epoch_s();
    }
    const auto stations = stations_of(levels);
    const auto moments = indices_along(times.getDims(), levels);
    for (std::size_t n = 0; n < levels_m.size(); ++n) {
      Gauge& gauge = gauges[stations[n]];
      if (const double time_s = times_s[moments[n]]; !std::isnan(time_s + levels_m[n])) {
        gauge.readings.push_back({time_s, levels_m[n]});
      } else if (!std::isnan(time_s)) {  // otherwise it only pads a short series
        gauge.missing_times_s.push_back(time_s);
      }
    }
  }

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
