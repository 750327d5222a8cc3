#include "tests/ensemble/basin.hpp"

#include <algorithm>
#include <span>

#include "sim/ensemble/member_files.hpp"
#include "tests/support/catch.hpp"

namespace swsim::test {

// Members differ in their depth, in where their lower layer exists, and in their stability limit.
BasinShell::BasinShell() {
  folder.write("basin.yaml", R"(
parameters: {tau0: 0.1, deep: 300}
grid: {nx: 14, ny: 10, dx: 20 km, f0: 1e-4}
bathymetry: {depth: "x < 20000 ? 0 : deep * x / Lx"}
layers: {upper_thickness: 80}
physics: {viscosity: 100}
initial: {balance: geostrophic}
forcing: {tau_x: tau0 * sin(pi * y / Ly)}
time: {duration: 6 h}
output:
  every: 2 h
  diagnostics_every: 1 h
  variables: [eta1, eta2, u1, hv2]
  stations: {Shelf: [50 km, 50 km], Deep: [250 km, 150 km]}
ensemble:
  members: 5
  seed: 7
  vary:
    parameters.tau0: {normal: [0.1, 0.03]}
    parameters.deep: {uniform: [250, 900]}
    layers.upper_thickness: {uniform: [60, 120]}
    physics.viscosity: {uniform: [50, 500]}
  perturb:
    eta1: {amplitude: 2 cm, length: 60 km}
    eta2: {amplitude: 1 m, length: 40 km}
  thresholds: {eta1: [0, 0.01]}
)");
}

OutputReader BasinShell::member(const std::string& run, int number, const std::string& ending) const {
  return OutputReader(member_file(folder / run, number).replace_extension(ending + ".nc"));
}

void BasinShell::check_same_members(const std::string& run, const std::string& other) const {
  for (int number = 0; number < basin_members; ++number) {
    for (const char* const ending : {"", ".diag", ".checkpoint"}) {
      const auto first = member(run, number, ending);
      const auto second = member(other, number, ending);
      std::string differing;
      for (const auto& variable : first.variables()) {
        if (variable.name != "station_name") {
          const auto one = first.read(variable.name);
          const auto two = second.read(variable.name);
          const bool same = std::ranges::equal(as_bytes(std::span(one)), as_bytes(std::span(two)));
          differing += same ? "" : variable.name + " ";
        }
      }
      CAPTURE(second.path().string(), differing);
      CHECK(differing.empty());
    }
  }
}

std::size_t count_in(const std::string& text, const std::string& words) {
  std::size_t count = 0;
  for (auto at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) {
    ++count;
  }
  return count;
}

}  // namespace swsim::test
