#include "sim/fields/subgrid/face_window.hpp"

#include <cmath>
#include <numeric>

namespace swsim {

void FaceWindow::move_to(const PixelPatch& patch, const Grid& grid, CellIndex cell, int direction,
                         CellIndex hub_before, CellIndex hub_after) {
  patch_ = &patch;
  const int n = n_ = patch.n;
  const auto turned = [direction](CellIndex at) { return direction == 0 ? at : CellIndex{at.j, at.i}; };
  const CellIndex cells = turned({grid.nx, grid.ny});
  const CellIndex own = turned(cell);
  const auto offset = [&](int pixel, int axis) {
    return axis == 0 ? patch.index(pixel, patch.box.south * n) : patch.index(0, pixel);
  };
  along_.clear();
  across_.clear();
  for (int pixel = (own.i - 2) * n; pixel < (own.i + 2) * n; ++pixel) {
    const int length = cells.i * n;
    const bool is_periodic = direction == 0 ? grid.periodic_x : grid.periodic_y;
    const int wrapped =
        direction == 0 ? (pixel + length) % length : pixel;  // a patch has the rows beyond a seam
    along_.push_back(offset(is_periodic ? wrapped : std::clamp(pixel, 0, length - 1), direction));
  }
  for (int pixel = (own.j - 1) * n; pixel < (own.j + 2) * n; ++pixel) {
    across_.push_back(offset(std::clamp(pixel, 0, cells.j * n - 1), 1 - direction));
  }
  start_ = {n + turned(hub_before).i, n + turned(hub_before).j};
  end_ = {2 * n + turned(hub_after).i, n + turned(hub_after).j};
  ground_m_.resize(index(3 * n, 0));
  level_m_.resize(ground_m_.size());
  load(n, 2 * n);
}

void FaceWindow::load(int first_row, int end_row) {
  for (int row = first_row; row < end_row; ++row) {
    const double* const line = &patch_->height_m[across_[row]];
    std::ranges::transform(along_, &ground_m_[index(row, 0)],
                           [line](std::size_t offset) { return line[offset]; });
  }
}

// Sweeps from two corners in turn until nothing changes. No level is followed above the cap.
void FaceWindow::flood(CellBox box, double cap_m) {
  for (int row = box.south; row < box.north; ++row) {
    std::fill_n(&level_m_[index(row, box.west)], box.east - box.west, cap_m);
  }
  level_m_[index(start_.j, start_.i)] = std::min(ground_m_[index(start_.j, start_.i)], cap_m);
  const auto sweep = [&](int heading) {
    bool has_changed = false;
    const int first_row = heading > 0 ? box.south : box.north - 1;
    for (int row = first_row; row >= box.south && row < box.north; row += heading) {
      const std::size_t first = index(row, heading > 0 ? box.west : box.east - 1);
      double* const level_m = &level_m_[first];
      const double* const ground_m = &ground_m_[first];
      const double* const behind_m = row == first_row ? level_m : level_m - heading * 4 * n_;
      double beside_m = cap_m;
      for (int n = 0; n != heading * (box.east - box.west); n += heading) {
        beside_m = std::min(level_m[n], std::max(std::min(beside_m, behind_m[n]), ground_m[n]));
        has_changed |= beside_m != level_m[n];
        level_m[n] = beside_m;
      }
    }
    return has_changed;
  };
  sweep(1);
  for (int heading = -1; sweep(heading);) {
    heading = -heading;
  }
}

double FaceWindow::direct_sill_m() {
  flood({n_, 3 * n_, n_, 2 * n_}, HUGE_VAL);
  return level_m_[index(end_.j, end_.i)];
}

double FaceWindow::level_on_face_m(int row) const {
  return std::max(
      {level_m_[index(row, 2 * n_ - 1)], level_m_[index(row, 2 * n_)], level_m_[index(end_.j, end_.i)]});
}

double FaceWindow::detour_sill_m(double direct_m) {
  double sill_m = HUGE_VAL;
  for (int row = n_; row < 2 * n_; ++row) {
    sill_m = std::min(sill_m, std::max(ground_m_[index(row, 2 * n_ - 1)], ground_m_[index(row, 2 * n_)]));
  }
  if (std::max({sill_m, ground_m_[index(start_.j, start_.i)], ground_m_[index(end_.j, end_.i)]}) >=
      direct_m) {
    return direct_m;  // no way can be lower than its ends, or than the face
  }
  load(0, 3 * n_);
  flood({0, 4 * n_, 0, 3 * n_}, direct_m);
  sill_m = direct_m;
  for (int row = n_; row < 2 * n_; ++row) {
    sill_m = std::min(sill_m, level_on_face_m(row));
  }
  return sill_m;
}

Passage FaceWindow::detour_passage() {
  load(0, 3 * n_);
  flood({0, 4 * n_, 0, 3 * n_}, HUGE_VAL);
  Field heights_m;
  for (int row = n_; row < 2 * n_; ++row) {
    heights_m.push_back(level_on_face_m(row));
  }
  std::ranges::sort(heights_m);
  return with_throat(std::move(heights_m));
}

// Each pixel is raised to the level at which both hubs reach it. The section's k-th height is then the
// highest k-th of any straight cut that parts the hubs.
Passage FaceWindow::direct_passage() {
  const int n = n_;
  const double sill_m = direct_sill_m();
  Field raised_m(&ground_m_[index(n, 0)], &ground_m_[index(2 * n, 0)]);
  Field ridges_m(raised_m.size());  // a slanting cut sees only what has lower ground on both sides
  for (int row = 0; row < n; ++row) {
    const double* const ground_m = &ground_m_[index(n + row, 0)];
    double* const feet_m = &ridges_m[index(row, 0)];
    std::inclusive_scan(ground_m, ground_m + 4 * n, feet_m, std::ranges::min);
    double lowest_ahead_m = HUGE_VAL;
    for (int column = 4 * n - 1; column >= 0; --column) {
      lowest_ahead_m = std::min(lowest_ahead_m, ground_m[column]);
      double& height_m = raised_m[index(row, column)];
      height_m =
          column >= n && column < 3 * n ? std::max(level_m_[index(n + row, column)], sill_m) : height_m;
      feet_m[column] =
          std::min(height_m, sill_m + ground_m[column] - std::max(feet_m[column], lowest_ahead_m));
    }
  }
  Field heights_m(n, -HUGE_VAL);
  for (const double slant : {0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0}) {
    raise_to_cuts(slant == 0 ? raised_m : ridges_m, slant, heights_m);
  }
  return with_throat(std::move(heights_m));
}

// `slant` is in pixels along the flow for each one across. A steep cut takes the lower of two pixels in a
// row, so that no path slips through it.
void FaceWindow::raise_to_cuts(const Field& strip_m, double slant, Field& heights_m) {
  const int n = n_;
  const int thickness = std::abs(slant) > 1 ? 1 : 0;
  std::array<int, 64> shift{};
  for (int row = 0; row < n; ++row) {
    shift.at(row) = static_cast<int>(std::floor(slant * (row - (n - 1) / 2.0) + 0.5 - thickness / 2.0));
  }
  cut_m_.resize(n);
  const int last = std::min(end_.i - shift.at(end_.j - n), 3 * n + n / 2 - 1);
  for (int middle = std::max(start_.i - shift.at(start_.j - n) - thickness, n / 2); middle <= last;
       ++middle) {
    double highest_m = -HUGE_VAL;
    for (int row = 0; row < n; ++row) {
      const auto at = [&](int column) { return strip_m[index(row, std::clamp(column, 0, 4 * n - 1))]; };
      cut_m_[row] = std::min(at(middle + shift[row]), at(middle + shift[row] + thickness));
      highest_m = std::max(highest_m, cut_m_[row]);
    }
    if (highest_m > heights_m.front()) {
      std::ranges::sort(cut_m_);
      std::ranges::transform(heights_m, cut_m_, heights_m.begin(), std::ranges::max);
    }
  }
}

Passage FaceWindow::with_throat(Field heights_m) const {
  const int n = n_;
  const double top_m = std::max(heights_m.front(), 0.0) + 1;
  double narrowest_m = 0;
  for (const double height_m : heights_m) {
    narrowest_m += std::max(top_m - height_m, 0.0);
  }
  const int first = std::min(start_.i, n + n / 2);
  const int last = std::max(end_.i, 2 * n + (n - 1) / 2);
  double sum = 0;
  for (int column = first; column <= last; ++column) {
    double area_m = 0;
    for (int row = n; row < 2 * n; ++row) {
      area_m += std::max(top_m - ground_m_[index(row, column)], 0.0);
    }
    const double share = narrowest_m / std::max(area_m, narrowest_m);
    sum += share * share * share;
  }
  return {std::move(heights_m), sum / (last - first + 1)};
}

}  // namespace swsim
