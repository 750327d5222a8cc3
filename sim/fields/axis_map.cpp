#include "sim/fields/axis_map.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

/// Positions that agree to this share of a cell are the same: many files hold them in single precision.
constexpr double same_place = 1e-3;

/// In proportion to the area between two positions.
double band_size(double from, double to, AxisKind kind) {
  const auto sine = [](double degrees) {
    return std::sin(std::clamp(degrees, -90.0, 90.0) * radians_per_degree);
  };
  return kind == AxisKind::latitude ? sine(to) - sine(from) : to - from;
}

}  // namespace

AxisMap::AxisMap(const SourceAxis& source, const TargetAxis& target) {
  const auto& points = source.points();
  for (int cell = 0; cell < target.cells; ++cell) {
    const double centre = target.centre(cell);
    const auto above = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, centre, {},
                                                &SourceAxis::Point::position);
    const auto below = above - 1;
    const double step = above->position - below->position;
    const bool within = centre > source.edges().front() && centre < source.edges().back();
    if (within && step < (1 - same_place) * target.spacing) {
      add_average(source, target, cell);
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

void AxisMap::add_average(const SourceAxis& source, const TargetAxis& target, int cell) {
  const auto& edges = source.edges();
  const double from = std::max(target.centre(cell) - target.spacing / 2, edges.front());
  const double to = std::min(target.centre(cell) + target.spacing / 2, edges.back());
  const double whole = band_size(from, to, target.kind);
  for (std::size_t n = std::ranges::upper_bound(edges, from) - edges.begin() - 1; edges[n] < to; ++n) {
    const double weight =
        band_size(std::max(from, edges[n]), std::min(to, edges[n + 1]), target.kind) / whole;
    if (weight > 1e-10) {  // a rounding error's worth would fetch a neighbour's gap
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
