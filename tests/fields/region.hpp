#pragma once

#include "sim/fields/input_library.hpp"
#include "tests/fields/synthetic_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace swsim::test {

inline constexpr double hour_s = 3600;
inline constexpr double day_s = 24 * hour_s;

FieldSpec formula(const std::string& text);
FileField& file_of(OptionalField& spec);

/// Differs along x and y, and bilinear interpolation gives it exactly.
double sloping(double lon, double lat);

/// Axes `lon` and `lat`, every 2 degrees, around the default Region.
SyntheticFile regional_file();

/// A set-up to change: at first 8 by 5 cells of 1 degree from 40°W 20°N, 1000 m deep, for a day.
struct Region {
  Region();
  void use_plane(int nx, int ny, double cell_m);

  /// Writes `file` under a new name.
  FieldSpec save(const SyntheticFile& file);

  /// Its smoother doubles a field.
  InputLibrary library();
  std::shared_ptr<OceanInputs> inputs() { return library().inputs_for(settings); }

  /// Of the water at rest.
SharedField depth() { return std::make_shared<const Field>(inputs()->bed()->rest_depths_m()); }

/// The message of the InputError that `inputs` must throw.
  std::string refusal();

  /// The largest departure from `expected(x, y)` at the cell centres.
  double error(const SharedField& field, const std::function<double(double, double)>& expected) const;

  Settings settings;
  RecordingReporter reporter;
  ScratchFolder folder;
  int files_saved = 0;
};

}  // namespace swsim::test
