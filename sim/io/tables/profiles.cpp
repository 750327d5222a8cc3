#include "sim/io/tables/profiles.hpp"

#include <cmath>
#include <sstream>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/table.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/wildcards.hpp"
#include "sim/model/grid.hpp"

namespace swsim {
namespace {

/// The temperature, then the salinity.
using Soundings = std::array<std::optional<Sounding>, 2>;

double degrees_apart(Position a, Position b) {
  return std::hypot(std::remainder(a.x - b.x, 360.0) * std::cos(a.y * radians_per_degree), a.y - b.y);
}

/// Absent for an empty cell, or a code for one.
std::optional<double> plain_number(const Table& table, const CsvRecord& row, Table::Column column) {
  column.unit.clear();
  const auto number = table.quantity(row, column, Dimension::none);
  return number > -9 && number < 900 ? number : std::nullopt;
}

Soundings soundings_in_table(const std::filesystem::path& file, const std::optional<Position>& wanted) {
  const std::vector<std::string> depths{"depth", "z", "pressure", "pres"};
  const std::vector<std::string> temperatures{"temperature",           "temperature_c", "temp",  "t",
                                              "potential_temperature", "theta",         "thetao"};
  const std::vector<std::string> salinities{
      "salinity", "salinity_psu", "practical_salinity", "salt", "sal", "psal", "s", "so"};
  std::vector<std::string> known = depths;
  known.insert(known.end(), temperatures.begin(), temperatures.end());
  known.insert(known.end(), salinities.begin(), salinities.end());
  std::istringstream text(read_text(file));
  Table table(text, file, known);
  Table::Column depth = table.require(depths);
  if (depth.name.starts_with("pres")) {  // a decibar is a metre, to 1%
    if (!is_one_of(lower_case(std::exchange(depth.unit, "")), {"", "db", "dbar", "decibar", "decibars"})) {
      throw InputError("{}: its pressures must be in decibars. Convert them, or give depths", file.string());
    }
  }
  const std::array columns{table.require(temperatures), table.require(salinities)};
  const auto lon = table.find({"lon"});
  const auto lat = table.find({"lat"});
  std::map<std::pair<double, double>, std::array<Sounding, 2>> by_place;
  while (const auto row = table.next_row()) {
    const auto angle = [&](const auto& column) {
      return column ? table.quantity(*row, *column, Dimension::angle).value_or(0) : 0;
    };
    const auto depth_m = table.quantity(*row, depth, Dimension::length);
    for (std::size_t n = 0; n < columns.size() && depth_m; ++n) {
      const auto value = plain_number(table, *row, columns.at(n));
      if (value &&
          by_place[{angle(lon), angle(lat)}].at(n).values.emplace(std::abs(*depth_m), *value).first->second !=
              *value) {
        throw InputError(
            "{}: an earlier row has the same depth. Keep one profile, or give each its lon and lat",
            table.origin(*row));
      }
    }
  }
  if (by_place.size() > 1 && !wanted) {
    throw InputError("{} has profiles at {} places. Choose one with `at: [lon, lat]`", file.string(),
                     by_place.size());
  }
  if (by_place.empty()) {
    return {};
  }
  const auto apart_deg = [&](const auto& entry) {
    return degrees_apart({entry.first.first, entry.first.second}, wanted.value_or(Position{}));
  };
  const auto found = std::ranges::min_element(by_place, {}, apart_deg);
  if (constexpr double farthest_deg = 5; by_place.size() > 1 && apart_deg(*found) > farthest_deg) {
    throw InputError("{} has no profile within {:g}° of {}. Choose one with `at: [lon, lat]`", file.string(),
                     farthest_deg, Grid::describe(wanted.value_or(Position{}), true));
  }
  auto nearest = found->second;
  nearest[0].units = columns[0].unit;
  nearest[0].is_potential = holds_any(columns[0].name, {"potential", "theta"});
  return {nearest[0], nearest[1]};
}

double in_celsius(double temperature, const std::string& units) {
  const std::string spelling = lower_case(units);
  if (spelling.ends_with('f') || holds_any(spelling, {"fahr"})) {
    return (temperature - 32) / 1.8;
  }
  return temperature > 200 ? temperature - 273.15 : temperature;
}

Soundings soundings_in_files(const std::vector<std::filesystem::path>& files, const FittedProfile& profile,
                             Date date) {
  Soundings found;
  for (const auto& file : files) {
    const bool is_netcdf = is_one_of(lower_case(file.extension().string()), {".nc", ".nc4", ".cdf"});
    if (is_netcdf && !profile.place) {
      throw InputError("say where in {} the profile lies, with `at: [lon, lat]`", file.string());
    }
    const Soundings own = is_netcdf ? Soundings{read_climatology(file, true, *profile.place, date),
                                                read_climatology(file, false, *profile.place, date)}
                                    : soundings_in_table(file, profile.place);
    for (std::size_t n = 0; n < own.size(); ++n) {
      if (own.at(n) && std::exchange(found.at(n), own.at(n))) {
        throw InputError("{} gives the {} a second time. Keep one file for each", file.string(),
                         n == 0 ? "temperature" : "salinity");
      }
    }
  }
  return found;
}

}  // namespace

void read_profile(FittedProfile& profile, Date date) {
  const auto files = matching_files(profile.files);
  const auto [temperature, salinity] = soundings_in_files(files, profile, date);
  if (!temperature || !salinity) {
    throw InputError("{} has no {}. If another file has it, list both", files.front().string(),
                     temperature ? "salinity" : "temperature");
  }
  profile.is_potential_temperature = temperature->is_potential;
  for (const auto& [depth_m, value] : temperature->values) {
    if (const auto salt = salinity->values.find(depth_m); salt != salinity->values.end()) {
      profile.levels.push_back({depth_m, in_celsius(value, temperature->units), salt->second});
      if (const auto [z, t, s] = profile.levels.back(); t < -3 || t > 45 || s < 0 || s > 50 || z > 11'000) {
        throw InputError(
            "{}: no sea has {:g} °C and a salinity of {:g} at {:g} m. Check the columns and their units",
            files.front().string(), t, s, z);
      }
    }
  }
  if (profile.levels.size() < 2) {
    throw InputError(
        "{} has temperature and salinity at fewer than two depths{}", files.front().string(),
        profile.place ? " at " + Grid::describe(*profile.place, true) + ". Move `at:` out to sea" : "");
  }
}

}  // namespace swsim
