#include "sim/io/results/stored_map.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/io/results/time_axis.hpp"

namespace swsim {
namespace {

/// 'X' or 'Y' for a horizontal coordinate, by its CF attributes. Otherwise 0.
char direction_of(const OutputReader& file, const std::string& dimension) {
  if (!file.has(dimension) || file.variable(dimension).dimensions != std::vector{dimension}) {
    return 0;
  }
  const auto axis = file.text_attribute("axis", dimension);
  const auto& units = file.variable(dimension).units;
  if (axis == "X" || units == "degrees_east") {
    return 'X';
  }
  return axis == "Y" || units == "degrees_north" ? 'Y' : '\0';
}

/// In degrees or metres, in the order of the file.
std::vector<double> even_coordinates(const OutputReader& file, const std::string& name) {
  const auto& units = file.variable(name).units;
  const auto unit = units.starts_with("degrees_") ? 1.0 : unit_in_si(units, Dimension::length).value_or(NAN);
  auto centres = file.read(name);
  std::ranges::for_each(centres, [unit](double& centre) { centre *= unit; });
  constexpr double farthest = 1e12;
  bool even = !centres.empty() && std::abs(centres.front()) < farthest && std::abs(centres.back()) < farthest;
  for (std::size_t n = 1; even && n < centres.size(); ++n) {
    const double spacing = (centres.back() - centres.front()) / (centres.size() - 1.0);
    even = std::abs(centres[n] - centres.front() - n * spacing) < 0.05 * std::abs(spacing) &&
           std::abs(spacing) > 1e-9 * std::max(1.0, std::abs(centres[n]));
  }
  if (!even) {
    throw InputError("{}: {} is not evenly spaced, in degrees or a unit of length, as swsim wrote it",
                     file.path().string(), name);
  }
  return centres;
}

/// The coordinate of a single cell does not tell its width, so it takes that of the cells `across` it.
CellAxis cells_around(const std::vector<double>& centres, const std::vector<double>& across) {
  const auto& spaced = centres.size() > 1 ? centres : across;
  const double spacing =
      spaced.size() > 1 ? std::abs(spaced.back() - spaced.front()) / (spaced.size() - 1.0) : 1;
  return {std::min(centres.front(), centres.back()) - spacing / 2, spacing, static_cast<int>(centres.size())};
}

}  // namespace

int CellAxis::cell_at(double position) const {
  return static_cast<int>(std::clamp((position - first_edge) / spacing, 0.0, count - 1.0));
}

bool is_map(const OutputReader& file, const ResultVariable& variable) {
  const auto& dimensions = variable.dimensions;
  const std::size_t rank = dimensions.size();
  if (rank < 2 || rank > 4 || variable.type == StoredType::text) {
    return false;
  }
  const std::string directions{direction_of(file, dimensions[rank - 2]),
                               direction_of(file, dimensions.back())};
  return (directions == "YX" || directions == "XY") && (rank < 3 || file.has(dimensions[rank - 3])) &&
         (rank < 4 || TimeAxis::is_time(file, dimensions.front()));
}

StoredMap::StoredMap(const OutputReader& file, const std::string& name)
    : file_(file), variable_(file.variable(name)) {
  if (!is_map(file, variable_)) {
    throw InputError("{}: {} is not a map", file.path().string(), name);
  }
  const auto& dimensions = variable_.dimensions;
  const std::size_t rank = dimensions.size();
  for (std::size_t axis = 0; axis + 2 < rank; ++axis) {
    (axis == 0 && TimeAxis::is_time(file, dimensions[0]) ? time_dimension_ : level_dimension_) =
        dimensions[axis];
  }
  transposed_ = direction_of(file, dimensions.back()) == 'Y';
  const auto& x_name = dimensions[rank - (transposed_ ? 2 : 1)];
  const auto x = even_coordinates(file, x_name);
  const auto y = even_coordinates(file, dimensions[rank - (transposed_ ? 1 : 2)]);
  x_ = cells_around(x, y);
  y_ = cells_around(y, x);
  x_falls_ = x.back() < x.front();
  y_falls_ = y.back() < y.front();
  on_sphere_ = file.variable(x_name).units == "degrees_east";
  if (on_sphere_ && std::max(std::abs(y.front()), std::abs(y.back())) > 90) {
    throw InputError("{}: the latitudes of {} pass a pole", file.path().string(), name);
  }
}

MapField StoredMap::read(std::size_t record, std::size_t level) const {
  std::vector<std::size_t> leading;
  if (!time_dimension_.empty()) {
    leading.push_back(record);
  }
  if (!level_dimension_.empty()) {
    leading.push_back(level);
  }
  MapField field{x_, y_, file_.read(variable_.name, leading)};
  if (x_falls_ || y_falls_ || transposed_) {
    const std::vector<double> stored = field.values;
    const std::size_t nx = x_.count;
    const std::size_t ny = y_.count;
    for (std::size_t cell = 0; cell < stored.size(); ++cell) {
      const std::size_t i = x_falls_ ? nx - 1 - cell % nx : cell % nx;
      const std::size_t j = y_falls_ ? ny - 1 - cell / nx : cell / nx;
      field.values[cell] = stored[transposed_ ? i * ny + j : j * nx + i];
    }
  }
  return field;
}

std::optional<MapField> read_fixed_map(const OutputReader& file, const std::string& name) {
  if (!file.has(name) || !is_map(file, file.variable(name))) {
    return std::nullopt;
  }
  return StoredMap(file, name).read();
}

std::optional<MapField> read_bed_elevation(const OutputReader& file) {
  if (auto elevation = read_fixed_map(file, "elevation")) {
    return elevation;
  }
  auto bed = read_fixed_map(file, "depth");
  if (bed) {
    std::ranges::for_each(bed->values, [](double& value) { value = -value; });
  }
  return bed;
}

}  // namespace swsim
