#include "sim/plot/sources/series_source.hpp"

#include "sim/analysis/dry_members.hpp"
#include "sim/analysis/estimate.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/analysis/station_choice.hpp"
#include "sim/analysis/statistics/cell_statistics.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/plot/drawing/geometry.hpp"
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/sources/legends.hpp"

namespace swsim::plot {
namespace {

constexpr const char* budget_name = "volume_budget";

bool has_members(const ResultVariable& variable) { return variable.dimensions.front() == "member"; }
bool has_stations(const ResultVariable& variable) { return variable.dimensions.back() == "station"; }
bool has_columns(const ResultVariable& variable) {
  return has_stations(variable) || is_one_of(variable.dimensions.back(), {"section", "mode"});
}
std::size_t time_position(const ResultVariable& variable) { return has_members(variable) ? 1 : 0; }

/// A whole variable. Its columns are stations, sections or modes; a plain series has one.
struct SeriesTable {
  SeriesTable(const OutputReader& file, const ResultVariable& variable)
      : values(file.read(variable.name)),
        units(shown_units(variable.name, variable.units)),
        members(has_members(variable) ? variable.shape[0] : 1),
        times(variable.shape[time_position(variable)]),
        columns(has_columns(variable) ? variable.shape.back() : 1),
        rule(has_stations(variable) ? when_dry(variable.name) : WhenDry::absent),
        ground_m(rule == WhenDry::on_ground && members > 1 ? ground_at_stations_m(file)
                                                           : std::vector<double>{}) {
    ground_m.resize(columns, NAN);
    std::ranges::for_each(values, [&](double& value) { value *= units.factor; });
  }

  Curve of_member(std::size_t member, std::size_t column, const std::string& label) const {
    Curve curve{label, std::vector<double>(times)};
    for (std::size_t time = 0; time < times; ++time) {
      curve.mean[time] = values[(member * times + time) * columns + column];
    }
    return curve;
  }

  /// A dry member counts as in the maps of statistics. Any other that has no value at a time is left out
  /// there.
  Curve over_members(std::size_t column, const std::string& label) const {
    if (members == 1) {
      return of_member(0, column, label);
    }
    Curve curve{label, {}};
    for (std::size_t time = 0; time < times; ++time) {
      Interval range;
      double sum = 0;
      int count = 0;
      std::vector<double> now(members);
      for (std::size_t member = 0; member < members; ++member) {
        now[member] = values[(member * times + time) * columns + column];
      }
      fill_dry_members(now, rule, ground_m[column]);
      for (const double value : now) {
        if (std::isfinite(value)) {
          range.include(value);
          sum += value;
          ++count;
        }
      }
      curve.mean.push_back(count > 0 ? sum / count : std::nan(""));
      curve.least.push_back(range.low);
      curve.most.push_back(range.high);
      if (members >= least_for_quantiles) {
        CellSample sample;
        sample.assign(now, WhenDry::absent, NAN);
        curve.likely[0].push_back(sample.quantile(0.1, GapRank::unranked));
        curve.likely[1].push_back(sample.quantile(0.9, GapRank::unranked));
      }
    }
    return curve;
  }

