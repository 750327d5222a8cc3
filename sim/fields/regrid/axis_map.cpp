#include "sim/fields/regrid/axis_map.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

/// Positions this close, as a fraction of a cell, count as one, since many files hold them in single
/// precision.
constexpr double same_place = 1e-3;

/// In proportion to the area between two positions.
double band_size(double from, double to, AxisKind kind) {
  const auto sine = [](double degrees) {
    return std::sin(std::clamp(degrees, -90.0, 90.0) * radians_per_degree);
  };
  return kind == AxisKind::latitude ? sine(to) - sine(from) : to - from;
}

}  // namespace

AxisMap::AxisMap(const SourceAxis& source, const TargetAxis& target, Cover cover) {
  const auto& points = source.points();
  for (int cell = 0; cell < target.cells; ++cell) {
    const double centre = target.centre(cell);
    const auto above = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, centre, {},
                                                &SourceAxis::Point::position);
    const auto below = above - 1;
    const double step = above->position - below->position;
    const bool within = centre > source.edges().front() && centre < source.edges().back();
    reached_.push_back(source.reaches(centre, same_place * target.spacing));
    if ((within || cover == Cover::part) && step < (1 - same_place) * target.spacing) {
      add_average(source, target, cell, cover);
    } else if (cover == Cover::part && !reached_.back()) {
      continue;
    } else if (source.is_hole(below - points.begin()) && reached_.back()) {
      shares_.push_back({(centre - below->position < step / 2 ? below : above)->index, cell, 1});
    } else if (centre - below->position < same_place * target.spacing) {
      shares_.push_back({below->index, cell, 1});
    } else if (above->position - centre < same_place * target.spacing) {
      shares_.push_back({above->index, cell, 1});
    } else {
      shares_.push_back({below->index, cell, (above->position - centre) / step});
      shares_.push_back({above->index, cell, (centre - below->position) / step});
    }
  }
  std::ranges::stable_sort(shares_, {}, &Share::index);
}

void AxisMap::add_average(const SourceAxis& source, const TargetAxis& target, int cell, Cover cover) {
  const auto& edges = source.edges();
  const double low = target.centre(cell) - target.spacing / 2;
  const double high = target.centre(cell) + target.spacing / 2;
  const double from = std::max(low, edges.front());
  const double to = std::min(high, edges.back());
  if (from >= to) {
    return;
  }
  const double whole =
      cover == Cover::part ? band_size(low, high, target.kind) : band_size(from, to, target.kind);
  for (std::size_t n = std::ranges::upper_bound(edges, from) - edges.begin() - 1; edges[n] < to; ++n) {
    const double weight =
        band_size(std::max(from, edges[n]), std::min(to, edges[n + 1]), target.kind) / whole;
    if (weight > 1e-10) {  // an overlap that is only rounding must not bring in a neighbour's gap
      shares_.push_back({source.points()[n].index, cell, weight});
    }
  }
}

std::span<const AxisMap::Share> AxisMap::shares_in(IndexRange range) const {
  return {std::ranges::lower_bound(shares_, range.start, {}, &Share::index),
          std::ranges::lower_bound(shares_, range.start + range.count, {}, &Share::index)};
}

std::vector<IndexRange> AxisMap::runs(std::size_t block) const {
  std::vector<IndexRange> found;
  for (const Share& share : shares_) {
    const bool continues = !found.empty() && share.index <= found.back().start + found.back().count &&
                           share.index / block == found.back().start / block;
    if (continues) {
      found.back().count = share.index + 1 - found.back().start;
    } else {
      found.push_back({share.index, 1});
    }
  }
  return found;
}

}  // namespace swsim
