#include "sim/io/results/alterations.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

/// To single precision, in which some tools store coordinates.
bool same_coordinates(const std::vector<double>& found, const std::vector<double>& written) {
  const double tolerance = 2e-7 * std::max(std::abs(written.front()), std::abs(written.back()));
  return std::ranges::equal(found, written, [&](double a, double b) { return std::abs(a - b) <= tolerance; });
}

std::string change_of_variable(const OutputReader& file, const FileLayout& layout,
                               const FileVariable& written) {
  if (!file.has(written.name)) {
    return fmt::format("it has no variable {}", written.name);
  }
  const auto& found = file.variable(written.name);
  if (found.dimensions != written.dimensions) {
    return fmt::format("{} has other dimensions", written.name);
  }
  const auto shape = layout.shape_of(written);
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (written.dimensions[axis] != record_dimension && found.shape[axis] != shape[axis]) {
      return fmt::format("{} has {} points, not {}", written.dimensions[axis], found.shape[axis],
                         shape[axis]);
    }
  }
  if (const auto units = text_in(written.attributes, "units"); units && found.units != *units) {
    return fmt::format("{} is in '{}', not '{}'", written.name, found.units, *units);
  }
  const bool is_axis = written.dimensions == std::vector{written.name};
  if (is_axis && !written.values.empty() && !same_coordinates(file.read(written.name), written.values)) {
    return fmt::format("{} has other coordinates, or runs the other way", written.name);
  }
  return "";
}

}  // namespace

std::string change_of_contents(const OutputReader& file, const FileLayout& written) {
  for (const auto& variable : written.variables) {
    if (auto change = change_of_variable(file, written, variable); !change.empty()) {
      return change;
    }
  }
  return "";
}

std::string change_that_bars_appending(const OutputReader& file, const FileLayout& written) {
  if (auto change = change_of_contents(file, written); !change.empty()) {
    return change;
  }
  for (const auto& found : file.variables()) {
    const auto own = std::ranges::find(written.variables, found.name, &FileVariable::name);
    if (own == written.variables.end()) {
      if (found.has_records()) {
        return fmt::format("it has gained the variable {}", found.name);
      }
    } else if (found.type != own->type || found.encoding != ValueEncoding{}) {
      return fmt::format("{} is packed, or has another type or fill value", found.name);
    }
  }
  return file.can_grow() ? "" : "its time dimension is no longer unlimited";
}

}  // namespace swsim