  std::vector<double> values;
  ShownUnits units;
  std::size_t members;
  std::size_t times;
  std::size_t columns;
  WhenDry rule;
  std::vector<double> ground_m;  ///< under each station
};

/// The indices and labels of the stations, sections or modes to draw.
std::vector<std::pair<std::size_t, std::string>> chosen_columns(const OutputReader& file,
                                                                const ResultVariable& variable,
                                                                const Request& request) {
  if (!has_columns(variable)) {
    return {{0, ""}};
  }
  std::vector<std::string> names;
  if (const std::string labels = variable.dimensions.back() + "_name"; file.has(labels)) {
    names = file.read_labels(labels);
  }
  for (std::size_t n = names.size(); n < variable.shape.back(); ++n) {
    names.push_back(fmt::format("{} {}", variable.dimensions.back(), n + 1));
  }
  names.resize(variable.shape.back());
  std::vector<std::pair<std::size_t, std::string>> columns;
  for (const std::size_t index : choose_stations(file.path(), names, request.stations)) {
    columns.emplace_back(index, names[index]);
  }
  return columns;
}

/// The keys in which members differ, and each member's values of them.
struct MemberLabels {
  std::string keys;
  std::vector<std::string> values;
};

MemberLabels member_labels(const OutputReader& file, std::size_t members) {
  MemberLabels labels{"", std::vector<std::string>(members)};
  const auto append = [](std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ", ") + item;
  };
  for (const ResultVariable& variable : file.variables()) {
    const bool is_text = variable.type == StoredType::text;
    if (variable.name == "member" || variable.dimensions.empty() || !has_members(variable) ||
        variable.dimensions.size() > (is_text ? 2 : 1)) {
      continue;
    }
    append(labels.keys, variable.long_name);
    const auto texts = is_text ? file.read_labels(variable.name) : std::vector<std::string>{};
    const auto numbers = is_text ? std::vector<double>{} : file.read(variable.name);
    for (std::size_t member = 0; member < members; ++member) {
      append(labels.values[member], is_text ? std::filesystem::path(texts.at(member)).filename().string()
                                            : number_text(numbers.at(member)));
    }
  }
  for (std::size_t member = 0; member < members && labels.keys.empty(); ++member) {
    labels.values[member] =
        fmt::format("Member {}", file.has("member") ? file.read("member").at(member) : member);
  }
  return labels;
}

void add_member_panels(SeriesSet& set, const OutputReader& file, const ResultVariable& variable,
                       const Request& request) {
  const SeriesTable table(file, variable);
  const MemberLabels labels = member_labels(file, table.members);
  set.caption = "One line for each member" + (labels.keys.empty() ? "" : ", by " + labels.keys);
  for (const auto& [column, name] : chosen_columns(file, variable, request)) {
    Panel panel{axis_name(variable.name, variable.long_name), table.units.name, {}, name};
    for (std::size_t member = 0; member < table.members; ++member) {
      panel.curves.push_back(table.of_member(member, column, labels.values[member]));
    }
    set.panels.push_back(std::move(panel));
  }
}

Panel volume_budget_panel(const OutputReader& file) {
  Panel panel{"volume gained", "m3", {}};
  for (const auto& [name, label, sign] : {std::tuple{"rain_volume", "Rain", 1},
                                          {"river_volume", "Rivers", 1},
                                          {"infiltration_volume", "Infiltration", -1},
                                          {"side_volume", "Open sides", 1},
                                          {"volume_residual", "Unexplained", 1}}) {
    if (has_series(file, name)) {
      SeriesTable table(file, file.variable(name));
      std::ranges::for_each(table.values, [factor = sign](double& value) { value *= factor; });
      panel.curves.push_back(table.over_members(0, label));
    }
  }
  return panel;
}

/// The variable whose dimensions the series has.
const ResultVariable& stored_series(const OutputReader& file, const std::string& name) {
  return file.variable(name == budget_name ? "volume_residual" : name);
}

/// `--stations` picks stations here, so it leaves the sections out.
std::vector<std::string> usual_series(const OutputReader& file, const Request& request) {
  std::vector<std::string> variables{"energy", has_series(file, budget_name) ? budget_name : "volume_drift",
                                     "station_eta1"};
  if (request.stations.empty() || !file.has("station_eta1")) {
    const auto settings = settings_if_readable(file);
    variables.emplace_back("section_flux1");
    variables.insert(variables.end(), settings && settings->layers.count() == 1 ? 0 : 1, "section_flux2");
  }
  std::erase_if(variables, [&](const std::string& name) { return !has_series(file, name); });
  return variables;
}

Panel panel_of(const OutputReader& file, const ResultVariable& variable, const Request& request) {
  const auto is_part = [&](const char* name) {
    return file.has(name) && file.variable(name).dimensions == variable.dimensions;
  };
  const auto whole = [&](const char* name, const char* label) {
    return SeriesTable(file, file.variable(name)).over_members(0, label);
  };
  if (variable.name == "energy" && is_part("kinetic_energy") && is_part("potential_energy")) {
    return {"energy",
            variable.units,
            {whole("energy", "Total"), whole("kinetic_energy", "Kinetic"),
             whole("potential_energy", "Potential")}};
  }
  const SeriesTable table(file, variable);
  Panel panel{axis_name(variable.name, variable.long_name), table.units.name, {}};
  for (const auto& [column, name] : chosen_columns(file, variable, request)) {
    panel.curves.push_back(table.over_members(column, name));
  }
  return panel;
}

/// A sweep of a few members gets a line for each, unless that would take too many panels.
bool draws_each_member(const OutputReader& file, const Request& request,
                       const std::vector<std::string>& variables, std::size_t members) {
  if (!request.members.empty()) {
    return request.members == "lines";
  }
  std::size_t panels = 0;
  for (const std::string& name : variables) {
    panels += chosen_columns(file, stored_series(file, name), request).size();
  }
  constexpr std::size_t most = 12;
  return members <= most && panels <= most && is_sweep(file);
}

}  // namespace

