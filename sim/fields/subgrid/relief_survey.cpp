#include "sim/fields/subgrid/relief_survey.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_sort.h>

#include <numeric>
#include <set>
#include <utility>

#include "sim/fields/subgrid/face_window.hpp"
#include "sim/fields/subgrid/levees.hpp"
#include "sim/fields/subgrid/terraces.hpp"

namespace swsim {
namespace {

/// Relief makes no odds to a cell whose every pixel lies beyond the shelf, and flat cells step faster.
constexpr double shelf_edge_m = 200;
/// The height of a wall's section.
constexpr double wall_height_m = 1e5;
/// A face's window reaches this many cells each way.
constexpr int window_cells = 2;

class Surveyor {
 public:
  Surveyor(const SurveyRequest& request, const PixelReader& pixels, std::vector<Levee> levees,
           const Grid& grid)
      : request_(request), grid_(grid), found_{{grid, request.precision}, Field(grid.cell_count()), {}, {}} {
    found_.subgrid.pixels = pixels;
    found_.subgrid.levees = std::move(levees);
    found_.open.fill(std::vector<bool>(grid.cell_count()));
  }

  SurveyedRelief survey() && {
    for_each_band(&Surveyor::find_hubs_and_sills);
    choose_detours();
    levees_ = levees_on_faces(found_.subgrid.levees, grid_, [this](CellIndex cell) {
      return Position{(hub(cell).i + 0.5) / request_.pixels, (hub(cell).j + 0.5) / request_.pixels};
    });
    for_each_band(&Surveyor::fit_shapes);
    finish();
    return std::move(found_);
  }

 private:
  struct Summary {
    std::uint8_t hub_column = 0;
    std::uint8_t hub_row = 0;
    bool is_flat = true;
  };
  /// The level at which a way joins two cells, and its number: by detour or not, then direction, then cell.
  using Join = std::pair<double, std::size_t>;

  CellIndex wrapped(CellIndex cell) const { return grid_.cell_at(grid_.wrapped_index(cell.i, cell.j)); }
  CellIndex behind(CellIndex cell, int direction) const {
    return wrapped({cell.i - 1 + direction, cell.j - direction});
  }
  const Summary& summary(CellIndex cell) const { return cells_[grid_.index(wrapped(cell))]; }
  CellIndex hub(CellIndex cell) const { return {summary(cell).hub_column, summary(cell).hub_row}; }
  std::size_t face_number(CellIndex cell, int direction) const {
    return direction * grid_.cell_count() + grid_.index(wrapped(cell));
  }
  bool is_wall(CellIndex cell, int direction) const {
    return direction == 0 ? !grid_.periodic_x && wrapped(cell).i == 0
                          : !grid_.periodic_y && wrapped(cell).j == 0;
  }
  bool is_level(CellIndex cell, int direction) const {
    return summary(cell).is_flat && summary(behind(cell, direction)).is_flat;
  }
  /// Of a face between two flat cells.
  double step_height_m(CellIndex cell, int direction) const {
    return -std::min(found_.depth_m[grid_.index(wrapped(cell))],
                     found_.depth_m[grid_.index(behind(cell, direction))]);
  }

  template <typename Visit>
  void in_parallel(int south, int north, const Visit& visit) {
    tbb::parallel_for(0, (north - south) * grid_.nx, [&](int n) {
      visit(CellIndex{n % grid_.nx, south + n / grid_.nx}, n);
    });
  }

  void for_each_band(void (Surveyor::*work)(int south, int north)) {
    const int rows = rows_in_a_band(grid_, request_.pixels);
    for (int south = 0; south < grid_.ny; south += rows) {
      const int north = std::min(south + rows, grid_.ny);
      read_band(south - window_cells, north + window_cells);
      (this->*work)(south, north);
    }
  }

  void read_band(int south, int north) {
    const CellBox box{0, grid_.nx, grid_.periodic_y ? south : std::max(south, 0),
                      grid_.periodic_y ? north : std::min(north, grid_.ny)};
    if (box == band_.box) {
      return;
    }
    band_ = {box, request_.pixels, {}};
    for (int row = box.south; row < box.north;) {
      const int first = wrapped({0, row}).j;
      const int count = std::min(box.north - row, grid_.ny - first);
      const Field part_m = found_.subgrid.pixels({0, grid_.nx, first, first + count}).height_m;
      band_.height_m.insert(band_.height_m.end(), part_m.begin(), part_m.end());
      row += count;
    }
    in_parallel(box.south, box.north, [this](CellIndex cell, int) { flatten_if_deep(cell); });
  }

  void flatten_if_deep(CellIndex cell) {
    Field& heights_m = heights_m_.local();
    band_.copy_cell(cell, heights_m);
    const double mean_m = std::accumulate(heights_m.begin(), heights_m.end(), 0.0) / heights_m.size();
    const int n = band_.n;
    if (mean_m < -request_.deepest_m || std::ranges::max(heights_m) < -shelf_edge_m) {
      for (int row = cell.j * n; row < (cell.j + 1) * n; ++row) {
        std::fill_n(&band_.height_m[band_.index(cell.i * n, row)], n, mean_m);
      }
    }
  }

