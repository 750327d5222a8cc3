#pragma once

#include <functional>
#include <optional>

#include "sim/model/schedule.hpp"
#include "sim/solver/batch.hpp"
#include "sim/solver/forcing/open_sides.hpp"
#include "sim/solver/forcing/tidal_potential.hpp"
#include "sim/solver/forcing/weather_maker.hpp"

namespace swsim {

/// The frames on either side of the present. Steady forcing has one frame, which serves as both.
class FramePair {
 public:
  using Maker = std::function<void(double time_s, const Planes& frame)>;

  FramePair() = default;
  FramePair(const Batch& batch, int planes, bool varies, Maker make);

  /// Makes frame `first`, and the next if `with_next`, unless it has them.
  void move_to(std::int64_t first, bool with_next);
  Arguments arguments() const { return {before_.buffer, with_next_ ? after_.buffer : before_.buffer}; }

 private:
  Maker make_;
  double interval_s_ = 0;
  bool varies_ = false;
  std::optional<std::int64_t> first_;
  bool has_next_ = false;
  bool with_next_ = false;
  Planes before_;
  Planes after_;
};

/// All that drives a batch, as frames: the step kernels know nothing of storms or files.
class Forcing {
 public:
  explicit Forcing(const Batch& batch);

  bool weather_varies() const { return weather_maker_.varies() || potential_; }
  bool varies() const { return weather_varies() || (outside_maker_ && outside_maker_->varies()); }
  /// When new frames are due, if anything varies.
  const Schedule& schedule() const { return schedule_; }

  /// The kernels' FRAME_PARAMETERS, for steps from `step` until new frames are due.
  Arguments frames_from(Step step) { return frames(step, true); }
  /// For that moment alone. At the end of a run, the next frame may lie beyond what the inputs cover.
  Arguments frames_at(Step step) { return frames(step, false); }
  /// For a kernel that will not read them.
  Arguments no_frames() const { return {Buffer{}, Buffer{}, Step{}, Step{}, batch_.real(0), batch_.real(0)}; }
  /// The sponge and the outside's frames, for the step last given to `frames_from`.
  Arguments open_sides() const { return Arguments{sponge_.buffer} + outside_.arguments(); }

 private:
  Arguments frames(Step step, bool for_stepping);

  const Batch& batch_;
  Schedule schedule_;
  WeatherMaker weather_maker_;
  std::optional<TidalPotential> potential_;
  std::optional<OutsideMaker> outside_maker_;
  FramePair weather_;
  FramePair outside_;
  Planes sponge_;
};

}  // namespace swsim