bool is_series(const OutputReader& file, const ResultVariable& variable) {
  if (variable.dimensions.empty() || variable.dimensions.front() == variable.name ||
      variable.type == StoredType::text) {
    return false;
  }
  const std::size_t position = time_position(variable);
  return variable.dimensions.size() == position + (has_columns(variable) ? 2 : 1) &&
         TimeAxis::is_time(file, variable.dimensions[position]);
}

bool has_series(const OutputReader& file, const std::string& name) {
  return file.has(name == budget_name ? "volume_residual" : name) &&
         is_series(file, stored_series(file, name));
}

SeriesSet read_series(const OutputReader& file, const Request& request) {
  std::vector<std::string> variables =
      request.variables.empty() ? usual_series(file, request) : request.variables;
  if (variables.empty()) {  // as in an extract, or in a file of EOFs
    const auto other =
        std::ranges::find_if(file.variables(), [&](const auto& one) { return is_series(file, one); });
    if (other == file.variables().end()) {
      throw InputError("{} holds no time series; a run writes them to NAME.diag.nc", file.path().string());
    }
    variables = {other->name};
  }
  const ResultVariable& first = stored_series(file, variables.front());
  const std::size_t members = has_members(first) ? first.shape[0] : 1;
  SeriesSet set{TimeAxis(file, first.dimensions[time_position(first)])};
  // A run that was given no date is an idealised one, in which only the elapsed time matters.
  set.with_dates =
      request.time_axis.empty() ? set.times.start() != TimeSettings{}.start : request.time_axis == "dates";
  const bool each_member = members > 1 && draws_each_member(file, request, variables, members);
  if (members > 1) {
    set.caption = fmt::format("Mean (line){} and range (shading) of {} members",
                              members >= least_for_quantiles ? ", middle 80% (darker shading)" : "", members);
  }
  for (const std::string& name : variables) {
    if (name == budget_name) {
      set.panels.push_back(volume_budget_panel(file));
    } else if (each_member) {
      add_member_panels(set, file, file.variable(name), request);
    } else if (Panel all = panel_of(file, file.variable(name), request);
               members > 1 && all.curves.size() > 3 && all.curves.size() <= 40) {  // ranges hide each other
      for (Curve& curve : all.curves) {
        const std::string place = std::exchange(curve.label, "");
        set.panels.push_back({all.name, all.units, {std::move(curve)}, place});
      }
    } else {
      set.panels.push_back(std::move(all));
    }
  }
  return set;
}

}  // namespace swsim::plot