  FaceWindow& window_at(CellIndex cell, int direction) {
    FaceWindow& window = windows_.local();
    window.move_to(band_, grid_, cell, direction, hub(behind(cell, direction)), hub(cell));
    return window;
  }

  void find_hubs_and_sills(int south, int north) {
    const auto summarise = [this](CellIndex cell, int) {
      Field& heights_m = heights_m_.local();
      band_.copy_cell(cell, heights_m);
      const CellIndex at = hub_of(heights_m, band_.n);
      const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m);
      cells_[grid_.index(wrapped(cell))] = {static_cast<std::uint8_t>(at.i), static_cast<std::uint8_t>(at.j),
                                            lowest_m == highest_m};
      found_.depth_m[grid_.index(wrapped(cell))] = 0 - lowest_m;
    };
    if (south == 0 && grid_.periodic_y) {
      in_parallel(-1, 0, summarise);
    }
    in_parallel(south, north, summarise);
    for (int direction = 0; direction < 2 && request_.pixels > 1; ++direction) {
      std::vector<std::array<double, 2>> sills_m(grid_.index(0, north - south));
      in_parallel(south, north, [&](CellIndex cell, int n) {
        if (is_wall(cell, direction) || is_level(cell, direction)) {
          sills_m[n].fill(is_wall(cell, direction) ? wall_height_m : step_height_m(cell, direction));
        } else {
          FaceWindow& window = window_at(cell, direction);
          sills_m[n][0] = window.direct_sill_m();
          sills_m[n][1] = window.detour_sill_m(sills_m[n][0]);
        }
      });
      for (std::size_t face = face_number({0, south}, direction);
           const auto& [direct_m, detour_m] : sills_m) {
        joins_.emplace_back(direct_m, face);
        if (detour_m < direct_m) {
          joins_.emplace_back((direct_m + detour_m) / 2, 2 * grid_.cell_count() + face);
        }
        ++face;
      }
    }
  }

  /// A face takes its detour if its cells would otherwise stay parted for long, by Kruskal's method.
  void choose_detours() {
    tbb::parallel_sort(joins_);
    std::vector<std::uint32_t> roots(joins_.empty() ? 0 : grid_.cell_count());
    std::iota(roots.begin(), roots.end(), 0);
    const auto root_of = [&](std::size_t cell) {
      while (roots[cell] != cell) {
        cell = roots[cell] = roots[roots[cell]];
      }
      return cell;
    };
    for (const auto& [level_m, number] : std::exchange(joins_, {})) {
      const std::size_t face = number % takes_detour_.size();
      const CellIndex cell = grid_.cell_at(face % grid_.cell_count());
      const std::size_t own = root_of(grid_.index(cell));
      const std::size_t other =
          root_of(grid_.index(behind(cell, static_cast<int>(face / grid_.cell_count()))));
      roots[other] = own;
      takes_detour_[face] = takes_detour_[face] || (number != face && own != other);
    }
  }

  /// With no heights for a face that is plain.
  Passage passage_of(CellIndex cell, int direction) {
    if (is_wall(cell, direction)) {
      return {Field(request_.pixels, wall_height_m)};
    }
    if (is_level(cell, direction) && !levees_.contains({direction, grid_.index(wrapped(cell))})) {
      return {};
    }
    FaceWindow& window = window_at(cell, direction);
    return takes_detour_[face_number(cell, direction)] ? window.detour_passage() : window.direct_passage();
  }

  void fit_shapes(int south, int north) {
    std::array<std::vector<Passage>, 2> passages;
    for (const int direction : {0, 1}) {
      passages.at(direction).resize(grid_.index(0, north + direction - south));
      in_parallel(south, north + direction,
                  [&](CellIndex cell, int n) { passages.at(direction)[n] = passage_of(cell, direction); });
    }
    tbb::parallel_for(south, north, [&](int j) {  // each row is stored apart
      for (int i = 0; i < grid_.nx; ++i) {
        const std::size_t n = grid_.index(i, j - south);
        fit_shapes_of({i, j},
                      {&passages[0][n], &passages[1][n],
                       &passages[0][grid_.index((i + 1) % grid_.nx, j - south)], &passages[1][n + grid_.nx]});
      }
    });
    for (const int direction : {0, 1}) {
      for (std::size_t n = 0; n < passages[0].size(); ++n) {
        const std::size_t cell = grid_.index(0, south) + n;
        Passage& passage = passages.at(direction)[n];
        found_.open.at(direction)[cell] =
            (passage.heights_m.empty() ? step_height_m(grid_.cell_at(cell), direction)
                                       : passage.heights_m.front()) < 0;
        if (levees_.contains({direction, cell})) {
          under_levees_[{direction, cell}] = std::move(passage);
        }
      }
    }
  }

