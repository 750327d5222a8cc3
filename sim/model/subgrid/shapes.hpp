// What a survey keeps of the relief within a cell, and between two. Heights are above still water.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/model/records.hpp"

namespace swsim {

using ByTerrace = std::array<double, records::TERRACES>;

/// At the level z a cell holds the thickness max(wet z - ground) over its terraces, or none.
struct CellShape {
  static CellShape flat(double height_m) { return {{1, 1, 1}, {height_m, height_m, height_m}}; }

  double thickness_m(double level_m) const {
    return std::max(
        {wet[0] * level_m - ground_m[0], wet[1] * level_m - ground_m[1], level_m - ground_m[2], 0.0});
  }
  /// Under a thickness, which is a volume over the whole cell's area.
  double level_m(double held_m) const { return level_on(terrace_at(held_m), held_m); }
  double wet_share(double held_m) const { return wet.at(terrace_at(held_m)); }
  /// The thickness at rest, or else minus the height at which the cell begins to fill.
  double depth_m() const { return thickness_m(0) > 0 ? thickness_m(0) : -level_m(0); }

  ByTerrace wet{};  ///< the share of the cell that each terrace and those below it cover; the last is 1
  ByTerrace ground_m{};

 private:
  double level_on(std::size_t terrace, double held_m) const {
    return (held_m + ground_m.at(terrace)) / wet.at(terrace);
  }
  std::size_t terrace_at(double held_m) const {
    const std::size_t lower = level_on(1, held_m) < level_on(0, held_m) ? 1 : 0;
    return level_on(2, held_m) < level_on(lower, held_m) ? 2 : lower;
  }
};

/// As `Section` in kernels/base/values.cl.
struct FaceShape {
  bool is_plain() const { return room == 0; }
  /// Over the face's width.
  double area_m(double level_m) const {
    double sum_m = 0;
    for (std::size_t n = 0; n < sill_m.size(); ++n) {
      sum_m += width.at(n) * std::max(level_m - sill_m.at(n), 0.0);
    }
    return sum_m;
  }

  ByTerrace sill_m{};
  ByTerrace width{};
  double room = 0;
  double throat = 0;
};

}  // namespace swsim
