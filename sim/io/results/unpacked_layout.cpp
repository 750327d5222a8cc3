#include "sim/io/results/unpacked_layout.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {

FileLayout unpacked_layout(const OutputReader& file) {
  FileLayout layout{.dimensions = file.layout().dimensions};
  for (const ResultVariable& stored : file.variables()) {
    FileVariable& variable = layout.variables.emplace_back(stored);
    if (stored.type == StoredType::int32 && (stored.encoding != ValueEncoding{} || stored.has_gaps)) {
      variable.type = StoredType::float32;
    }
    for (const char* const packing : {"scale_factor", "add_offset", "missing_value"}) {
      variable.attributes.erase(packing);
    }
  }
  return layout;
}

std::vector<double> with_fill_in_gaps(std::vector<double> values) {
  std::ranges::replace_if(
      values, [](double value) { return std::isnan(value); }, fill_value);
  return values;
}

}  // namespace swsim
