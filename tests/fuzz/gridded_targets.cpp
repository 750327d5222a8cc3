#include "tests/fuzz/gridded_targets.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "sim/fields/records/file_source.hpp"
#include "sim/io/input/time_units.hpp"

namespace swsim::fuzz {
namespace {

void must(bool holds) {
  if (!holds) {
    std::abort();
  }
}

template <typename Action>
void unless_refused(const Action& action) {
  try {
    action();
  } catch (const InputError&) {
    return;
  }
}

struct DeafReporter : Reporter {
  void note(const std::string& /*message*/) override {}
  void warn(const std::string& /*message*/) override {}
};

}  // namespace

void time_units(const std::string& input) {
  for (const Calendar calendar : {Calendar::standard, Calendar::days_360}) {
    unless_refused([&] {
      const TimeUnits units(input, calendar);
      must(counts_from_date(input));
      std::array values{0.0, 43830.04296875, 20200501.5};
      units.undo_single_precision(std::span(values).first(2));
      for (const double value : values) {
        unless_refused([&] { must(std::isfinite(units.date_of(value).epoch_s())); });
      }
    });
  }
}

void gridded_file(const std::string& input) {
  static const auto path = std::filesystem::temp_directory_path() / fmt::format("swsim-fuzz-{}", getpid());
  std::ofstream(path, std::ios::binary) << input;
  Settings settings;
  settings.grid = SphereSettings{{-90, -86}, {22, 26}, 1};
  const Grid grid(settings);
  DeafReporter reporter;
  for (FieldRequest request : {FieldRequest{"bathymetry.elevation", FieldUse::bathymetry},
                               FieldRequest{"forcing.tau_x", FieldUse::forcing, FieldUnit::stress}}) {
    request.needed = {{0, grid.nx, 0, grid.ny}};
    request.start = parse_date("2020-01-01");
    request.duration_s = 600;
    FileField file{.paths = {path}, .units = request.may_vary() ? "Pa" : "m"};
    file.time = input.size() % 3 == 0 ? TimeChoice::cycle : TimeChoice::follow;
    unless_refused([&] {
      const SharedField values = file_source(file, request, grid, reporter).values->at(600);
      must(!request.may_vary() ||
           std::ranges::all_of(*values, [](double value) { return std::isfinite(value); }));
    });
  }
  remove(path);
}

}  // namespace swsim::fuzz
