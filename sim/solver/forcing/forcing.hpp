#pragma once

#include <functional>
#include <optional>

#include "sim/model/schedule.hpp"
#include "sim/solver/batch.hpp"
#include "sim/solver/forcing/open_sides.hpp"
#include "sim/solver/forcing/sources.hpp"
#include "sim/solver/forcing/tidal_potential.hpp"
#include "sim/solver/forcing/weather_maker.hpp"

namespace swsim {

/// The frames on either side of the present. Steady forcing has one frame, which serves as both.
class FramePair {
 public:
  using Maker = std::function<void(double time_s, const Planes& frame)>;

  FramePair() = default;
  FramePair(const Batch& batch, int planes, bool varies, const Maker& make);

  bool varies() const { return varies_; }
  /// Makes frame `first`, and the next if `with_next`, unless it has them.
  void move_to(std::int64_t first, bool with_next);
  Arguments arguments() const { return {before_.buffer, has_next_ ? after_.buffer : before_.buffer}; }

 private:
  Maker make_;
  double interval_s_ = 0;
  bool varies_ = false;
  std::optional<std::int64_t> first_;
  bool has_next_ = false;

  Planes before_;
  Planes after_;
};

/// All that drives a batch, as frames: the step kernels know nothing of storms or files.
class Forcing {
 public:
  explicit Forcing(const Batch& batch);

  bool weather_varies() const {
    return weather_maker_.varies() || potential_ || (rivers_ && rivers_->varies());
  }
  bool varies() const { return weather_.varies() || outside_.varies(); }
  /// The first step after this one that needs new frames, or `target` if that is sooner.
  Step next_event(Step step, Step target) const;

  /// Makes the frames for the steps from this one until the next event.
  void prepare(Step step);
  /// The kernels' FRAME_PARAMETERS and those of the open sides, for a pass within the prepared steps.
  /// `own_step` counts steps that are halved so often.
  Arguments for_pass(Step own_step, int halvings) const;

  /// The FRAME_PARAMETERS of one of the prepared steps.
  Arguments prepared_frames(Step step) const { return weather_.arguments() + clock(step, 0, prepared_); }
  /// The same for any moment alone. At the end of a run, the next frame may lie beyond what the
  /// inputs cover.
  Arguments frames_at(Step step);

 private:
  /// Where a step lies among the frames.
  struct Place {
    std::int64_t frame = 0;
    Step frame_step = 0;  ///< the first at or after that frame
    double weight = 0;    ///< of the next frame at that step
  };

  Place place_of(Step step) const;
  std::int64_t outside_frame(Step step) const;
  Arguments clock(Step own_step, int halvings, const Place& place) const;

  const Batch& batch_;
  double interval_s_;
  Schedule schedule_;
  WeatherMaker weather_maker_;
  std::optional<TidalPotential> potential_;
  std::optional<RiverCells> rivers_;
  std::optional<OutsideMaker> outside_maker_;
  FramePair weather_;
  FramePair outside_;
  Planes sponge_;
  Place prepared_;
  int outside_lead_ = 0;  ///< frames by which the outside is ahead of the weather
};

}  // namespace swsim
