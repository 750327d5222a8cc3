// A column of a climatology such as Levitus's or the World Ocean Atlas.
#include <cmath>
#include <numeric>

#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/netcdf/axis_roles.hpp"
#include "sim/io/input/netcdf/packing.hpp"
#include "sim/io/netcdf_access.hpp"
#include "sim/io/tables/profiles.hpp"

namespace swsim {
namespace {

/// Null if there is none. The atlas has many variables of one standard name, so the usual names come first.
netCDF::NcVar sounded_variable(const netCDF::NcGroup& file, bool of_temperature) {
  const auto variables = numeric_variables(file);
  for (const std::string_view name :
       of_temperature ? std::vector{"t_an", "temp", "temperature", "thetao", "theta", "t_mn"}
                      : std::vector{"s_an", "salt", "salinity", "so", "psal", "s_mn"}) {
    for (const netCDF::NcVar& variable : variables) {
      if (lower_case(variable.getName()) == name) {
        return variable;
      }
    }
  }
  const auto found = std::ranges::find_if(variables, [&](const netCDF::NcVar& variable) {
    const std::string name = attribute_words(variable, "standard_name");
    return name.starts_with("sea_water") && name.ends_with(of_temperature ? "temperature" : "salinity");
  });
  return found == variables.end() ? netCDF::NcVar{} : *found;
}

std::vector<double> coordinates_along(const netCDF::NcVar& axis) {
  std::vector<double> values(axis.getDim(0).getSize());
  axis.getVar(values.data());
  Packing::of_coordinate(axis).unpack(values);
  return values;
}

std::size_t nearest_index(const netCDF::NcVar& axis, double wanted_deg) {
  constexpr double farthest_deg = 5;
  const auto values = coordinates_along(axis);
  const auto apart = [&](double value) { return std::abs(std::remainder(value - wanted_deg, 360.0)); };
  const auto nearest = std::ranges::min_element(values, {}, apart);
  if (nearest == values.end() || !(apart(*nearest) < farthest_deg)) {
    throw InputError("its axis {} does not reach {:g}°", axis.getName(), wanted_deg);
  }
  return nearest - values.begin();
}

Sounding column_of_climatology(const netCDF::NcVar& variable, Position place, Date date) {
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;
  netCDF::NcVar depth_axis;
  for (const netCDF::NcDim& dimension : variable.getDims()) {
    const auto axis = variable.getParentGroup().getVar(dimension.getName());
    const auto plays = [&](AxisRole role) {
      return !axis.isNull() && evidence_for(axis, role) != AxisEvidence::none;
    };
    const bool is_vertical =
        !axis.isNull() &&
        (!attribute_words(axis, "positive").empty() || attribute_words(axis, "axis") == "z" ||
         holds_any(lower_case(axis.getName()), {"dep", "lev"})) &&
        !plays(AxisRole::x) && !plays(AxisRole::y);
    count.push_back(is_vertical ? dimension.getSize() : 1);
    if (is_vertical) {
      depth_axis = axis;
      start.push_back(0);
    } else if (plays(AxisRole::x) || plays(AxisRole::y)) {
      start.push_back(nearest_index(axis, plays(AxisRole::x) ? place.x : place.y));
    } else if (dimension.getSize() == 1 || dimension.getSize() == 12) {
      const std::chrono::year_month_day day{std::chrono::floor<std::chrono::days>(date)};
      start.push_back((static_cast<unsigned>(day.month()) - 1) % dimension.getSize());
    } else {
      throw InputError("{} has {} records along {}. Cut it to one, or to twelve months", variable.getName(),
                       dimension.getSize(), dimension.getName());
    }
  }
  if (depth_axis.isNull()) {
    throw InputError("{} has no axis of depth", variable.getName());
  }
  const auto depths = coordinates_along(depth_axis);
  std::vector<double> values(std::reduce(count.begin(), count.end(), std::size_t{1}, std::multiplies{}));
  variable.getVar(start, count, values.data());
  Packing::of_field(variable).unpack(values);
  const double unit_m = unit_in_si(attribute_words(depth_axis, "units"), Dimension::length).value_or(1);
  Sounding sounding{{},
                    attribute_words(variable, "units"),
                    holds_any(attribute_words(variable, "standard_name") + lower_case(variable.getName()),
                              {"potential", "theta", "conservative"})};
  for (std::size_t n = 0; n < depths.size(); ++n) {
    if (std::isfinite(values[n] + depths[n])) {
      sounding.values[std::abs(depths[n]) * unit_m] = values[n];
    }
  }
  return sounding;
}

}  // namespace

std::optional<Sounding> read_climatology(const std::filesystem::path& file, bool of_temperature,
                                         Position place, Date date) {
  const NetcdfFile opened = open_to_read(file);
  return reading(file, [&] {
    const netCDF::NcVar variable = sounded_variable(*opened, of_temperature);
    return variable.isNull() ? std::nullopt : std::optional(naming_file(file, [&] {
      return column_of_climatology(variable, place, date);
    }));
  });
}

}  // namespace swsim
