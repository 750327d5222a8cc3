#include "sim/model/drifter_releases.hpp"

#include <cmath>
#include <numeric>

#include "sim/core/errors.hpp"
#include "sim/model/flooding.hpp"
#include "sim/model/layers.hpp"
#include "sim/model/places.hpp"

namespace swsim {
namespace {

NearestWetCell nearest_with_layer(Position place, const DrifterRelease& release, const Member& member,
                                  const Grid& grid) {
  const SharedBed bed = member.inputs->bed();
  if (release.layer == 1) {
    return nearest_wet_cell(place, grid, *bed);
  }
  Bed of_lower_layer{{}, bed->wet};
  for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
    of_lower_layer.wet[cell] = rest_thickness_m(bed->rest_depth_m(cell), member.settings.layers)[1] > 0;
  }
  return nearest_wet_cell(place, grid, of_lower_layer);
}

}  // namespace

std::size_t drifter_count(const std::vector<DrifterRelease>& releases) {
  return std::transform_reduce(releases.begin(), releases.end(), std::size_t{0}, std::plus<>(),
                               [](const DrifterRelease& release) { return release.count; });
}

ReleaseSteps::ReleaseSteps(const DrifterRelease& release, double step_s, const AddedOutput& added)
    : added_at(step_added(added, key_of(release))),
      start(std::max(first_step_at(release.start_s, step_s), added_at)),
      duration(std::min<Step>(first_step_at(release.duration_s, step_s),
                              1e11)),  // times an index, it must fit a Step
      count(release.count) {}

Position release_place(const DrifterRelease& release, const Member& member, const Grid& grid) {
  const Position place = place_in_cells(release.position, grid, key_of(release) + ".at");
  if (land_floods(member.settings)) {
    return place;
  }
  const auto [cell, distance_m] = nearest_with_layer(place, release, member, grid);
  if (std::isinf(distance_m)) {
    throw InputError("{}.layer: the sea is nowhere deep enough for a lower layer. Use layer 1",
                     key_of(release));
  }
  return distance_m == 0 ? place : Position{cell.i + 0.5, cell.j + 0.5};
}

void check_releases(const Member& member, const Grid& grid, Reporter& reporter) {
  const Settings& settings = member.settings;
  for (const auto& release : settings.drifters) {
    const auto key = key_of(release);
    const CellIndex cell = cell_under(release_place(release, member, grid), grid);
    if (nearest_with_layer(place_in_cells(release.position, grid, key), release, member, grid).distance_m >
        0) {
      reporter.warn(fmt::format("{} lies {}, {}", key,
                                release.layer == 1 ? "on land" : "where there is no lower layer",
                                land_floods(settings) ? "so drifters there are stranded until the water comes"
                                                      : "and was moved to " + grid.describe(cell)));
    }
    if (release.start_s > settings.time.duration_s) {
      reporter.warn(key + " starts after the end of the run, and so does nothing until the run is extended");
    }
  }
}

}  // namespace swsim
