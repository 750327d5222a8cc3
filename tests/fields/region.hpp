#pragma once

#include <fmt/core.h>

#include "sim/fields/input_library.hpp"
#include "tests/fields/synthetic_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

inline constexpr double hour_s = 3600;
inline constexpr double day_s = 24 * hour_s;

FieldSpec formula(const std::string& text);
FileField& file_of(OptionalField& spec);

/// Differs along x and y, and bilinear interpolation gives it exactly.
double sloping(double lon, double lat);

/// Axes `lon` and `lat`, every 2 degrees, around the default Region.
SyntheticFile regional_file();

/// A variable on the axes of `regional_file`, with the same value everywhere in each record.
SyntheticFile series_file(const std::string& name, const std::string& units, const Numbers& hours,
                          const Numbers& values, const std::string& time_units = "hours since 2000-01-01");

inline auto about(double expected, double margin = 1e-9) { return WithinAbs(expected, margin); }

/// A set-up to change: at first 8 by 5 cells of 1 degree from 40°W 20°N, 1000 m deep, for a day.
struct Region {
  Region();
  void use_plane(int nx, int ny, double cell_m);

  /// Writes `file` under a new name.
  FieldSpec save(const SyntheticFile& file);

  /// Files in `folder`.
  FieldSpec from(const std::string& name, const std::string& variable = "") const;

  /// Runs a command in `folder`. It must succeed.
  void run(const std::string& command);

  /// The first cell's value.
  double value(const std::string& key, double time_s = 0) { return inputs()->field(key, time_s)->front(); }

  /// The warnings that opening the inputs gives.
  std::string warnings();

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
  UserShell shell;
  const ScratchFolder& folder = shell.folder;
  int files_saved = 0;
};

}  // namespace swsim::test
