#include "sim/io/input/layout.hpp"

#include <array>
#include <cmath>
#include <tuple>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/input/attributes.hpp"
#include "sim/io/input/axis_roles.hpp"
#include "sim/io/input/packing.hpp"

namespace swsim {
namespace {

constexpr auto regrid_advice = "Regrid it to regular longitudes and latitudes first (cdo remapbil)";

/// The values along one dimension, with all the others at a fraction `across` of their length.
std::vector<double> read_line(const netCDF::NcVar& variable, const netCDF::NcDim& along, double across) {
  constexpr std::size_t longest_axis = 20'000'000;
  if (along.getSize() > longest_axis) {
    throw InputError("the axis {} has over {} points. Cut it (ncks -d)", along.getName(), longest_axis);
  }
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;
  for (const auto& dimension : variable.getDims()) {
    start.push_back(dimension == along ? 0 : static_cast<std::size_t>(across * (dimension.getSize() - 1)));
    count.push_back(dimension == along ? along.getSize() : 1);
  }
  std::vector<double> line(along.getSize());
  variable.getVar(start, count, line.data());
  Packing::of_coordinate(variable).unpack(line);
  return line;
}

/// Whether a 2-D coordinate repeats one line, to a hundredth of its spacing.
bool varies_only_along(const netCDF::NcVar& coordinate, const netCDF::NcDim& along) {
  const auto first = read_line(coordinate, along, 0);
  const double tolerance = 0.01 * std::abs(first[1] - first[0]);
  return std::ranges::all_of(std::array{0.25, 0.5, 0.75, 1.0}, [&](double across) {
    return std::ranges::equal(first, read_line(coordinate, along, across),
                              [&](double a, double b) { return std::abs(a - b) < tolerance; });
  });
}

/// Hands out a variable's dimensions to the roles, each once.
class DimensionPool {
 public:
  DimensionPool(const netCDF::NcVar& variable, bool spherical)
      : variable_(variable), free_(variable.getDims()), spherical_(spherical) {}

  LayoutAxis take_named(const std::string& name, std::string_view key) {
    const auto coordinate = variable_.getParentGroup().getVar(name);
    if (!coordinate.isNull() && lies_on_free(coordinate)) {
      return take_coordinate(coordinate);
    }
    const auto dimension = std::ranges::find(free_, name, &netCDF::NcDim::getName);
    if (dimension == free_.end()) {
      throw InputError("`axes: {{{}: {}}}` is no free axis of {}, which lies on: {}", key, name,
                       variable_.getName(), names_of(variable_.getDims()));
    }
    return take_dimension(*dimension);
  }

  LayoutAxis take_by_evidence(AxisRole role) {
    netCDF::NcVar best;
    std::tuple<int, bool, bool> best_rank{1, false, false};
    for (const auto& candidate : numeric_variables(variable_.getParentGroup())) {
      if (candidate == variable_ || !lies_on_free(candidate)) {
        continue;
      }
      const auto rank = rank_of(candidate, role);
      if (rank > best_rank || (rank == best_rank && best.isNull())) {
        best = candidate;
        best_rank = rank;
      }
    }
    if (!best.isNull()) {
      return take_coordinate(best);
    }
    const auto named = std::ranges::find_if(free_, [&](const auto& dimension) {
      return evidence_in_name(dimension.getName(), role) != AxisEvidence::none;
    });
    return named == free_.end() ? LayoutAxis{} : take_dimension(*named);
  }

  LayoutAxis take_dimension(const netCDF::NcDim& dimension) {
    const auto coordinate = variable_.getParentGroup().getVar(dimension.getName());
    const bool usable = !coordinate.isNull() && coordinate.getDims() == std::vector{dimension};
    LayoutAxis axis{dimension, usable ? coordinate : netCDF::NcVar{}};
    std::erase(free_, axis.dimension);  // `dimension` may be one of these
    return axis;
  }

  /// The free dimensions that are not of length 1.
  std::vector<netCDF::NcDim> left() const {
    auto left = free_;
    std::erase_if(left, [](const auto& dimension) { return dimension.getSize() == 1; });
    return left;
  }

 private:
  bool is_free(const netCDF::NcDim& dimension) const { return std::ranges::count(free_, dimension) > 0; }

  bool lies_on_free(const netCDF::NcVar& coordinate) const {
    const auto own = variable_.getDims();
    const auto dimensions = coordinate.getDims();
    return extended_dimensions(coordinate).size() <= 2 &&
           std::ranges::any_of(dimensions, [&](const auto& one) { return is_free(one); }) &&
           std::ranges::all_of(dimensions, [&](const auto& one) { return std::ranges::count(own, one) > 0; });
  }

