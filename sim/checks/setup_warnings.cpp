// Each check gives its warning, or an empty string.
#include "sim/checks/setup_warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/fields/formula_source.hpp"
#include "sim/model/layers.hpp"
#include "sim/model/tracer_fields.hpp"

namespace swsim {
namespace {

constexpr double deepest_trench_km = 11;

std::string length_text(double metres) { return format_quantity(metres, Dimension::length); }

std::string check_deformation_radius(const Grid& grid, const OceanSurvey& survey) {
  const double cell_m = std::max(grid.dx_m(survey.middle_row), grid.dy_m());
  if (!survey.deformation_radius_m || *survey.deformation_radius_m >= 2 * cell_m) {
    return {};
  }
  return fmt::format(
      "the deformation radius, {}, is under two cells of {}, so eddies and coastal waves on the "
      "interface are not resolved. Refine the grid if they matter",
      length_text(*survey.deformation_radius_m), length_text(cell_m));
}

std::string check_boundary_layer(const Member& member, const Grid& grid, const OceanSurvey& survey) {
  constexpr double gyre_time_s = 30 * 86400;
  const Settings& settings = member.settings;
  const InputSpecs& given = settings.fields;
  // A run with a real bed's drag is seldom after a gyre, unless it is long.
  const bool has_rough_bed =
      given.constant(input::manning) != 0 || given.constant(input::quadratic_drag) != 0;
  const bool lasting_wind =
      (given[input::tau_x] || given[input::tau_y] || given[input::wind_u] || given[input::wind_v]) &&
      ((!member.inputs->varies(FieldUse::forcing) && !has_rough_bed) ||
       settings.time.duration_s > gyre_time_s);
  const bool has_coast = !grid.periodic_x || survey.wet_cells < grid.cell_count();
  const double beta = survey.beta_per_m_s;
  const double cell_m = grid.dx_m(survey.middle_row);
  if (!lasting_wind || !has_coast || beta == 0 || settings.physics.smagorinsky > 0) {
    return {};
  }
  const double munk_m = std::cbrt(settings.physics.viscosity_m2_s / beta);
  const SharedField drag_map = member.inputs->field("physics.linear_drag");
  const double drag_m_s =
      drag_map ? std::ranges::max(*drag_map) : given.constant("physics.linear_drag").value();
  const double stommel_m = drag_m_s / (beta * survey.max_depth_m);
  if (std::max(munk_m, stommel_m) >= cell_m) {
    return {};
  }
  return fmt::format(
      "the western boundary layer ({}) is thinner than a cell of {}, so a gyre will be noisy. Refine the "
      "grid, or raise physics.viscosity to {:.2g} m2/s",
      munk_m + stommel_m > 0 ? fmt::format("Munk {}, Stommel {}", length_text(munk_m), length_text(stommel_m))
                             : "with no viscosity or linear drag",
      length_text(cell_m), 1.1 * beta * std::pow(cell_m, 3));
}

std::string check_depth_units(const Grid& grid, const OceanSurvey& survey) {
  const bool all_deepened = survey.deepened_cells == survey.wet_cells;
  const bool sea_sized = std::min(grid.nx * grid.dx_m(survey.middle_row), grid.ny * grid.dy_m()) >= 100e3;
  if (survey.wet_cells == 0 || (!all_deepened && (survey.max_depth_m > deepest_trench_km || !sea_sized))) {
    return {};
  }
  return fmt::format(
      "bathymetry: no water is deeper than {}, so the depths look like kilometres. Give metres, or "
      "`units: km` for a file",
      length_text(survey.max_depth_m));
}

std::string check_greatest_depth(const OceanSurvey& survey) {
  if (survey.max_depth_m <= 1e3 * deepest_trench_km) {
    return {};
  }
  return fmt::format(
      "bathymetry: the water is up to {} deep, more than in any ocean. Check the units, and whether a file "
      "marks land with a large number that it does not declare as _FillValue",
      length_text(survey.max_depth_m));
}

/// With fixed coasts, the interface cannot be everywhere that a config may put it.
std::string check_initial_interface(const Member& member, const Grid& grid) {
  const LayerSettings& layers = member.settings.layers;
  if (layers.count() == 1) {
    const auto given = [&](const InputInfo& input) {
      return input.layer == 1 && !(layers.reduced_gravity && input.unit == FieldUnit::length) &&
             member.settings.fields.constant(input.key) != 0;
    };
    const auto input = std::ranges::find_if(input_table(), given);
    return input == input_table().end()
               ? ""
               : fmt::format("{} has no effect, since {}", input->key,
                             layers.reduced_gravity ? "the lower layer is at rest"
                                                    : "a config with no `layers` has one layer");
  }
  const auto initial = member.inputs->flow(input::initial);
  if (member.settings.physics.wet_dry || (!initial.eta1 && !initial.eta2)) {
    return {};
  }
  const SharedBed bed = member.inputs->bed();
  std::vector<std::size_t> clamped;
  std::vector<std::size_t> dropped;
  for (std::size_t n = 0; n < grid.cell_count(); ++n) {
    const auto [upper_m, lower_m] = rest_thickness_m(bed->rest_depth_m(n), layers);
    const double eta1 = initial.eta1 ? (*initial.eta1)[n] : 0;
    const double eta2 = initial.eta2 ? (*initial.eta2)[n] : 0;
    if (lower_m > 0 && std::min(upper_m + eta1 - eta2, lower_m + eta2) < layers.min_thickness_m) {
      clamped.push_back(n);
    } else if (bed->is_wet(n) && lower_m == 0 && eta2 > 0 &&
               thickness_m(upper_m, eta1, eta2, layers)[1] > 2 * layers.min_thickness_m) {
      dropped.push_back(n);
    }
  }
  const auto where = [&](const auto& cells) {
    return fmt::format("in {} cells, first at {}", cells.size(), grid.describe(grid.cell_at(cells.front())));
  };
  std::vector<std::string> faults;
  if (!clamped.empty()) {
    faults.push_back(
        fmt::format("leaves a layer under layers.min_thickness {}. It is clamped there, which can drive a "
                    "spurious current",
                    where(clamped)));
  }
  if (!dropped.empty()) {
    faults.push_back(fmt::format(
        "puts dense water on a shelf that has no lower layer, {}. That water is dropped", where(dropped)));
  }
  return faults.empty()
             ? ""
             : fmt::format(
                   "initial.eta2 {}. Set `physics.wet_dry: true`, so that a layer can vanish and spread",
                   fmt::join(faults, ". It also "));
}

/// A relief made for fixed coasts often has 0 for all land, which then floods without limit.
std::string check_flat_land(const Member& member) {
  const Settings& settings = member.settings;
  const Field& depth_m = member.inputs->bed()->depth_m;
  const auto& relief = settings.bathymetry.depth ? settings.bathymetry.depth : settings.bathymetry.elevation;
  if (!settings.physics.wet_dry || settings.bathymetry.subgrid > 1 || !relief ||
      !std::holds_alternative<FileField>(relief->source) ||
      std::ranges::min(depth_m) != settings.bathymetry.sea_level_m) {
    return {};
  }
  return "bathymetry: no land rises above 0, so with wet_dry the slightest rise of the sea floods all of it. "
         "Use a relief that has the heights of the land";
}

std::string check_dry_thickness(const Settings& settings, const OceanSurvey& survey) {
  const double dry_m = settings.physics.dry_thickness_m;
  if (!settings.physics.wet_dry || survey.wet_cells == 0 || has_sources(settings) ||
      dry_m < survey.max_depth_m / 100) {
    return {};
  }
  return fmt::format(
      "physics.dry_thickness is {}, and the water is only {} deep, so much of the shore will not move. Lower "
      "it to about a ten-thousandth of the depth",
      length_text(dry_m), length_text(survey.max_depth_m));
}

std::string check_sponges(const BoundarySettings& sides, const Grid& grid, const OceanSurvey& survey) {
  const auto share = [&](Side low, Side high, int cells) {
    return (static_cast<double>(low == Side::open) + static_cast<double>(high == Side::open)) *
           sides.sponge_width_cells / cells;
  };
  const double filled =
      std::max(share(sides.west, sides.east, grid.nx), share(sides.south, sides.north, grid.ny));
  if (filled < 0.75 || survey.wet_cells == 0) {  // no zone lies on land
    return {};
  }
  return fmt::format(
      "the sponge zones fill {:.0f}% of the domain's width, and hold it close to boundaries.outside. "
      "Lower boundaries.sponge_width, best to no less than 8, or enlarge the grid",
      100 * std::min(filled, 1.0));
}

std::string check_density(const LayerSettings& layers) {
  constexpr double lightest_water_kg_m3 = 500;
  if (layers.density_kg_m3[0] >= lightest_water_kg_m3) {
    return {};
  }
  return fmt::format(
      "layers.density: {:g} kg/m3 is far lighter than water. Give whole densities such as 1025, not sigma or "
      "g/cm3",
      layers.density_kg_m3[0]);
}

std::string check_manning(const Settings& settings) {
  const double n = settings.fields.constant("physics.manning").value_or(0);
  return n < 1 ? ""
               : fmt::format(
                     "physics.manning: {:g} is far rougher than a forest. If it is Strickler's coefficient, "
                     "give its inverse",
                     n);
}

std::string check_slip(const Settings& settings) {
  if (settings.boundaries.coast != Coast::no_slip || settings.physics.viscosity_m2_s > 0 ||
      settings.physics.smagorinsky > 0) {
    return {};
  }
  return "boundaries.coast: no-slip acts through viscosity, and has no effect while physics.viscosity is 0";
}

/// A misspelt name in --set makes a new parameter, and leaves the intended one as it was.
std::string check_parameters(const Settings& settings, const Grid& grid) {
  Parameters unused = settings.parameters;
  const auto strike_used = [&](const OptionalField& spec) {
    if (const auto* formula = spec ? std::get_if<FormulaField>(&spec->source) : nullptr) {
      for (const auto& used : parameters_used(*formula, {}, grid, settings.parameters)) {
        unused.erase(used.first);
      }
    }
  };
  strike_used(settings.bathymetry.depth);
  strike_used(settings.bathymetry.elevation);
  std::ranges::for_each(settings.bathymetry.overlays, strike_used);
  for (const InputInfo& input : input_table()) {
    strike_used(settings.fields[input.key]);
  }
  for (const TracerField& field : tracer_fields(settings)) {
    strike_used(*field.spec);
  }
  for (const River& river : settings.rivers) {
    if (const auto* const formula = std::get_if<FormulaField>(&river.discharge)) {
      strike_used(FieldSpec{*formula, {}});
    }
  }
  const TideSettings tides = settings.tides.value_or(TideSettings{});
  for (const auto& constituent : tides.boundary) {
    for (const HarmonicSpec& spec : constituent.second) {
      strike_used(spec.amplitude);
      strike_used(spec.phase);
    }
  }
  std::vector<std::string> names;
  for (const auto& parameter : unused) {
    names.push_back(parameter.first);
  }
  return names.empty()
             ? ""
             : fmt::format("parameters: no formula uses {}. Check the spelling", fmt::join(names, ", "));
}

std::string check_station_file(const StationFile& file) {
  return file.left_out.empty()
             ? ""
             : fmt::format(
                   "output.stations: {} of those in {} are not on the grid and are left out, such as {}",
                   file.left_out.size(), file.path.filename().string(), file.left_out.front());
}

}  // namespace

std::vector<std::string> setup_warnings(const Member& member, const Grid& grid, const OceanSurvey& survey) {
  const Settings& settings = member.settings;
  std::vector warnings{check_depth_units(grid, survey),
                       check_greatest_depth(survey),
                       check_density(settings.layers),
                       check_deformation_radius(grid, survey),
                       check_boundary_layer(member, grid, survey),
                       check_manning(settings),
                       check_slip(settings),
                       check_initial_interface(member, grid),
                       check_flat_land(member),
                       check_dry_thickness(settings, survey),
                       check_sponges(settings.boundaries, grid, survey),
                       check_station_file(settings.output.station_file),
                       check_parameters(settings, grid)};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
