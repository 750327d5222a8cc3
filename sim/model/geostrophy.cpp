#include "sim/model/geostrophy.hpp"

#include "sim/model/layers.hpp"
#include "sim/model/tides.hpp"

namespace swsim {
namespace {

/// One layer's pressure over density, where the layer exists.
struct LayerPressure {
  std::optional<double> at(int i, int j) const {
    i = grid.periodic_x ? (i + grid.nx) % grid.nx : i;
    j = grid.periodic_y ? (j + grid.ny) % grid.ny : j;
    if (i < 0 || i >= grid.nx || j < 0 || j >= grid.ny) {
      return std::nullopt;
    }
    const std::size_t cell = grid.index(i, j);
    const double surface_m = flow.eta1 ? (*flow.eta1)[cell] : 0;
    double interface_m = flow.eta2 && layer == 1 ? (*flow.eta2)[cell] : 0;
    if (settings.physics.wet_dry) {
      if (thickness_m(bed.depth_m[cell], surface_m, flow.eta2 ? (*flow.eta2)[cell] : 0, settings.layers)
              .at(layer) <= settings.physics.dry_thickness_m) {
        return std::nullopt;
      }
      interface_m = std::min(interface_m, settings.layers.upper_thickness_m + surface_m);  // at an outcrop
    } else if (rest_thickness_m(bed.rest_depth_m(cell), settings.layers).at(layer) <= 0) {
      return std::nullopt;
    }
    const auto& density = settings.layers.density_kg_m3;
    const double surface_share = density[0] / density.at(layer);
    return surface_gravity_m_s2(settings) * surface_share * surface_m +
           settings.physics.gravity_m_s2 * (1 - surface_share) * interface_m;
  }

  /// For each cell along (di, dj): centred, or one-sided at a coast.
  double rise(int i, int j, int di, int dj) const {
    const double own = at(i, j).value();
    const auto before = at(i - di, j - dj);
    const auto after = at(i + di, j + dj);
    return (after.value_or(own) - before.value_or(own)) / (before && after ? 2 : 1);
  }

  const Flow<SharedField>& flow;
  const Settings& settings;
  const Grid& grid;
  const Bed& bed;
  int layer;
};

void add_balanced(const LayerPressure& pressure, SharedField& u, SharedField& v) {
  const Grid& grid = pressure.grid;
  Field eastward = u ? *u : Field(grid.cell_count());
  Field northward = v ? *v : Field(grid.cell_count());
  for (int j = 0; j < grid.ny; ++j) {
    const double f_dx = grid.coriolis_per_s(j) * grid.dx_m(j);
    const double f_dy = grid.coriolis_per_s(j) * grid.dy_m();
    for (int i = 0; i < grid.nx; ++i) {
      if (pressure.at(i, j)) {
        eastward[grid.index(i, j)] -= pressure.rise(i, j, 0, 1) / f_dy;
        northward[grid.index(i, j)] += pressure.rise(i, j, 1, 0) / f_dx;
      }
    }
  }
  u = std::make_shared<const Field>(std::move(eastward));
  v = std::make_shared<const Field>(std::move(northward));
}

}  // namespace

Flow<SharedField> with_geostrophic_velocities(Flow<SharedField> flow, const Settings& settings,
                                              const Grid& grid, const Bed& bed) {
  add_balanced({flow, settings, grid, bed, 0}, flow.u1, flow.v1);
  add_balanced({flow, settings, grid, bed, 1}, flow.u2, flow.v2);
  return flow;
}

}  // namespace swsim
