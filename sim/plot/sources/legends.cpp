#include "sim/plot/sources/legends.hpp"

#include <map>

#include "sim/plot/drawing/labels.hpp"

namespace swsim::plot {
namespace {

std::string plain_name(const VariableInfo& variable) {
  static const std::map<std::string_view, std::string_view> names{
      {"eta1", "water level"},
      {"eta1_max", "peak water level"},
      {"speed1_max", "peak current speed"},
      {"flood_depth_max", "peak flood depth above ground"},
      {"water_depth", "water depth"},
      {"arrival_time", "arrival time"}};
  return std::string(names.contains(variable.name) ? names.at(variable.name) : variable.long_name);
}

std::string exceedance_legend(const Meaning& meaning, double threshold) {
  const ShownUnits units = shown_units(meaning.source->name, meaning.source->units);
  const std::string level = value_text(threshold * units.factor, units.name);
  if (meaning.is_of("flood_depth_max")) {
    return threshold > 0 ? "chance of flooding deeper than " + level : "chance of flooding";
  }
  if (meaning.is_of("arrival_time")) {
    return "chance of arrival later than " + level;
  }
  return fmt::format("chance of {} above {}", plain_name(*meaning.source), level);
}

std::string quantile_legend(const Meaning& meaning, double quantile) {
  if (meaning.is_of("arrival_time")) {
    if (quantile < 0.25) {
      return fmt::format("earliest likely arrival, {}% chance of sooner", number_text(100 * quantile));
    }
    return fmt::format("time by which the chance of arrival is {}%", number_text(100 * quantile));
  }
  if (meaning.is_of("flood_depth_max")) {
    return fmt::format("flood depth with a {}% chance of being exceeded", number_text(100 * (1 - quantile)));
  }
  return fmt::format("{}, {}% chance of more", plain_name(*meaning.source),
                     number_text(100 * (1 - quantile)));
}

}  // namespace

std::string legend_of(const Meaning& meaning, double level) {
  std::string name = plain_name(*meaning.source);
  const bool is_arrival = meaning.is_of("arrival_time");
  switch (meaning.statistic) {
    case Statistic::mean:
      return meaning.is_of("drifter_passage") ? "chance that drifters have come here" : "average " + name;
    case Statistic::standard_deviation:
      return "standard deviation of " + name;
    case Statistic::minimum:
      return name + (is_arrival ? ", earliest case" : ", lowest case");
    case Statistic::maximum:
      return name + (is_arrival ? ", latest case" : ", highest case");
    case Statistic::quantile:
      return quantile_legend(meaning, level);
    case Statistic::exceedance:
      return exceedance_legend(meaning, level);
    case Statistic::probability:
      return meaning.source->name.ends_with("_max") ? "chance of flooding" : "chance of being under water";
    case Statistic::eof:
      return fmt::format("EOF {} of {}", number_text(level), name);
    default:
      return name;
  }
}

bool is_forecast_product(const Meaning& meaning) {
  using enum Statistic;
  return (meaning.statistic == quantile || meaning.statistic == exceedance ||
          meaning.statistic == probability) &&
         (meaning.is_of("flood_depth_max") || meaning.is_of("eta1_max") || meaning.is_of("arrival_time"));
}

ShownUnits shown_units(std::string_view variable, std::string_view units) {
  const bool is_rain = variable == "rain" || variable.starts_with("rain_") || variable == "station_rain";
  return is_rain && units == "m s-1" ? ShownUnits{"mm/h", 3.6e6} : ShownUnits{std::string(units)};
}

}  // namespace swsim::plot
