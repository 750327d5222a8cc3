#include "tests/defaults/brief_run.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "sim/config/config.hpp"

namespace swsim::test {

int BriefRun::launch(const std::string& yaml, const std::string& options, const std::string& name) {
  folder.write(name + ".yaml", yaml);
  return run(fmt::format("swsim {}.yaml {}", name, options));
}

Settings BriefRun::resolved(const std::string& yaml, const std::string& options) {
  const int status = launch(yaml, options + " --dry-run > resolved.yaml");
  CAPTURE(output);
  REQUIRE(status == 0);
  return load_config(folder / "resolved.yaml");
}

Field BriefRun::last(const std::string& variable, const std::string& file) const {
  const OutputReader result(folder / file);
  return result.variable(variable).has_records() ? result.read(variable, {result.record_count() - 1})
                                                 : result.read(variable);
}

double BriefRun::highest(const std::string& variable, const std::string& file) const {
  const Field values = OutputReader(folder / file).read(variable);
  return std::accumulate(values.begin(), values.end(), std::nan(""),
                         [](double so_far, double value) { return std::fmax(so_far, value); });
}

void BriefRun::write_relief(const std::function<double(int i, int j)>& elevation_m) const {
  std::string text =
      fmt::format("ncols {}\nnrows {}\nxllcorner -92\nyllcorner 27\ncellsize 0.1\n", coast_nx, coast_ny);
  for (int j = coast_ny - 1; j >= 0; --j) {
    for (int i = 0; i < coast_nx; ++i) {
      text += fmt::format("{}{}", elevation_m(i, j), i + 1 < coast_nx ? ' ' : '\n');
    }
  }
  folder.write("relief.asc", text);
}

}  // namespace swsim::test
