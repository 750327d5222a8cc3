#include "sim/fields/derived/boundary_tides.hpp"

#include <algorithm>
#include <cmath>

#include "sim/fields/derived/harmonic_reader.hpp"
#include "sim/fields/records/file_units.hpp"
#include "sim/model/layers.hpp"
#include "sim/model/sponge.hpp"

namespace swsim {
namespace {

/// Gives the constants of one member, wherever its config says that they are.
struct TidalConstants {
  ComplexField of(const std::string& constituent, TidalQuantity quantity) {
    FieldRequest request{.key = "tides.atlas",
                         .use = FieldUse::initial,
                         .unit = quantity == tidal_height ? FieldUnit::length : FieldUnit::speed,
                         .needed = outside_zones(settings.boundaries, grid),
                         .start = settings.time.start};
    const TideSettings& tides = settings.tides.value();
    if (const auto given = tides.boundary.find(constituent); given != tides.boundary.end()) {
      request.key =
          fmt::format("tides.boundary.{}.{}amplitude", constituent, tidal_key_prefixes.at(quantity));
      const auto& [amplitude, phase] = given->second.at(quantity);
      return amplitude && phase ? by_hand(*amplitude, *phase, request) : rest();
    }
    return with_context(request.key, [&] {
      const HarmonicFiles* const files = tides.atlas.empty() ? nullptr : atlas.find(constituent, quantity);
      return files != nullptr ? read_harmonic(*files, request, grid, *bed, reporter) : rest();
    });
  }

  ComplexField rest() const { return {Field(grid.cell_count()), Field(grid.cell_count())}; }

  ComplexField by_hand(const FieldSpec& amplitude, const FieldSpec& phase, FieldRequest request) {
    if (const auto* const phase_file = std::get_if<FileField>(&phase.source)) {
      const HarmonicFiles files{std::get<FileField>(amplitude.source), *phase_file, true,
                                std::string(si_unit_name(request.unit))};
      return with_context(request.key, [&] { return read_harmonic(files, request, grid, *bed, reporter); });
    }
    if (amplitude.smooth || phase.smooth) {  // it draws on cells farther in
      request.needed = {{0, grid.nx, 0, grid.ny}};
    }
    const SharedField sizes = fields.field(amplitude, request, settings, bed)->at(0);
    request.key.replace(request.key.rfind("amplitude"), std::string::npos, "phase");
    request.unit = FieldUnit::none;
    const SharedField lags_deg = fields.field(phase, request, settings, bed)->at(0);
    ComplexField constants = rest();
    for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
      constants[0][cell] = (*sizes)[cell] * std::cos((*lags_deg)[cell] * radians_per_degree);
      constants[1][cell] = -(*sizes)[cell] * std::sin((*lags_deg)[cell] * radians_per_degree);
    }
    return constants;
  }

  const Settings& settings;
  const Grid& grid;
  const SharedBed& bed;
  SourceCache& fields;
  Reporter& reporter;
  TideAtlas atlas = with_context("tides.atlas", [&] { return TideAtlas(settings.tides.value()); });
};

void warn_if_impossible(const ComplexField& height_m, const std::string& constituent,
                        const std::vector<CellIndex>& cells, const Grid& grid, Reporter& reporter) {
  constexpr double greatest_m = 8;  // M2 reaches 6 m in the Bay of Fundy
  for (const CellIndex cell : cells) {
    const std::size_t n = grid.index(cell.i, cell.j);
    if (const double amplitude_m = std::hypot(height_m[0][n], height_m[1][n]); amplitude_m > greatest_m) {
      reporter.warn(
          fmt::format("tides: {} has an amplitude of {:.3g} m at {}, which is more than in any sea. Check "
                      "its units, and how the atlas marks land",
                      constituent, amplitude_m, grid.describe(cell)));
      return;
    }
  }
}

/// A tide stretches the whole column evenly, so the interface moves by the lower layer's share.
Field interface_heights_m(Field surface_m, const std::vector<CellIndex>& cells, const Settings& settings,
                          const Grid& grid, const Bed& bed) {
  for (std::size_t n = 0; n < cells.size(); ++n) {
    const auto [upper_m, lower_m] =
        rest_thickness_m(bed.rest_depth_m(grid.index(cells[n].i, cells[n].j)), settings.layers);
    surface_m[n] *= lower_m > 0 ? lower_m / (upper_m + lower_m) : 0;
  }
  return surface_m;
}

}  // namespace

SharedTide BoundaryTides::tide_for(const Settings& settings, const SharedBed& bed) {
  if (!settings.tides || !settings.tides->at_sides()) {
    return nullptr;
  }
  TideSettings tides = *settings.tides;
  tides.self_attraction = 0;  // members that differ in it alone still share
  return made_.get({tides, tides.boundary.empty() ? Parameters{} : settings.parameters, settings.layers, bed},
                   [&] { return std::make_shared<const BoundaryTide>(make(settings, bed)); });
}

BoundaryTide BoundaryTides::make(const Settings& settings, const SharedBed& bed) {
  TidalConstants constants{settings, grid_, bed, fields_, reporter_};
  const auto cells = zone_cells(settings.boundaries, grid_);
  const auto is_still = [](const Field& values) {
    return std::ranges::count(values, 0.0) == std::ssize(values);
  };
  BoundaryTide tide;
  for (const std::string& constituent : settings.tides.value().constituents) {
    const ComplexField height = constants.of(constituent, tidal_height);
    warn_if_impossible(height, constituent, cells, grid_, reporter_);
    const ComplexField eastward = constants.of(constituent, tidal_u);
    const ComplexField northward = constants.of(constituent, tidal_v);
    for (std::size_t part = 0; part < height.size(); ++part) {
      Flow<Field>& flow = tide.parts.emplace_back();
      flow.eta1 = zone_values(height.at(part), grid_, cells);
      flow.eta2 = interface_heights_m(flow.eta1, cells, settings, grid_, *bed);
      flow.u2 = flow.u1 = zone_values(eastward.at(part), grid_, cells, {1, 0});
      flow.v2 = flow.v1 = zone_values(northward.at(part), grid_, cells, {0, 1});
      tide.has_currents = tide.has_currents || !is_still(flow.u1) || !is_still(flow.v1);
    }
  }
  return tide;
}

}  // namespace swsim
