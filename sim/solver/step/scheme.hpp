// How a pass over a batch is made. The driver rotates the levels, and knows no more than this.
#pragma once

#include <memory>
#include <optional>

#include "sim/solver/batch.hpp"
#include "sim/solver/step/tuning.hpp"

namespace swsim {

/// With a sub-grid, the tiles that have only flat cells keep a kernel of their own.
struct FusedTunings {
  Tuning whole;
  std::optional<Tuning> flat{};
};

class Scheme {
 public:
  virtual ~Scheme() = default;

  virtual int most_steps_a_pass() const = 0;
  /// Of the members that have this step. `arguments` are the STEP_PARAMETERS after the basin's, up to the new
  /// levels. The halos of the planes that it reads around each cell are filled first.
  virtual void pass(TimeStep step, const Arguments& arguments,
                    const std::vector<const Planes*>& read) const = 0;
};

/// That of the batch's settings, with tiled or fused kernels as they ask.
std::unique_ptr<Scheme> make_scheme(const Batch& batch, bool weather_varies, const Tuning& tuning);

/// What the best tuning for these members depends on.
Workload workload_of(const Terms& terms, Precision precision, std::size_t cells);

}  // namespace swsim
