#include "sim/plot/series_source.hpp"

#include "sim/core/errors.hpp"
#include "sim/plot/geometry.hpp"
#include "sim/plot/lettering.hpp"

namespace swsim::plot {
namespace {

bool has_members(const ResultVariable& variable) { return variable.dimensions.front() == "member"; }
bool has_stations(const ResultVariable& variable) { return variable.dimensions.back() == "station"; }
std::size_t member_count(const ResultVariable& variable) {
  return has_members(variable) ? variable.shape[0] : 1;
}
std::size_t time_axis_of(const ResultVariable& variable) { return has_members(variable) ? 1 : 0; }

/// `values` is the whole variable. A member that has no value at a time is left out there.
Curve curve_of(const ResultVariable& variable, const std::vector<double>& values, std::size_t station,
               const std::string& label) {
  const std::size_t times = variable.shape[time_axis_of(variable)];
  const std::size_t stations = has_stations(variable) ? variable.shape.back() : 1;
  Curve curve{label, {}, {}, {}};
  for (std::size_t time = 0; time < times; ++time) {
    Range range;
    double sum = 0;
    int count = 0;
    for (std::size_t member = 0; member < member_count(variable); ++member) {
      const double value = values[(member * times + time) * stations + station];
      if (std::isfinite(value)) {
        range.include(value);
        sum += value;
        ++count;
      }
    }
    curve.mean.push_back(count > 0 ? sum / count : std::nan(""));
    curve.least.push_back(range.low);
    curve.most.push_back(range.high);
  }
  return curve;
}

std::vector<Curve> station_curves(const ResultFile& file, const ResultVariable& variable,
                                  const std::vector<std::string>& wanted) {
  const std::vector<std::string> names = file.read_labels("station_name");
  const std::vector<double> values = file.read(variable.name);
  std::vector<Curve> curves;
  for (const std::string& name : wanted.empty() ? names : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      std::string listed;
      for (const std::string& known : names) {
        listed += "\n  " + known;
      }
      throw InputError("{} has no station '{}'. It has:{}", file.path().string(), name, listed);
    }
    curves.push_back(curve_of(variable, values, found - names.begin(), name));
  }
  return curves;
}

Panel panel_of(const ResultFile& file, const std::string& name, const std::vector<std::string>& stations) {
  const ResultVariable& variable = file.variable(name);
  const auto whole = [&](const std::string& part, const std::string& label) {
    return curve_of(file.variable(part), file.read(part), 0, label);
  };
  if (has_stations(variable)) {
    return {variable.long_name, variable.units, station_curves(file, variable, stations)};
  }
  if (name == "energy" && file.has("kinetic_energy") && file.has("potential_energy")) {
    return {
        "energy",
        variable.units,
        {whole(name, "Total"), whole("kinetic_energy", "Kinetic"), whole("potential_energy", "Potential")}};
  }
  return {axis_name(name, variable.long_name), variable.units, {whole(name, "")}};
}

}  // namespace

bool is_series(const ResultFile& file, const ResultVariable& variable) {
  if (variable.dimensions.empty() || variable.dimensions.front() == variable.name) {
    return false;
  }
  const std::size_t time_axis = time_axis_of(variable);
  return variable.dimensions.size() == time_axis + (has_stations(variable) ? 2 : 1) &&
         TimeAxis::is_time(file, variable.dimensions[time_axis]);
}

SeriesSet read_series(const ResultFile& file, std::vector<std::string> variables,
                      const std::vector<std::string>& stations) {
  if (variables.empty()) {
    variables = {"energy", "volume_drift", "station_eta1"};
    std::erase_if(variables, [&](const std::string& name) { return !file.has(name); });
  }
  if (variables.empty()) {
    throw InputError("{} holds no time series; a run writes them to NAME.diag.nc", file.path().string());
  }
  const ResultVariable& first = file.variable(variables.front());
  SeriesSet set{TimeAxis(file, first.dimensions[time_axis_of(first)]), member_count(first), {}};
  for (const std::string& name : variables) {
    set.panels.push_back(panel_of(file, name, stations));
  }
  return set;
}

}  // namespace swsim::plot
