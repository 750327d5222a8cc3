#include "sim/solver/forcing/forcing.hpp"

#include <algorithm>

namespace swsim {

FramePair::FramePair(const Batch& batch, int planes, bool varies, Maker make)
    : make_(std::move(make)),
      interval_s_(batch.settings().forcing.interval_s),
      varies_(varies),
      before_(batch.allocate(planes)),
      after_(varies ? batch.allocate(planes) : before_) {
  if (!varies) {
    make_(0, before_);
  }
}

void FramePair::move_to(std::int64_t first, bool with_next) {
  if (!varies_) {
    return;
  }
  if (first_ != first) {
    if (first_ == first - 1 && has_next_) {
      std::swap(before_, after_);
    } else {
      make_(static_cast<double>(first) * interval_s_, before_);
    }
    first_ = first;
    has_next_ = false;
  }
  if (with_next && !has_next_) {
    make_(static_cast<double>(first + 1) * interval_s_, after_);
    has_next_ = true;
  }
  with_next_ = with_next;
}

Forcing::Forcing(const Batch& batch)
    : batch_(batch),
      schedule_(batch.settings().forcing.interval_s, batch.step_s),
      weather_maker_(batch),
      potential_(batch.terms.tidal_potential ? std::optional<TidalPotential>(batch) : std::nullopt),
      weather_(batch, records::WEATHER_PLANES, weather_varies(), [this](double time_s, const Planes& frame) {
        weather_maker_.make(time_s, frame);
        if (potential_) {
          potential_->add_to(frame, time_s);
        }
      }) {
  if (!weather_varies()) {
    weather_maker_.finish();
  }
  if (batch.terms.open_sides) {
    sponge_ = make_sponge(batch);
  }
  if (batch.terms.outside) {
    outside_maker_.emplace(batch);
    outside_ = FramePair(batch, batch.terms.level_planes(), outside_maker_->varies(),
                         [this](double time_s, const Planes& frame) { outside_maker_->make(time_s, frame); });
  }
}

Arguments Forcing::frames(Step step, bool for_stepping) {
  const double interval_s = batch_.settings().forcing.interval_s;
  const std::int64_t frame = varies() ? schedule_.latest_multiple(step) : 0;
  const double frame_time_s = static_cast<double>(frame) * interval_s;
  const Step frame_step = first_step_at(frame_time_s, batch_.step_s);
  const double weight =
      std::max(0.0, (static_cast<double>(frame_step) * batch_.step_s - frame_time_s) / interval_s);
  constexpr double rounding = 1e-9;
  const double weight_per_step = varies() ? batch_.step_s / interval_s : 0;
  weather_.move_to(frame, for_stepping || step > frame_step || weight > rounding);
  if (for_stepping) {
    outside_.move_to(frame, true);
  }
  return weather_.arguments() +
         Arguments{step, frame_step, batch_.real(weight), batch_.real(weight_per_step)};
}

}  // namespace swsim