  /// `around` are the passages to the west, south, east and north.
  void fit_shapes_of(CellIndex cell, const std::array<const Passage*, 4>& around) {
    if (!summary(cell).is_flat) {
      Field rim_m;
      for (const Passage* const passage : around) {
        rim_m.insert(rim_m.end(), passage->heights_m.begin(), passage->heights_m.end());
      }
      Field heights_m;
      band_.copy_cell(cell, heights_m);
      found_.subgrid.set_cell(cell, fit_cell(std::move(heights_m), std::move(rim_m)));
    }
    for (const int direction : {0, 1}) {
      if (!is_wall(cell, direction) && !is_level(cell, direction)) {
        found_.subgrid.set_face(cell, direction, shape_of(*around.at(direction)));
      }
    }
  }

  /// Its room is set once both cells are known.
  static FaceShape shape_of(const Passage& passage) {
    FaceShape shape = fit_section(passage.heights_m);
    shape.throat = passage.throat;
    shape.room = 1;
    return shape;
  }

  FaceShape with_room(FaceShape shape, CellIndex cell, int direction) const {
    const auto shape_at = [&](CellIndex at) {
      return summary(at).is_flat ? CellShape::flat(-found_.depth_m[grid_.index(at)])
                                 : found_.subgrid.cell(at).value();
    };
    shape.room = room_of(shape, shape_at(behind(cell, direction)), shape_at(cell));
    return shape;
  }

  /// Of a face that levees cross. At minus infinity, all gates are open.
  FaceShape shape_at_time(const LeveesByFace::value_type& crossed, double time_s) const {
    const auto [direction, index] = crossed.first;
    Passage passage = under_levees_.at(crossed.first);
    std::optional<double> width;
    for (const LeveeOnFace& levee : crossed.second) {
      if (levee.levee->stands_at(time_s)) {
        std::ranges::for_each(passage.heights_m,
                              [&](double& height_m) { height_m = std::max(height_m, levee.crest_m); });
        passage.throat = 0;
        width = levee.width;
      }
    }
    if (!width && is_level(grid_.cell_at(index), direction)) {
      return {};
    }
    FaceShape shape = shape_of(passage);
    std::ranges::for_each(shape.width, [&](double& share) { share *= width.value_or(1); });
    return with_room(shape, grid_.cell_at(index), direction);
  }

  void add_levees(const LeveesByFace::value_type& crossed) {
    const auto [direction, index] = crossed.first;
    found_.subgrid.set_face(grid_.cell_at(index), direction, shape_at_time(crossed, -HUGE_VAL));
    std::set times_s{-HUGE_VAL};
    for (const LeveeOnFace& levee : crossed.second) {
      for (const auto& period : levee.levee->closed_s) {
        times_s.insert(period.begin(), period.end());
      }
      if (levee.levee->is_polder && levee.crest_m >= 0) {
        found_.open_polders.at(direction)[index] = false;
      }
    }
    for (const double time_s : times_s.size() > 1 ? times_s : std::set<double>{}) {
      found_.subgrid.gate_moves.push_back(
          {time_s, grid_.cell_at(index), direction, shape_at_time(crossed, time_s)});
    }
  }

  void finish() {
    Subgrid& subgrid = found_.subgrid;
    in_parallel(0, grid_.ny, [&](CellIndex cell, int n) {
      for (const int direction : {0, 1}) {
        if (const FaceShape shape = subgrid.face(cell, direction); !shape.is_plain()) {
          subgrid.set_face(cell, direction, with_room(shape, cell, direction));
        }
      }
      if (const auto shape = subgrid.cell(cell)) {
        found_.depth_m[n] = shape->depth_m();
      }
    });
    found_.open_polders = found_.open;
    std::ranges::for_each(levees_, [this](const auto& crossed) { add_levees(crossed); });
    std::ranges::stable_sort(subgrid.gate_moves, {}, &GateMove::time_s);
  }

  const SurveyRequest& request_;
  const Grid& grid_;
  SurveyedRelief found_;
  std::vector<Summary> cells_{grid_.cell_count()};
  PixelPatch band_;
  std::vector<Join> joins_;
  std::vector<bool> takes_detour_ = std::vector<bool>(2 * grid_.cell_count());
  LeveesByFace levees_;
  std::map<LeveesByFace::key_type, Passage> under_levees_;
  tbb::enumerable_thread_specific<FaceWindow> windows_;
  tbb::enumerable_thread_specific<Field> heights_m_;
};

}  // namespace

int rows_in_a_band(const Grid& grid, int pixels) {
  constexpr int pixels_a_band = 3'000'000;
  constexpr int cells_a_band = 200'000;
  return std::max(std::min(pixels_a_band / (pixels * pixels), cells_a_band) / grid.nx, 2);
}

SurveyedRelief survey_relief(const SurveyRequest& request, const PixelReader& pixels,
                             std::vector<Levee> levees, const Grid& grid) {
  return Surveyor(request, pixels, std::move(levees), grid).survey();
}

}  // namespace swsim
