#pragma once

#include <algorithm>
#include <cmath>

#include "sim/io/output/output_reader.hpp"

namespace swsim::test {

/// The names of the variables in which two files of statistics differ by more than rounding. With `binned`,
/// quantiles may differ by 1% of the largest member, or by 1 cm.
inline std::string differing_statistics(const std::filesystem::path& found_file,
                                        const std::filesystem::path& exact_file, bool binned) {
  const OutputReader found(found_file);
  const OutputReader exact(exact_file);
  std::string names = found.variables().size() == exact.variables().size() ? "" : "(their number) ";
  for (const ResultVariable& variable : exact.variables()) {
    const std::string& name = variable.name;
    if (variable.type == StoredType::text) {
      names += found.read_labels(name) == exact.read_labels(name) ? "" : name + ' ';
      continue;
    }
    const Field values = exact.read(name);
    double largest = 0;
    std::ranges::for_each(values, [&](double value) { largest = std::fmax(largest, std::abs(value)); });
    const bool is_binned = binned && name.ends_with("_quantile");
    const auto agree = [&](double a, double b) {
      // Between members of opposite sign, a quantile may be far smaller than either.
      const double allowed = variable.units == "m" ? std::max(0.01, 0.01 * std::abs(b)) : 0.01 * largest;
      return std::isnan(b) ? std::isnan(a) : std::abs(a - b) <= (is_binned ? allowed : 1e-6 * largest);
    };
    const bool same = found.variable(name).attributes == variable.attributes &&
                      std::ranges::equal(found.read(name), values, agree);
    names += same ? "" : name + ' ';
  }
  return names;
}

}  // namespace swsim::test
