#include "sim/analysis/observation_options.hpp"

#include <fmt/format.h>
#include <cmath>
#include <set>

#include "sim/analysis/station_choice.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

std::pair<std::string, std::string> split_assignment(const std::string& text, const char* form) {
  const auto equals = text.find('=');
  if (equals == std::string::npos) {
    throw InputError("{}, not {}", form, excerpt(text));
  }
  return {text.substr(0, equals), std::string(trimmed(std::string_view(text).substr(equals + 1)))};
}

/// "water_level" and "Level" give "level".
std::string column_role(const std::string& typed) {
  static const std::map<std::string, std::string> synonyms{
      {"waterlevel", "level"}, {"sealevel", "level"}, {"value", "level"}, {"name", "station"},
      {"unit", "units"},       {"timezone", "zone"},  {"quality", "flag"}};
  std::string role = heading_name(typed);
  role = synonyms.contains(role) ? synonyms.at(role) : role;
  if (std::ranges::count(column_roles(), role) == 0) {
    throw InputError("--column: {} is none of {}", excerpt(typed), fmt::join(column_roles(), ", "));
  }
  return role;
}

void count_from(double origin_s, Gauge& gauge) {
  const auto shift = [origin_s](double& time_s) { time_s -= origin_s; };
  std::ranges::for_each(gauge.readings, shift, &Reading::time_s);
  std::ranges::for_each(gauge.missing_times_s, shift);
  for (auto& entry : gauge.rejected_times_s) {
    std::ranges::for_each(entry.second, shift);
  }
}

/// The readings that were left out for one reason.
struct LeftOutReadings {
  std::vector<std::string> gauges;
  std::size_t count = 0;
  std::set<double> times_s;

  /// Peaks may have no times.
  void add(const Gauge& gauge, const std::vector<double>& all_s, std::pair<double, double> period_s) {
    const std::size_t before = count;
    for (const double time_s : all_s) {
      const bool is_in_period = time_s >= period_s.first && time_s <= period_s.second;
      count += is_in_period || std::isnan(time_s) ? 1 : 0;
      if (is_in_period) {
        times_s.insert(time_s);
      }
    }
    if (count > before) {
      gauges.push_back(gauge.name);
    }
  }

  std::string when(const TimeAxis& times) const {
    if (times_s.empty()) {
      return "";
    }
    const std::string first = date_text(times.date_at(*times_s.begin()));
    return times_s.size() == 1
               ? ", at " + first
               : fmt::format(", from {} to {}", first, date_text(times.date_at(*times_s.rbegin())));
  }
};

}  // namespace

GaugeSet ObservationOptions::read(bool on_sphere, const std::vector<std::string>& station_names,
                                  Date start) const {
  GaugeRequest request{file, on_sphere, false, variable, subtracted, {}, station_names, zone, units};
  request.subtracts_tide = subtracts_tide;
  for (const std::string& filter : where) {
    request.where.insert(split_assignment(filter, "--where takes HEADING=TEXT, as in 'storm=Ike 2008'"));
  }
  for (const std::string& choice : columns) {
    const auto [role, name] =
        split_assignment(choice, "--column takes ROLE=NAME, as in time=Zeit or level=3");
    request.columns[column_role(role)] = name;
  }
  GaugeSet set = read_gauges(request);
  for (Gauge& gauge : set.gauges) {
    count_from(set.dated ? static_cast<double>(start.time_since_epoch().count()) : 0, gauge);
  }
  set.dated = false;
  if (Gauge& first = set.gauges.front(); set.gauges.size() == 1 && !first.position) {
    const auto is_station = [&](const std::string& name) {
      return std::ranges::count(station_names, name) > 0;
    };
    if (names.size() == 1 && is_station(names.front()) && !is_station(first.name)) {
      first.name = names.front();
    } else if (station_names.size() == 1 && first.name.starts_with("line ")) {
      first.name = station_names.front();
    }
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

void ObservationOptions::report_on(const GaugeSet& set, const TimeAxis& times, Reporter& reporter) const {
  const auto period = period_s(times);
  std::map<std::string, LeftOutReadings> by_reason;
  for (const Gauge& gauge : set.gauges) {
    by_reason["missing"].add(gauge, gauge.missing_times_s, period);
    for (const auto& [reason, times_s] : gauge.rejected_times_s) {
      by_reason[reason].add(gauge, times_s, period);
    }
  }
  for (const auto& [reason, left_out] : by_reason) {
    if (left_out.count > 0) {
      reporter.warn(fmt::format("left out {} reading{} of {} as {}{}", left_out.count,
                                left_out.count == 1 ? "" : "s", named_gauges(left_out.gauges), reason,
                                left_out.when(times)));
    }
  }
  if (set.preliminary_count > 0) {
    reporter.note(fmt::format("{} readings are not yet verified, so their preliminary values are used",
                              set.preliminary_count));
  }
  if (!set.datum.empty() && offset.empty() && subtracted.empty()) {
    reporter.note(
        fmt::format("the levels' datum is {}. If still water lies above that, give its height as --offset",
                    excerpt(set.datum)));
  }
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
