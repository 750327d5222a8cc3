#include "sim/io/gauges/gauges.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/core/errors.hpp"
#include "sim/core/text_file.hpp"

namespace swsim {
namespace {

void put_in_time_order(Gauge& gauge, const std::filesystem::path& file) {
  auto& readings = gauge.readings;
  std::ranges::stable_sort(readings, {}, &Reading::time_s);
  const auto disagree = [](Reading a, Reading b) { return a.time_s == b.time_s && a.level_m != b.level_m; };
  if (const auto found = std::ranges::adjacent_find(readings, disagree); found != readings.end()) {
    throw InputError(
        "{}: {} has two readings at one time, {:g} m and {:g} m. Give each gauge a name of its own, and give "
        "times in full",
        file.string(), excerpt(gauge.name), found[0].level_m, found[1].level_m);
  }
  const auto same_time = [](const Reading& a, const Reading& b) { return a.time_s == b.time_s; };
  readings.erase(std::unique(readings.begin(), readings.end(), same_time), readings.end());
  // A time may stand once for each sensor, and a gap in one is then no loss.
  std::erase_if(gauge.missing_times_s, [&](double time_s) {
    return !std::isnan(time_s) && std::ranges::binary_search(readings, time_s, {}, &Reading::time_s);
  });
}

/// The second gauge called "Pier" becomes "Pier (2)".
void make_names_unique(std::vector<Gauge>& gauges) {
  std::map<std::string, int> uses;
  for (Gauge& gauge : gauges) {
    const std::string given = gauge.name;
    while (++uses[gauge.name] > 1) {
      gauge.name = fmt::format("{} ({})", given, gauge.name == given ? uses[given] : ++uses[given]);
    }
  }
}

}  // namespace

const std::vector<std::string>& water_level_names() {
  static const std::vector<std::string> names{"water_level",
                                              "sea_level",
                                              "level",
                                              "station_eta1",
                                              "eta1",
                                              "eta",
                                              "zeta",
                                              "verified",
                                              "observed",
                                              "surge",
                                              "preliminary",
                                              "slev",
                                              "wl",
                                              "wl_value",
                                              "observed_water_level",
                                              "observed_sea_level",
                                              "sea_surface_height",
                                              "water_surface_height_above_reference_datum"};
  return names;
}

const std::vector<std::string>& predicted_tide_names() {
  static const std::vector<std::string> names{"predicted_tide", "predicted", "prediction", "predictions",
                                              "astronomical_tide"};
  return names;
}

const std::vector<std::string>& column_roles() {
  static const std::vector<std::string> roles{
      "station", "id",    "lon",   "lat",  "x",           "y",         "time", "date",
      "year",    "month", "day",   "hour", "minute",      "second",    "zone", "level",
      "peak",    "units", "datum", "flag", "constituent", "amplitude", "phase"};
  return roles;
}

std::string unit_to_use(const std::string& stated, const GaugeRequest& request) {
  if (request.units.empty()) {
    return stated;
  }
  const auto given_m = unit_in_si(request.units, Dimension::length);
  if (!given_m) {
    throw InputError("--units: {} is none of {}", excerpt(request.units), unit_names(Dimension::length));
  }
  if (std::abs(unit_in_si(stated, Dimension::length).value_or(*given_m) / *given_m - 1) > 1e-4) {
    throw InputError("the file gives its levels in {}, and --units says {}. Remove one of them", stated,
                     request.units);
  }
  return request.units;
}

bool is_missing_code(double number, double metres_per_unit) {
  const double size = std::abs(number);
  static const std::set<double> codes{99, 999, 9999, 32767, 32768, 99999, 999999};
  // 999 mm is an ordinary level.
  return size > 1e6 ||
         (!std::isnan(size) && codes.contains(std::floor(size + 1e-6)) && size * metres_per_unit > 9.9);
}

GaugeSet read_gauges(const GaugeRequest& request) {
  constexpr std::size_t largest_table_bytes = 500'000'000;
  const std::string start = read_bytes(request.file, 8);
  GaugeSet set = start.starts_with("CDF") || start.starts_with("\x89HDF")
                     ? read_gauge_netcdf(request)
                     : parse_gauge_table(read_text(request.file, largest_table_bytes), request);
  if (set.gauges.empty()) {
    throw InputError("{} has no {}", request.file.string(),
                     request.where.empty() ? "gauge with a value" : "row with the values asked for");
  }
  make_names_unique(set.gauges);
  for (Gauge& gauge : set.gauges) {
    put_in_time_order(gauge, request.file);
  }
  return set;
}

bool holds_gauge_series(const std::filesystem::path& file, bool on_sphere) {
  try {
    return read_gauges({file, on_sphere}).kind == GaugeKind::series;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace swsim
