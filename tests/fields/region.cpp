#include "tests/fields/region.hpp"

#include <cmath>

#include "sim/core/errors.hpp"

namespace swsim::test {

FieldSpec formula(const std::string& text) { return {FormulaField{text}, {}}; }

FileField& file_of(OptionalField& spec) {
  return std::get<FileField>(spec ? spec->source : spec.emplace().source);
}

double sloping(double lon, double lat) { return 2000 + 3 * std::remainder(lon, 360.0) + 10 * lat; }

SyntheticFile regional_file() {
  SyntheticFile file;
  file.axis("lon", steps(-44, 2, 9), "degrees_east");
  file.axis("lat", steps(16, 2, 7), "degrees_north");
  return file;
}

SyntheticFile series_file(const std::string& name, const std::string& units, const Numbers& hours,
                          const Numbers& values, const std::string& time_units) {
  SyntheticFile file = regional_file();
  file.axis("time", steps(0, 1, static_cast<int>(hours.size())), time_units).values = hours;
  file.field(name, {"time", "lat", "lon"}, units,
             [&](auto& at) { return values.at(static_cast<std::size_t>(at[0])); });
  return file;
}

Region::Region() {
  settings.grid = SphereSettings{{-40, -32}, {20, 25}, 1};
  settings.bathymetry.depth = FieldSpec{1000.0, {}};
  settings.bathymetry.min_depth_m = 10;
  settings.layers = {100, {1025, 1027}, 10};
  settings.time.duration_s = day_s;
}

void Region::use_plane(int nx, int ny, double cell_m) {
  settings.grid = PlaneSettings{nx, ny, cell_m, cell_m, 0, 0};
}

FieldSpec Region::save(const SyntheticFile& file) {
  FileField saved;
  saved.paths = {folder / ("input" + std::to_string(++files_saved) + ".nc")};
  file.write(saved.paths.front());
  return {saved, {}};
}

FieldSpec Region::from(const std::string& name, const std::string& variable) const {
  return {FileField{{folder / name}, variable}, {}};
}

void Region::run(const std::string& command) {
  const int status = shell.run(command);
  INFO(command << '\n' << shell.output);
  REQUIRE(status == 0);
}

std::string Region::warnings() {
  reporter.warnings.clear();
  inputs();
  return reporter.warnings;
}

InputLibrary Region::library() {
  const auto doubled = [](Field field, const SmoothSpec& /*spec*/) {
    for (double& value : field) {
      value *= 2;
    }
    return field;
  };
  return {Grid(settings), doubled, reporter};
}

std::string Region::refusal() {
  try {
    inputs();
  } catch (const InputError& error) {
    return error.what();
  }
  throw std::logic_error("the inputs were accepted");
}

double Region::error(const SharedField& field, const std::function<double(double, double)>& expected) const {
  const Grid grid(settings);
  double largest = 0;
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      const double error =
          std::abs(field->at(grid.index(i, j)) - expected(grid.x_centre(i), grid.y_centre(j)));
      largest = std::isnan(error) ? HUGE_VAL : std::max(largest, error);
    }
  }
  return largest;
}

}  // namespace swsim::test
