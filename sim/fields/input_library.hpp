#pragma once

#include <functional>
#include <memory>

#include "sim/core/reporter.hpp"
#include "sim/model/member.hpp"

namespace swsim {

struct Ground;

/// Applies a FIELD's `smooth:`.
using FieldSmoother = std::function<Field(const Field&, const SmoothSpec&)>;

/// Evaluates FIELDs on a run's grid. Members that ask for the same values share one source and one open file.
class InputLibrary {
 public:
  /// `reporter`, and whatever `smoother` refers to, must outlive all the inputs that this hands out.
  InputLibrary(const Grid& grid, FieldSmoother smoother, Reporter& reporter);
  ~InputLibrary();

  /// Opens and checks every input of one member, for the whole run. Throws InputError, naming the key.
  std::shared_ptr<OceanInputs> inputs_for(const Settings& settings);
  /// Only the rivers and the fields that may vary, and of those only some rows, for a slab that has been set
  /// up.
  std::shared_ptr<OceanInputs> forcing_for(const Settings& settings, RowSpan rows);
  /// Lets go of all that it has kept for later members.
  void forget();
  /// The bathymetry alone.
  SharedBed bed_for(const Settings& settings);
  std::shared_ptr<const Ground> ground_for(const Settings& settings);

 private:
  struct Sources;
  struct Inputs;
  std::shared_ptr<Inputs> fields_for(const Settings& settings, std::optional<RowSpan> rows);

  std::unique_ptr<Sources> sources_;
};

}  // namespace swsim
