#include "sim/io/input/netcdf/layout.hpp"

#include <array>
#include <cmath>
#include <tuple>

#include "sim/core/typed_text.hpp"
#include "sim/io/input/advice.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/netcdf/axis_roles.hpp"
#include "sim/io/input/netcdf/packing.hpp"

namespace swsim {
namespace {

bool lies_on(const netCDF::NcVar& variable, const netCDF::NcDim& dimension) {
  return position_of(dimension, variable) < static_cast<std::size_t>(variable.getDimCount());
}

/// The values along one dimension, with all the others at a fraction `across` of their length.
std::vector<double> read_line(const netCDF::NcVar& variable, const netCDF::NcDim& along, double across) {
  constexpr std::size_t longest_axis = 20'000'000;
  if (along.getSize() > longest_axis) {
    throw InputError("the axis {} has over {} points. Use a smaller part of it", along.getName(),
                     longest_axis);
  }
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;
  for (const auto& dimension : variable.getDims()) {
    const bool is_along = dimension.getId() == along.getId();
    start.push_back(is_along ? 0 : static_cast<std::size_t>(across * (dimension.getSize() - 1)));
    count.push_back(is_along ? along.getSize() : 1);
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

/// The dimensions that a coordinate varies along: its last two that are longer than 1, since WRF repeats its
/// longitudes for each time. A coordinate with a single point keeps all its dimensions.
std::vector<netCDF::NcDim> running_dimensions(const netCDF::NcVar& coordinate) {
  auto dimensions = coordinate.getDims();
  if (!extended_dimensions(coordinate).empty()) {
    std::erase_if(dimensions, [](const auto& dimension) { return dimension.getSize() == 1; });
    dimensions.erase(dimensions.begin(),
                     dimensions.end() - std::min<std::ptrdiff_t>(std::ssize(dimensions), 2));
  }
  return dimensions;
}

/// A ROMS grid that is turned by one or two right angles is straight, but its vectors still need turning.
bool is_turned(const netCDF::NcVar& coordinate, const netCDF::NcDim& along, AxisRole other_role) {
  const auto line = read_line(coordinate, along, 0);
  return holds_any(along.getName(), {"xi_", "eta_"}) &&
         (evidence_in_name(along.getName(), other_role) != AxisEvidence::none || line[1] < line[0]);
}

bool is_map(const netCDF::NcVar& coordinate) {
  return !coordinate.isNull() && extended_dimensions(coordinate).size() >= 2;
}

/// Gives each of a variable's dimensions at most one role.
class LayoutFinder {
 public:
  LayoutFinder(const netCDF::NcVar& variable, const FileField& spec, bool spherical)
      : variable_(variable), spec_(spec), free_(variable.getDims()), spherical_(spherical) {
    const auto own = dimension_ids(variable);
    const auto is_own = [&](int id) { return std::ranges::count(own, id) > 0; };
    for (const auto& other : all_numeric_variables(variable.getParentGroup())) {
      if (other != variable && other.getDimCount() > 0 && std::ranges::all_of(dimension_ids(other), is_own)) {
        neighbours_.push_back(other);
      }
    }
  }

  Layout find() {
    // What the user names is set aside first, so that no guess takes it.
    layout_.x = named(spec_.x_axis, "x");
    layout_.y = named(spec_.y_axis, "y");
    layout_.time = named(spec_.time_axis, "time");
    find_horizontal();
    find_time();
    assign_leftovers();
    return layout_;
  }

  /// The dimensions with no role that are longer than 1.
  std::vector<netCDF::NcDim> left() const {
    auto left = free_;
    std::erase_if(left, [](const auto& dimension) { return dimension.getSize() == 1; });
    return left;
  }

 private:
  bool is_free(const netCDF::NcDim& dimension) const {
    return std::ranges::count(free_, dimension.getId(), &netCDF::NcDim::getId) > 0;
  }

  netCDF::NcDim take(netCDF::NcDim dimension) {  // a copy, since it may be an item of `free_`
    std::erase_if(free_, [&](const auto& one) { return one.getId() == dimension.getId(); });
    return dimension;
  }

  /// The variable that has the dimension's name and lies on it alone, or null.
  netCDF::NcVar own_coordinate(const netCDF::NcDim& dimension) const {
    const auto found = std::ranges::find_if(neighbours_, [&](const auto& other) {
      return other.getName() == dimension.getName() && dimension_ids(other) == std::vector{dimension.getId()};
    });
    return found == neighbours_.end() ? netCDF::NcVar{} : *found;
  }

  LayoutAxis take_with_coordinate(const netCDF::NcDim& dimension) {
    const auto taken = take(dimension);
    return {taken, own_coordinate(taken)};
  }

  /// A name may be that of a coordinate or of a dimension. A map of coordinates gets its dimension later.
  LayoutAxis named(const std::string& name, std::string_view key) {
    if (name.empty()) {
      return {};
    }
    const auto coordinate = std::ranges::find(neighbours_, name, &netCDF::NcVar::getName);
    if (coordinate != neighbours_.end() && is_map(*coordinate)) {
      return {{}, *coordinate};
    }
    // A variable that only counts a dimension's points must not hide the longitudes that lie on it.
    const bool names_dimension =
        spherical_ && key != "time" && std::ranges::count(free_, name, &netCDF::NcDim::getName) > 0;
    if (coordinate != neighbours_.end() && !names_dimension &&
        is_free(running_dimensions(*coordinate).front())) {
      return {take(running_dimensions(*coordinate).front()), *coordinate};
    }
    const auto dimension = std::ranges::find(free_, name, &netCDF::NcDim::getName);
    if (dimension == free_.end()) {
      throw InputError("`axes: {{{}: {}}}` is no free axis of {}, which lies on: {}", key, name,
                       variable_.getName(), names_of(variable_.getDims()));
    }
    return {take(*dimension), {}};
  }

  /// Higher is better. Under 1 is no candidate.
  std::tuple<int, bool, bool, bool> rank_of(const netCDF::NcVar& candidate, AxisRole role) const {
    const auto evidence = evidence_for(candidate, role);
    const bool is_line = extended_dimensions(candidate).size() == 1;
    // A field may be called "tau_x", so a map that is not geographic must say more than that.
    const bool plane_map =
        !spherical_ && role != AxisRole::time &&
        (evidence == AxisEvidence::plain_attribute || lists_coordinate(variable_, candidate) ||
         is_one_of(candidate.getName(), {"x_rho", "y_rho"}));
    if (evidence == AxisEvidence::none || (is_map(candidate) && !is_geographic(evidence) && !plane_map)) {
      return {0, false, false, false};
    }
    const bool preferred = role == AxisRole::time ? is_line : is_geographic(evidence) == spherical_;
    return {static_cast<int>(evidence) + (preferred ? 10 : 0), is_line,
            candidate.getName() == candidate.getDim(0).getName(), lists_coordinate(variable_, candidate)};
  }

  /// The likeliest coordinate for a role. If the axis has its dimension already, the coordinate must lie on
  /// it.
  netCDF::NcVar best_coordinate(const LayoutAxis& axis, AxisRole role) const {
    netCDF::NcVar best;
    std::tuple best_rank{1, false, false, false};
    for (const auto& candidate : neighbours_) {
      const bool fits = axis.dimension.isNull() ? std::ranges::any_of(running_dimensions(candidate),
                                                                      [&](auto& one) { return is_free(one); })
                                                : lies_on(candidate, axis.dimension);
      if (!fits) {
        continue;
      }
      if (const auto rank = rank_of(candidate, role);
          rank > best_rank || (rank == best_rank && best.isNull())) {
        best = candidate;
        best_rank = rank;
      }
    }
    return best;
  }

  /// Completes an axis that runs along one dimension. A map of coordinates is left for `place_maps`.
  void find_axis(LayoutAxis& axis, AxisRole role) {
    if (axis.coordinate.isNull()) {
      axis.coordinate = best_coordinate(axis, role);
    }
    if (axis.coordinate.isNull() && !axis.dimension.isNull()) {
      axis.coordinate = own_coordinate(axis.dimension);
    }
    if (!axis.dimension.isNull() || is_map(axis.coordinate)) {
      return;
    }
    const auto dimensions = axis.coordinate.isNull() ? free_ : running_dimensions(axis.coordinate);
    const auto found = std::ranges::find_if(dimensions, [&](const auto& dimension) {
      return is_free(dimension) &&
             (!axis.coordinate.isNull() || evidence_in_name(dimension.getName(), role) != AxisEvidence::none);
    });
    if (found != dimensions.end()) {
      axis = {take(*found), axis.coordinate.isNull() ? own_coordinate(*found) : axis.coordinate};
    }
  }

  /// The dimension along which alone a map of coordinates varies, or null.
  static netCDF::NcDim straight_dimension(const LayoutAxis& axis, AxisRole other_role) {
    if (!is_map(axis.coordinate)) {
      return axis.dimension;
    }
    for (const auto& dimension : running_dimensions(axis.coordinate)) {
      if (varies_only_along(axis.coordinate, dimension) &&
          !is_turned(axis.coordinate, dimension, other_role)) {
        return dimension;
      }
    }
    return {};
  }

  void place_maps() {
    auto& x = layout_.x;
    auto& y = layout_.y;
    auto along_x = straight_dimension(x, AxisRole::y);
    auto along_y = straight_dimension(y, AxisRole::x);
    if (along_x.isNull() || along_y.isNull() || along_x.getId() == along_y.getId()) {
      const auto dimensions = running_dimensions(is_map(x.coordinate) ? x.coordinate : y.coordinate);
      const auto on_both = [&](const netCDF::NcVar& coordinate) {
        return is_map(coordinate) && lies_on(coordinate, dimensions[0]) && lies_on(coordinate, dimensions[1]);
      };
      if (!on_both(x.coordinate) || !on_both(y.coordinate)) {
        throw InputError("just one of its coordinates is 2-D. Name both with `axes: {{x: NAME, y: NAME}}`");
      }
      const bool x_first = x.dimension.isNull()
                               ? evidence_in_name(dimensions[0].getName(), AxisRole::x) != AxisEvidence::none
                               : x.dimension.getId() == dimensions[0].getId();
      along_x = dimensions[x_first ? 0 : 1];
      along_y = dimensions[x_first ? 1 : 0];
      layout_.curvilinear = true;
    }
    x.dimension = take(along_x);
    y.dimension = take(along_y);
  }

  void find_horizontal() {
    find_axis(layout_.x, AxisRole::x);
    find_axis(layout_.y, AxisRole::y);
    if (is_map(layout_.x.coordinate) || is_map(layout_.y.coordinate)) {
      place_maps();
    }
  }

  void find_time() {
    auto& time = layout_.time;
    find_axis(time, AxisRole::time);
    if (is_map(time.coordinate)) {  // valid times, by forecast and lead
      const auto dimensions = running_dimensions(time.coordinate);
      time = take_with_coordinate(dimensions[0]);
      layout_.lead = take_with_coordinate(dimensions[1]);
      return;
    }
    // Whichever of a forecast's two axes was found, the other may be left.
    for (const auto& other : neighbours_) {
      const auto dimensions = running_dimensions(other);
      const bool valid_times = dimensions.size() == 2 && lies_on(other, time.dimension) &&
                               evidence_for(other, AxisRole::time) == AxisEvidence::plain_attribute;
      const bool own_axis = dimensions.size() == 1 && (is_forecast_lead(other) || is_forecast_start(other));
      const auto free = std::ranges::find_if(dimensions, [&](const auto& one) { return is_free(one); });
      if ((valid_times || own_axis) && free != dimensions.end() && free->getSize() > 1) {
        layout_.lead = take_with_coordinate(*free);
        return;
      }
    }
  }

  /// Gives roles to the dimensions that nothing identified, where that leaves no doubt.
  void assign_leftovers() {
    for (const auto& dimension : left()) {
      if (lower_case(dimension.getName()) == "expver") {
        layout_.versions = take_with_coordinate(dimension);
      } else if (layout_.members.dimension.isNull() &&
                 is_ensemble_axis(dimension.getName(), own_coordinate(dimension))) {
        layout_.members = take_with_coordinate(dimension);
      } else if (dimension.isUnlimited() && layout_.time.dimension.isNull() &&
                 !layout_.y.dimension.isNull() && (!spec_.member || !layout_.members.dimension.isNull())) {
        layout_.time = take_with_coordinate(dimension);
      }
    }
    const bool lacks_x = layout_.x.dimension.isNull();
    if (const auto last = left(); last.size() == 1 && lacks_x != layout_.y.dimension.isNull()) {
      (lacks_x ? layout_.x : layout_.y) = take_with_coordinate(last.front());
    } else if (last.size() == 1 && spec_.member && layout_.members.dimension.isNull()) {
      layout_.members = take_with_coordinate(last.front());
    }
  }

  netCDF::NcVar variable_;
  const FileField& spec_;
  std::vector<netCDF::NcVar> neighbours_;  ///< the other variables that lie only on its dimensions
  std::vector<netCDF::NcDim> free_;
  bool spherical_;
  Layout layout_;
};

}  // namespace

Layout find_layout(const netCDF::NcVar& variable, const FileField& spec, bool spherical,
                   const std::filesystem::path& path) {
  for (const auto& dimension : variable.getDims()) {
    if (dimension.getSize() == 0) {
      throw InputError("{} is empty along {}", variable.getName(), dimension.getName());
    }
  }
  LayoutFinder finder(variable, spec, spherical);
  Layout layout = finder.find();
  if (layout.x.dimension.isNull() || layout.y.dimension.isNull()) {
    throw InputError(
        "nothing tells which axes of {} ({}) are x and y. Name them with `axes: {{x: NAME, y: NAME}}`",
        variable.getName(), names_of(variable.getDims()));
  }
  if (const auto left = finder.left(); !left.empty()) {
    const std::string axis = left.front().getName();
    throw InputError(
        "{0} has {1} levels along {2}. If they are times, say `axes: {{time: {2}}}`. Otherwise cut out the "
        "one "
        "that you want, counting from 0: {3}",
        variable.getName(), left.front().getSize(), axis,
        mending_command("ncks -d " + shell_word(axis) + ",0", path));
  }
  layout.member = chosen_member(spec, layout.members.size(), variable.getName());
  return layout;
}

std::size_t position_of(const netCDF::NcDim& dimension, const netCDF::NcVar& variable) {
  const auto ids = dimension_ids(variable);
  return dimension.isNull() ? ids.size() : std::ranges::find(ids, dimension.getId()) - ids.begin();
}

std::vector<double> read_coordinates(const LayoutAxis& axis) {
  return axis.coordinate.isNull() ? std::vector<double>{} : read_line(axis.coordinate, axis.dimension, 0);
}

}  // namespace swsim
