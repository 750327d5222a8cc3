#include "sim/analysis/dry_members.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/io/results/meaning.hpp"
#include "sim/io/results/stored_map.hpp"

namespace swsim {

WhenDry when_dry(std::string_view variable) {
  if (constexpr std::string_view prefix = "station_"; variable.starts_with(prefix)) {
    variable.remove_prefix(prefix.size());
  }
  if (traits_of(variable).surface_height) {
    return WhenDry::on_ground;
  }
  const auto table = snapshot_variables();
  const auto row = std::ranges::find(table, variable, &VariableInfo::name);
  const bool is_current = row != table.end() && row->units == "m s-1" && !variable.starts_with("wind");
  return is_current ? WhenDry::still : WhenDry::absent;
}

double value_when_dry(WhenDry rule, double ground_m, double lowest_wet) {
  if (rule != WhenDry::on_ground) {
    return rule == WhenDry::still ? 0 : NAN;
  }
  return lowest_wet <= ground_m ? std::nextafter(lowest_wet, -HUGE_VAL) : ground_m;
}

double fill_dry_members(std::span<double> members, WhenDry rule, double ground_m) {
  const auto is_dry = [](double value) { return std::isnan(value); };
  if (rule == WhenDry::absent || std::ranges::none_of(members, is_dry) ||
      std::ranges::all_of(members, is_dry)) {
    return NAN;
  }
  const auto lower = [](double a, double b) { return std::fmin(a, b); };
  const double dry_value =
      value_when_dry(rule, ground_m, std::accumulate(members.begin(), members.end(), HUGE_VAL, lower));
  std::ranges::replace_if(members, is_dry, dry_value);
  return dry_value;
}

GroundRange::GroundRange(const MemberFiles& files) {
  for (const auto& path : files.paths) {
    const auto own_m = read_bed_elevation(OutputReader(path, OutputReader::Length::trusted)).value().values;
    lowest_m.resize(own_m.size(), NAN);
    highest_m.resize(own_m.size(), NAN);
    for (std::size_t cell = 0; cell < own_m.size(); ++cell) {
      lowest_m[cell] = std::fmin(lowest_m[cell], own_m[cell]);
      highest_m[cell] = std::fmax(highest_m[cell], own_m[cell]);
    }
  }
}

std::vector<double> ground_at_stations_m(const OutputReader& file) {
  const bool on_sphere = file.has("station_lon");
  const char* const x_name = on_sphere ? "station_lon" : "station_x";
  const char* const y_name = on_sphere ? "station_lat" : "station_y";
  if (file.has("station_elevation")) {
    return file.read("station_elevation");
  }
  const auto ground = read_bed_elevation(file);
  if (!ground || !file.has(x_name) || !file.has(y_name)) {
    return {};
  }
  std::vector<double> heights_m = file.read(x_name);
  std::ranges::transform(heights_m, file.read(y_name), heights_m.begin(),
                         [&](double x, double y) { return ground->nearest(x, y); });
  return heights_m;
}

}  // namespace swsim
