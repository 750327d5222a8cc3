#include "sim/fields/derived/harmonic_reader.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "sim/core/typed_text.hpp"
#include "sim/fields/records/file_units.hpp"
#include "sim/fields/regrid/gaps.hpp"
#include "sim/fields/regrid/source_axis.hpp"

namespace swsim {
namespace {

/// The points of a file's axis that lie around some of the grid's cells.
class AxisWindow {
 public:
  AxisWindow(const FileAxis& axis, const TargetAxis& target, int first_cell, int last_cell) {
    // A coarse atlas leaves out whole bays, and so the sea may lie some way off.
    const double reach = target.kind == AxisKind::longitude || target.kind == AxisKind::latitude ? 2 : 200e3;
    const SourceAxis source(axis, target);
    source.require_cover(target, first_cell, last_cell);
    const auto& all = source.points();
    const auto above = [&](double position) {
      return std::ranges::upper_bound(all.begin() + 1, all.end() - 1, position, {},
                                      &SourceAxis::Point::position);
    };
    points.assign(above(target.centre(first_cell) - reach) - 1, above(target.centre(last_cell) + reach) + 1);
    const auto [low, high] = std::ranges::minmax(points, {}, &SourceAxis::Point::index);
    stored = {low.index, high.index - low.index + 1};
  }

  int size() const { return static_cast<int>(points.size()); }
  double step() const { return (points.back().position - points.front().position) / (size() - 1); }

  /// The point before `position`, and the weight of the one after.
  std::pair<int, double> bracket(double position) const {
    const auto after = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, position, {},
                                                &SourceAxis::Point::position);
    const double from = (after - 1)->position;
    return {after - points.begin() - 1, std::clamp((position - from) / (after->position - from), 0.0, 1.0)};
  }

  std::vector<SourceAxis::Point> points;
  IndexRange stored;  ///< where they lie in the file
};

class HarmonicVariables {
 public:
  HarmonicVariables(const HarmonicFiles& files, const Grid& grid)
      : first_(open(files.first, grid)), second_(open(files.second, grid)), polar_(files.polar) {
    if (info().geometry.x.values != second_->info().geometry.x.values ||
        info().geometry.y.values != second_->info().geometry.y.values) {
      throw InputError("{} and {} lie on different axes", info().name, second_->info().name);
    }
    const std::string& phase_units = files.second.units.empty() ? second_->info().units : files.second.units;
    radians_per_unit_ = lower_case(phase_units).starts_with("rad") ? 1 : radians_per_degree;
  }

  const GriddedInfo& info() const { return first_->info(); }

  /// In the file's units, with x running fastest and NaN on land.
  ComplexField read(const AxisWindow& x, const AxisWindow& y) const {
    const Field firsts = first_->read(0, x.stored, y.stored);
    const Field seconds = second_->read(0, x.stored, y.stored);
    ComplexField window;
    for (const auto& row : y.points) {
      for (const auto& column : x.points) {
        const std::size_t n = (row.index - y.stored.start) * x.stored.count + column.index - x.stored.start;
        const std::complex<double> value = constant_of(firsts[n], seconds[n]);
        window[0].push_back(value.real());
        window[1].push_back(value.imag());
      }
    }
    return window;
  }

 private:
  static std::unique_ptr<GriddedVariable> open(const FileField& file, const Grid& grid) {
    if (file.paths.size() > 1 || file.scale || file.fill) {
      throw InputError(
          "an amplitude and a phase each take one file, with no `scale` or `fill`; `units` takes a factor");
    }
    auto variable = open_gridded(file.paths.front(), file, {grid.spherical, true});
    const FileGeometry& geometry = variable->info().geometry;
    if (geometry.curvilinear || geometry.tilt || (grid.spherical && !geometry.crs.empty())) {
      throw InputError("{}: tidal constants must lie on axes that run along the grid's",
                       file.paths.front().string());
    }
    return variable;
  }

  /// NaN on land. Some atlases declare 0 as their fill value, so a missing phase or part is taken as 0.
  /// Others leave a huge fill value undeclared.
  std::complex<double> constant_of(double first, double second) const {
    const auto or_zero = [](double value) { return std::abs(value) < 1e15 ? value : 0; };
    const std::complex<double> value =
        polar_ ? std::polar(first > 0 && first < 9999 ? first : 0, -or_zero(second) * radians_per_unit_)
               : std::complex(or_zero(first), or_zero(second));
    return value == 0.0 ? std::complex<double>(NAN, NAN) : value;
  }

