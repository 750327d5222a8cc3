#pragma once

#include <functional>
#include <optional>

#include "sim/model/schedule.hpp"
#include "sim/solver/batch.hpp"
#include "sim/solver/weather_maker.hpp"

namespace swsim {

/// The frames on either side of the present. Steady forcing has one frame, which serves as both.
class FramePair {
 public:
  using Maker = std::function<void(double time_s, const Planes& frame)>;

  FramePair() = default;
  FramePair(const Batch& batch, int planes, bool varies, Maker make);

  /// Makes frames `first` and `first` + 1, unless it has them.
  void move_to(std::int64_t first);
  Arguments arguments() const { return {before_.buffer, after_.buffer}; }

 private:
  Maker make_;
  double interval_s_ = 0;
  bool varies_ = false;
  std::optional<std::int64_t> first_;
  Planes before_;
  Planes after_;
};

/// All that drives a batch, as frames: the step kernels know nothing of storms or files.
class Forcing {
 public:
  explicit Forcing(const Batch& batch);

  bool weather_varies() const { return weather_maker_.varies(); }
  bool varies() const { return weather_varies() || outside_varies_; }
  /// When new frames are due, if anything varies.
  const Schedule& schedule() const { return schedule_; }

  /// Brings the frames to `step`, and gives the kernels' FRAME_PARAMETERS.
  Arguments frames_at(Step step);
  /// The sponge and the outside's frames, for the step last given to `frames_at`.
  Arguments open_sides() const { return Arguments{sponge_.buffer} + outside_.arguments(); }

 private:
  const Batch& batch_;
  Schedule schedule_;
  WeatherMaker weather_maker_;
  bool outside_varies_;
  FramePair weather_;
  FramePair outside_;
  Planes sponge_;
};

}  // namespace swsim
