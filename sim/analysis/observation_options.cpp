#include "sim/analysis/observation_options.hpp"

#include <fmt/format.h>
#include <set>

#include "sim/analysis/station_choice.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {

GaugeSet ObservationOptions::read(bool on_sphere, const std::vector<std::string>& station_names,
                                  Date start) const {
  GaugeRequest request{file, on_sphere, false, variable, subtracted, {}, station_names};
  for (const std::string& filter : where) {
    const auto equals = filter.find('=');
    if (equals == std::string::npos) {
      throw InputError("--where takes HEADING=TEXT, as in 'storm=Ike 2008', not {}", excerpt(filter));
    }
    request.where[filter.substr(0, equals)] = trimmed(std::string_view(filter).substr(equals + 1));
  }
  GaugeSet set = read_gauges(request);
  const double origin_s = set.dated ? static_cast<double>(start.time_since_epoch().count()) : 0;
  for (Gauge& gauge : set.gauges) {
    std::ranges::for_each(gauge.readings, [origin_s](Reading& reading) { reading.time_s -= origin_s; });
    std::ranges::for_each(gauge.missing_times_s, [origin_s](double& time_s) { time_s -= origin_s; });
  }
  set.dated = false;
  if (Gauge& first = set.gauges.front(); set.gauges.size() == 1 && station_names.size() == 1 &&
                                         !first.position && first.name.starts_with("line ")) {
    first.name = station_names.front();
  }
  std::vector<std::string> all_names(set.gauges.size());
  std::ranges::transform(set.gauges, all_names.begin(), &Gauge::name);
  const auto chosen = choose_stations(file, all_names, names);
  std::vector<Gauge> gauges;
  for (const std::size_t index : std::set(chosen.begin(), chosen.end())) {
    gauges.push_back(std::move(set.gauges[index]));
  }
  set.gauges = std::move(gauges);
  return set;
}

double ObservationOptions::offset_m() const {
  return offset.empty() ? 0 : option_quantity(offset, "--offset", Dimension::length);
}

std::pair<double, double> ObservationOptions::period_s(const TimeAxis& times) const {
  const double first_s =
      std::max(times.seconds_at(from.empty() ? "first" : from, "--from"), times.seconds().front());
  const double last_s = std::min(times.seconds_at(until, "--until"), times.seconds().back());
  if (first_s > last_s) {
    throw InputError("--from and --until leave nothing of the run, which lasts from {} to {}",
                     date_text(times.date_at(times.seconds().front())),
                     date_text(times.date_at(times.seconds().back())));
  }
  return {first_s, last_s};
}

double option_quantity(const std::string& text, const char* option, Dimension dimension) {
  try {
    return parse_quantity(text, dimension);
  } catch (const InputError& error) {
    throw InputError("{}: {}", option, error.what());
  }
}

std::string named_gauges(const std::vector<std::string>& names) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 5);
  return fmt::format("{} gauge{} ({}{})", names.size(), names.size() == 1 ? "" : "s",
                     fmt::join(std::span(names).first(shown), "; "),
                     shown < names.size() ? "; and others" : "");
}

}  // namespace swsim
