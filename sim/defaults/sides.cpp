// Which sides of the grid meet the sea outside, and how.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/defaults/choice.hpp"
#include "sim/fields/derived/tide_atlas.hpp"
#include "sim/fields/field_request.hpp"

namespace swsim {
namespace {

/// In the order of `side_keys`.
std::vector<std::size_t> sea_cells_along(std::size_t side, const Grid& grid, const Bed& bed) {
  std::vector<std::size_t> cells;
  for (int n = 0; n < (side < 2 ? grid.ny : grid.nx); ++n) {
    const int across = side % 2 == 0 ? 0 : (side < 2 ? grid.nx : grid.ny) - 1;
    if (const std::size_t cell = side < 2 ? grid.index(across, n) : grid.index(n, across); bed.is_wet(cell)) {
      cells.push_back(cell);
    }
  }
  return cells;
}

/// What lies beyond is a small, closed cap, which a wall stands for better than a sea at rest does.
bool rings_a_pole(std::size_t side, const Grid& grid) {
  constexpr double polar_deg = 75;
  return grid.spherical && grid.periodic_x && std::abs(grid.y_face(side == 2 ? 0 : grid.ny)) >= polar_deg;
}

bool tide_has_currents(const TideSettings& tides) {
  return with_context("tides.atlas", [&] {
    const TideAtlas atlas(tides);
    return std::ranges::any_of(tides.constituents, [&](const std::string& name) {
      const auto given = tides.boundary.find(name);
      const auto has = [&](TidalQuantity current) {
        return given != tides.boundary.end() ? given->second.at(current).amplitude.has_value()
                                             : !tides.atlas.empty() && atlas.find(name, current) != nullptr;
      };
      return has(tidal_u) || has(tidal_v);
    });
  });
}

/// A file is looked at in each record. A formula is, in turn, at one of the cells and very many times.
bool changes_in_time(const FieldSource& source, const FieldOrigin& origin,
                     const std::vector<std::size_t>& cells, const Choice& choice) {
  constexpr double negligible_m = 1e-6;
  constexpr std::size_t looks = 100'000;
  const double duration_s = choice.settings.time.duration_s;
  const SharedField first_m = source.at(0);
  for (std::size_t look = 0; origin.formula && !cells.empty() && look < looks; ++look) {
    const CellIndex cell = choice.grid.cell_at(cells[look * 7919 % cells.size()]);
    const double time_s = duration_s * std::pow(static_cast<double>(look) / looks, 1.5);
    if (std::abs(origin.formula(cell, time_s) - origin.formula(cell, 0)) > negligible_m) {
      return true;
    }
  }
  return !cells.empty() && std::ranges::any_of(origin.record_times_s, [&](double time_s) {
    const SharedField later_m = source.at(std::clamp(time_s, 0.0, duration_s));
    return std::ranges::any_of(cells, [&](std::size_t cell) {
      return std::abs((*later_m)[cell] - (*first_m)[cell]) > negligible_m;
    });
  });
}

/// The sides along which the outside's height changes in time, while its current is not known. An open side
/// would let in only half of that.
std::array<bool, 4> sides_with_height_alone(const Choice& choice, const Bed& bed) {
  const Settings& settings = choice.settings;
  std::array<bool, 4> alone{};
  if (settings.tides && settings.tides->at_sides() && !tide_has_currents(*settings.tides)) {
    alone.fill(true);
    return alone;
  }
  if (!settings.fields[input::outside.eta1] || settings.fields[input::outside.u1] ||
      settings.fields[input::outside.v1]) {
    return alone;
  }
  const SharedSource height = choice.inputs.inputs_for(settings)->source(input::outside.eta1);
  const SharedOrigin origin = height->varies() ? height->origin() : nullptr;
  for (std::size_t side = 0; origin && side < alone.size(); ++side) {
    alone.at(side) = changes_in_time(*height, *origin, sea_cells_along(side, choice.grid, bed), choice);
  }
  return alone;
}

std::array<Side*, 4> sides_in(BoundarySettings& boundaries) {
  return {&boundaries.west, &boundaries.east, &boundaries.south, &boundaries.north};
}

bool sea_moves(const Settings& settings) {
  return has_storm(settings) || settings.tides || settings.earthquake ||
         settings.fields.any(FieldUse::outside);
}

/// Those that cut the sea, or with rain or rivers all, since the land goes on too.
void open_the_sides(Choice& choice, const Bed& bed) {
  const Grid& grid = choice.grid;
  BoundarySettings& boundaries = choice.settings.boundaries;
  const bool was_closed = !boundaries.any_open();
  const auto sides = sides_in(boundaries);
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (*sides.at(side) == Side::wall && !rings_a_pole(side, grid) &&
        (has_sources(choice.settings) || !sea_cells_along(side, grid, bed).empty())) {
      choice.choose(side_keys.at(side), *sides.at(side), Side::open);
    }
  }
  if (was_closed && boundaries.any_open()) {
    constexpr int narrowest_cells = 4;
    choice.choose(
        "boundaries.sponge_width", boundaries.sponge_width_cells,
        std::clamp(std::min(grid.nx, grid.ny) / 8, narrowest_cells, BoundarySettings{}.sponge_width_cells));
  }
}

}  // namespace

void choose_sides(Choice& choice, bool is_real_coast) {
  Settings& settings = choice.settings;
  BoundarySettings& boundaries = settings.boundaries;
  const BoundarySettings given = boundaries;
  const auto sides = sides_in(boundaries);
  const SharedBed bed = choice.inputs.bed_for(settings);

  if (is_real_coast && (sea_moves(settings) || has_sources(settings))) {
    open_the_sides(choice, *bed);
  }

  const auto alone =
      boundaries.any(Side::open) ? sides_with_height_alone(choice, *bed) : std::array<bool, 4>{};
  std::map<Side, std::vector<std::string_view>> changed;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const bool began_open = choice.earlier && choice.earlier->goes_on_as(settings) &&
                            choice.earlier->settings.boundaries.sides().at(side) == Side::open;
    if (*sides.at(side) == Side::open && alone.at(side) && !began_open) {
      *sides.at(side) = Side::level;
    }
    if (*sides.at(side) != given.sides().at(side) ||
        (*sides.at(side) == Side::periodic && choice.is_open(side_keys.at(side)))) {
      const std::string_view key = side_keys.at(side);
      changed[*sides.at(side)].push_back(key.substr(key.find('.') + 1));
    }
  }
  for (const auto& [kind, names] : changed) {
    choice.notes.push_back(fmt::format("{} {}",
                                       kind == Side::open    ? "open"
                                       : kind == Side::level ? "level"
                                                             : "periodic",
                                       fmt::join(names, "/")));
  }
}

}  // namespace swsim
