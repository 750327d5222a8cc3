// Each check gives its warning, or an empty string.
#include "sim/fields/records/variable_warnings.hpp"

#include <cmath>

#include "sim/core/typed_text.hpp"
#include "sim/fields/records/file_units.hpp"
#include "sim/fields/records/right_quantity.hpp"
#include "sim/fields/vector_components.hpp"
#include "sim/io/input/advice.hpp"

namespace swsim {
namespace {

std::string check_direction(const GriddedInfo& variable, const FieldRequest& request) {
  const auto is_component = [&](std::initializer_list<std::string_view> words,
                                std::initializer_list<std::string_view> names) {
    return holds_any(variable.description, words) || is_one_of(lower_case(variable.name), names) ||
           is_one_of(name_stem(variable), names);
  };
  const bool eastward =
      is_component({"eastward", "zonal", "u-component", "u component", "u wind", "u-wind", "u-momentum",
                    "x_wind", "x_velocity", "x_stress"},
                   {"u",    "u1",    "u2",   "u10",    "u10m",    "10u",   "uas",  "uo",   "ubar",  "ugrd",
                    "uwnd", "uwind", "uflx", "wind_u", "water_u", "tau_x", "taux", "tauu", "sustr", "ewss"});
  const bool northward =
      is_component({"northward", "meridional", "v-component", "v component", "v wind", "v-wind", "v-momentum",
                    "y_wind", "y_velocity", "y_stress"},
                   {"v",    "v1",    "v2",   "v10",    "v10m",    "10v",   "vas",  "vo",   "vbar",  "vgrd",
                    "vwnd", "vwind", "vflx", "wind_v", "water_v", "tau_y", "tauy", "tauv", "svstr", "nsss"});
  if (!other_component(request.key) || eastward == northward ||
      eastward == is_eastward_component(request.key)) {
    const bool is_speed = is_component({"wind_speed", "wind speed", "water_speed", "gust", "magnitude"},
                                       {"si10", "10si", "wspd", "ws10", "sfcwind"});
    return is_speed && !eastward && !northward && other_component(request.key)
               ? fmt::format(
                     "{} is a speed, which has no direction, but the key wants one component. Check "
                     "`variable:`",
                     variable.name)
               : "";
  }
  return fmt::format("{} is the {} component, but the key wants the other. Check `variable:`", variable.name,
                     eastward ? "eastward" : "northward");
}

/// Tools that regrid a model's output to longitudes and latitudes do not turn its vectors.
std::string check_unturned(const GriddedInfo& variable, const FileField& file, const FieldRequest& request,
                           const Grid& grid) {
  const FileGeometry& geometry = variable.geometry;
  if (!grid.spherical || geometry.curvilinear || !geometry.crs.empty() || !other_component(request.key) ||
      variable.components != Components::grid || file.components != Components::automatic) {
    return {};
  }
  return fmt::format(
      "{} says that it follows a grid's axes, and these are east and north, so it is not turned. If it was "
      "regridded from a map projection, use the original file. Otherwise say `components: earth`",
      variable.name);
}

std::string check_mask(const GriddedInfo& variable, const FieldRequest& request) {
  if (request.use != FieldUse::bathymetry || variable.unclear_mask.empty()) {
    return {};
  }
  return fmt::format(
      "{} is not applied, since it does not say that 1 is sea. If it is, say so: {}", variable.unclear_mask,
      mending_command(
          "ncatted -a " + shell_word("standard_name," + variable.unclear_mask + ",o,c,sea_binary_mask"),
          variable.path));
}

std::string check_height_units(const GriddedInfo& variable, const FileField& file,
                               const FieldRequest& request) {
  const double axis_unit_m = factor_to_si(variable.geometry.x.units, FieldUnit::length).value_or(1);
  if (request.use != FieldUse::bathymetry || !variable.units.empty() || !file.units.empty() || file.scale ||
      std::abs(axis_unit_m - 0.3048) > 1e-3) {
    return {};
  }
  return "its map is in feet, and its heights may be too, but they are taken as metres. Say `units: ft` or "
         "`units: m`";
}

std::string check_lone_record(const GriddedInfo& variable, const FileField& file,
                              const FieldRequest& request) {
  if (variable.records > 1 || !variable.dated || !request.may_vary() || file.time != TimeChoice::follow) {
    return {};
  }
  return "it has one record, which is held for the whole run whatever its date. Say `time: first` if that is "
         "meant";
}

}  // namespace

void describe_doubts(const GriddedInfo& variable, std::size_t file_count, const FileField& file,
                     const FieldRequest& request, const Grid& grid, Reporter& reporter) {
  if (variable.units.empty() && file.units.empty() && request.unit != FieldUnit::none) {
    reporter.note(fmt::format("{} has no units, so they are taken as {}; `units:` sets others", variable.name,
                              si_unit_name(request.unit)));
  }
  if (variable.unwritten_records > 0) {
    reporter.note(fmt::format("its last {} records have no dates, and are left out as never written",
                              variable.unwritten_records));
  }
  for (const std::string& warning :
       {check_direction(variable, request), check_unturned(variable, file, request, grid),
        check_mask(variable, request), check_height_units(variable, file, request),
        file_count == 1 ? check_lone_record(variable, file, request) : ""}) {
    if (!warning.empty()) {
      reporter.warn(warning);
    }
  }
}

}  // namespace swsim