  std::unique_ptr<GriddedVariable> first_;
  std::unique_ptr<GriddedVariable> second_;
  bool polar_;
  double radians_per_unit_;
};

bool has_water(const CellBox& box, const Grid& grid, const Bed& bed) {
  for (int j = box.south; j < box.north; ++j) {
    for (int i = box.west; i < box.east; ++i) {
      if (bed.is_wet(grid.index(i, j))) {
        return true;
      }
    }
  }
  return false;
}

/// Returns false if the file has no sea near the box.
bool interpolate_box(const HarmonicVariables& variables, const CellBox& box, const Grid& grid,
                     ComplexField& result) {
  const AxisWindow x(variables.info().geometry.x, x_axis_of(grid), box.west, box.east - 1);
  const AxisWindow y(variables.info().geometry.y, y_axis_of(grid), box.south, box.north - 1);
  Grid window = grid;
  window.nx = x.size();
  window.ny = y.size();
  window.spacing = {x.step(), y.step()};
  window.origin = {x.points.front().position - x.step() / 2, y.points.front().position - y.step() / 2};
  ComplexField parts = variables.read(x, y);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    Field& values = parts.at(part);
    if (!fill_from_nearest(values, window)) {
      return false;
    }
    for (int j = box.south; j < box.north; ++j) {
      const auto [row, northward] = y.bracket(grid.y_centre(j));
      for (int i = box.west; i < box.east; ++i) {
        const auto [column, eastward] = x.bracket(grid.x_centre(i));
        const double* const south = &values[window.index(column, row)];
        const double* const north = south + window.nx;
        result.at(part)[grid.index(i, j)] = std::lerp(std::lerp(south[0], south[1], eastward),
                                                      std::lerp(north[0], north[1], eastward), northward);
      }
    }
  }
  return true;
}

/// What turns a transport in these units into m²/s. Absent if they are of something else.
std::optional<double> transport_factor(const std::string& units) {
  const auto speed = factor_to_si(replace_all(replace_all(units, "2", ""), "²", ""), FieldUnit::speed);
  return speed && holds_any(units, {"2", "²"}) ? std::optional(*speed * *speed) : std::nullopt;
}

void convert_to_si(ComplexField& constants, const std::string& units, FieldUnit kind, const Bed& bed) {
  // The atlas's coast is not the grid's, so a deep transport may land on a shoal.
  constexpr double least_depth_m = 10;
  const auto transport = kind == FieldUnit::speed ? transport_factor(units) : std::nullopt;
  const auto factor = transport ? transport : factor_to_si(units, kind);
  if (!factor) {
    throw InputError("the units {} cannot be turned into {}", excerpt(units), si_unit_name(kind));
  }
  for (Field& part : constants) {
    for (std::size_t cell = 0; cell < part.size(); ++cell) {
      part[cell] *= *factor / (transport ? std::max(bed.depth_m[cell], least_depth_m) : 1);
    }
  }
}

}  // namespace

ComplexField read_harmonic(const HarmonicFiles& files, const FieldRequest& request, const Grid& grid,
                           const Bed& bed, Reporter& reporter) {
  const HarmonicVariables variables(files, grid);
  const GriddedInfo& info = variables.info();
  const std::string subject = fmt::format("{} of {}", info.name, files.first.paths.front().string());
  std::string units = files.first.units.empty() ? info.units : files.first.units;
  if (units.empty()) {
    units = files.usual_units;
    reporter.note(fmt::format("{}: {} has no units, so they are taken as {}", request.key, subject, units));
  }
  return with_context(subject, [&] {
    ComplexField constants{Field(grid.cell_count()), Field(grid.cell_count())};
    for (const CellBox& box : request.needed) {
      // A current may well be 0 all along a side.
      if (has_water(box, grid, bed) && !interpolate_box(variables, box, grid, constants) &&
          request.unit == FieldUnit::length) {
        throw InputError("it has no sea near the side that starts at {}. Move the side, or make it a wall",
                         grid.describe({box.west, box.south}));
      }
    }
    convert_to_si(constants, units, request.unit, bed);
    return constants;
  });
}

}  // namespace swsim
