#include "tests/regression/summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <iterator>
#include <numeric>
#include <sstream>

#include "sim/io/output/output_reader.hpp"
#include "tests/support/scratch.hpp"

namespace swsim::test {
namespace {

std::vector<double> summarise_field(std::vector<double> values) {
  constexpr std::size_t samples = 5;
  std::erase_if(values, [](double value) { return std::isnan(value); });  // where the layer does not exist
  if (values.empty()) {
    return {};
  }
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  std::vector<double> numbers{std::sqrt(squares / static_cast<double>(values.size()))};
  for (std::size_t sample = 0; sample < samples; ++sample) {
    numbers.push_back(values.at(values.size() * (2 * sample + 1) / (2 * samples)));
  }
  return numbers;
}

}  // namespace

Summary summarise(const std::filesystem::path& snapshots, const std::filesystem::path& series) {
  Summary summary;
  const OutputReader fields(snapshots);
  const std::size_t last = fields.read("time").size() - 1;
  for (const char* const name :
       {"eta1", "eta2", "u1", "v1", "u2", "v2", "vorticity1", "pv2", "tau_x", "tau_y", "pressure"}) {
    if (auto numbers = summarise_field(fields.read(name, {last})); !numbers.empty()) {
      summary[name] = std::move(numbers);
    }
  }
  const OutputReader totals(series);
  for (const char* const name :
       {"volume1", "kinetic_energy", "potential_energy", "max_speed", "courant", "entrained_volume"}) {
    if (const double value = totals.read(name).back(); value != 0) {  // nothing is entrained with wet_dry
      summary[name] = {value};
    }
  }
  return summary;
}

Summary read_summary(const std::filesystem::path& file) {
  Summary summary;
  std::istringstream lines(contents_of(file));
  for (std::string name, numbers; lines >> name && std::getline(lines, numbers);) {
    std::istringstream words(numbers);
    summary[name].assign(std::istream_iterator<double>(words), {});
  }
  return summary;
}

void write_summary(const Summary& summary, const std::filesystem::path& file) {
  std::ofstream text(file);
  for (const auto& [name, numbers] : summary) {
    text << fmt::format("{:<16} {: .12e}\n", name, fmt::join(numbers, " "));
  }
}

Departure largest_departure(const Summary& measured, const Summary& stored) {
  Departure largest;
  for (const auto& [name, expected] : stored) {
    const auto& numbers = measured.at(name);
    for (std::size_t n = 0; n < numbers.size(); ++n) {
      const double size = std::abs((numbers[n] - expected.at(n)) / expected.front());
      if (std::isnan(size)) {
        return {name, INFINITY};
      }
      if (size > largest.size) {
        largest = {name, size};
      }
    }
  }
  return largest;
}

}  // namespace swsim::test
