#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/model/settings/settings.hpp"

namespace swsim {

inline constexpr double earth_radius_m = 6.371e6;
inline constexpr double earth_rotation_per_s = 7.292115e-5;
inline constexpr double radians_per_degree = 0.017453292519943295;

/// A value for each cell centre, the southernmost row first.
using Field = std::vector<double>;
/// Members with equal inputs share one Field. Null means zero everywhere.
using SharedField = std::shared_ptr<const Field>;

struct CellIndex {
  int i = 0;  ///< column, from the west
  int j = 0;  ///< row, from the south
  bool operator==(const CellIndex&) const = default;
};

/// Columns `west` up to `east` of rows `south` up to `north`, the ends left out.
struct CellBox {
  int west = 0;
  int east = 0;
  int south = 0;
  int north = 0;
  bool operator==(const CellBox&) const = default;
};

/// Rows from `first` on. They may begin below the grid's, and go on across a periodic side.
struct RowSpan {
  int first = 0;
  int count = 0;
  bool operator==(const RowSpan&) const = default;
};

/// The geometry of an Arakawa C-grid on a plane or a sphere. Coordinates are in the units of Position.
struct Grid {
  explicit Grid(const Settings& settings);

  /// The grid of the pixels of a box, with `n` of them along a cell's side.
  Grid refined(CellBox box, int n) const;

  std::size_t cell_count() const { return static_cast<std::size_t>(nx) * ny; }
  std::size_t index(int i, int j) const { return static_cast<std::size_t>(j) * nx + i; }
  /// Of a cell that may lie up to a grid's length beyond a side, as if all sides were periodic.
  std::size_t wrapped_index(int i, int j) const { return index((i + nx) % nx, (j + ny) % ny); }
  int wrapped_row(int j) const { return (j % ny + ny) % ny; }
  /// Of a field of the whole grid.
  Field rows_of(std::span<const double> field, RowSpan rows) const;
  /// The cell across a periodic side, or the nearest one inside any other.
  CellIndex nearest_cell(int i, int j) const {
    return {periodic_x ? (i + nx) % nx : std::clamp(i, 0, nx - 1),
            periodic_y ? (j + ny) % ny : std::clamp(j, 0, ny - 1)};
  }
  bool is_at_edge(CellIndex cell) const {
    return (!periodic_x && (cell.i == 0 || cell.i == nx - 1)) ||
           (!periodic_y && (cell.j == 0 || cell.j == ny - 1));
  }
  std::size_t index(CellIndex cell) const { return index(cell.i, cell.j); }
  CellIndex cell_at(std::size_t index) const {
    return {static_cast<int>(index % nx), static_cast<int>(index / nx)};
  }
  double x_centre(int i) const { return origin.x + (i + 0.5) * spacing.x; }
  double y_centre(int j) const { return origin.y + (j + 0.5) * spacing.y; }
  double x_face(int i) const { return origin.x + i * spacing.x; }
  double y_face(int j) const { return origin.y + j * spacing.y; }

  double dx_m(int j) const { return width_m(y_centre(j)); }
  double dx_south_m(int j) const { return width_m(y_face(j)); }
  double dy_m() const;
  double narrowest_m() const { return std::min({dx_m(0), dx_m(ny - 1), dy_m()}); }
  double area_m2(int j) const { return dx_m(j) * dy_m(); }
  /// For each unit of a Position's x and y, at this y.
  Position metres_per_unit(double y) const { return {width_m(y) / spacing.x, dy_m() / spacing.y}; }
  double coriolis_per_s(int j) const { return coriolis_at(y_centre(j)); }
  double coriolis_at(double y) const;

  /// For messages: "94.75°W 29.25°N" or "x = 35 km, y = 10 km".
  std::string describe(CellIndex cell) const;
  static std::string describe(Position place, bool spherical);

  bool spherical = false;
  int nx = 0;
  int ny = 0;
  Position origin;   ///< the south-west corner
  Position spacing;  ///< of cells
  bool periodic_x = false;
  bool periodic_y = false;
  Position extent;  ///< of the whole region, also in a refined part of it
  std::string crs;  ///< of a plane; empty if it has none

 private:
  double width_m(double y) const;

  double f0_per_s_ = 0;
  double beta_per_m_s_ = 0;
};

}  // namespace swsim