  /// Higher is better. Under 1 is no candidate.
  std::tuple<int, bool, bool> rank_of(const netCDF::NcVar& candidate, AxisRole role) const {
    const auto evidence = evidence_for(candidate, role);
    const auto extended = extended_dimensions(candidate).size();
    if (evidence == AxisEvidence::none || (extended == 2 && !is_geographic(evidence))) {
      return {0, false, false};
    }
    const bool preferred = role == AxisRole::time ? extended == 1 : is_geographic(evidence) == spherical_;
    return {static_cast<int>(evidence) + (preferred ? 10 : 0), extended == 1,
            candidate.getName() == candidate.getDim(0).getName()};
  }

  LayoutAxis take_coordinate(const netCDF::NcVar& coordinate) {
    const auto extended = extended_dimensions(coordinate).size();
    for (const auto& dimension : coordinate.getDims()) {
      const bool runs_along = extended == 0 || (dimension.getSize() > 1 &&
                                                (extended == 1 || varies_only_along(coordinate, dimension)));
      if (is_free(dimension) && runs_along) {
        std::erase(free_, dimension);
        return {dimension, coordinate};
      }
    }
    throw InputError("its grid is curvilinear: the coordinate {} is 2-D. {}", coordinate.getName(),
                     regrid_advice);
  }

  netCDF::NcVar variable_;
  std::vector<netCDF::NcDim> free_;
  bool spherical_;
};

/// Gives roles to the dimensions that nothing identified, where that leaves no doubt.
void assign_leftovers(DimensionPool& pool, Layout& layout) {
  for (const auto& dimension : pool.left()) {
    if (lower_case(dimension.getName()) == "expver") {
      layout.versions = pool.take_dimension(dimension).dimension;
    } else if (dimension.isUnlimited() && layout.time.dimension.isNull() && !layout.y.dimension.isNull()) {
      layout.time = pool.take_dimension(dimension);
    }
  }
  const bool lacks_x = layout.x.dimension.isNull();
  if (const auto left = pool.left(); left.size() == 1 && lacks_x != layout.y.dimension.isNull()) {
    (lacks_x ? layout.x : layout.y) = pool.take_dimension(left.front());
  }
}

void require_usable(const Layout& layout, const netCDF::NcVar& variable, const DimensionPool& pool) {
  if (layout.x.dimension.isNull() || layout.y.dimension.isNull()) {
    throw InputError(
        "nothing tells which axes of {} ({}) are x and y. Name them with `axes: {{x: NAME, y: NAME}}`",
        variable.getName(), names_of(variable.getDims()));
  }
  if (const auto left = pool.left(); !left.empty()) {
    throw InputError(
        "{0} has {1} levels along {2}. Cut one out (ncks -d {2},0) or, if they are times, say "
        "`axes: {{time: {2}}}`",
        variable.getName(), left.front().getSize(), left.front().getName());
  }
  if (!layout.x.coordinate.isNull() &&
      attribute_words(layout.x.coordinate, "standard_name") == "grid_longitude") {
    throw InputError("its grid has a rotated pole. {}", regrid_advice);
  }
}

}  // namespace

Layout find_layout(const netCDF::NcVar& variable, const FileField& spec, bool spherical) {
  for (const auto& dimension : variable.getDims()) {
    if (dimension.getSize() == 0) {
      throw InputError("{} is empty along {}", variable.getName(), dimension.getName());
    }
  }
  DimensionPool pool(variable, spherical);
  Layout layout;
  const std::array roles{std::tuple{&layout.x, AxisRole::x, "x", spec.x_axis},
                         std::tuple{&layout.y, AxisRole::y, "y", spec.y_axis},
                         std::tuple{&layout.time, AxisRole::time, "time", spec.time_axis}};
  for (const auto& [axis, role, key, name] : roles) {
    if (!name.empty()) {
      *axis = pool.take_named(name, key);
    }
  }
  for (const auto& [axis, role, key, name] : roles) {
    if (name.empty()) {
      *axis = pool.take_by_evidence(role);
    }
  }
  assign_leftovers(pool, layout);
  require_usable(layout, variable, pool);
  return layout;
}

std::vector<double> read_coordinates(const LayoutAxis& axis) {
  if (axis.coordinate.isNull()) {
    return {};
  }
  auto values = read_line(axis.coordinate, axis.dimension, 0);
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    throw InputError("the coordinate {} has missing values. Cut those points out (ncks -d)",
                     axis.coordinate.getName());
  }
  return values;
}

}  // namespace swsim
