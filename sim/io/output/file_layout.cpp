#include "sim/io/output/file_layout.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace swsim {

std::vector<std::size_t> FileLayout::shape_of(const FileVariable& variable) const {
  std::vector<std::size_t> shape;
  for (const auto& name : variable.dimensions) {
    const auto found =
        std::find_if(dimensions.begin(), dimensions.end(), [&](const auto& one) { return one.name == name; });
    shape.push_back(name == record_dimension ? 1 : dimensions.at(found - dimensions.begin()).length);
  }
  return shape;
}

std::size_t FileLayout::value_count(const FileVariable& variable) const {
  const auto shape = shape_of(variable);
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
}

double FileLayout::data_bytes(double records) const {
  double bytes = 0;
  for (const auto& variable : variables) {
    bytes += (variable.has_records() ? records : 1.0) * value_count(variable) * bytes_of(variable.type);
  }
  return bytes;
}

void add_missing(FileLayout& layout, const FileLayout& other) {
  const auto add = []<typename Named>(std::vector<Named>& all, const std::vector<Named>& more) {
    std::ranges::copy_if(more, std::back_inserter(all), [&](const Named& one) {
      return std::ranges::count(all, one.name, &Named::name) == 0;
    });
  };
  add(layout.dimensions, other.dimensions);
  add(layout.variables, other.variables);
}

ValueSpan span_of(const RealArray& values) {
  return std::visit([](const auto& array) { return ValueSpan(std::span(array)); }, values);
}

std::size_t bytes_in(const Record& record) {
  std::size_t bytes = 0;
  for (const auto& variable : record) {
    bytes += std::visit([](const auto& values) { return std::span(values).size_bytes(); }, variable.second);
  }
  return bytes;
}

}  // namespace swsim
