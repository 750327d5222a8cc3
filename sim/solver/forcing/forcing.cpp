#include "sim/solver/forcing/forcing.hpp"

#include <algorithm>

namespace swsim {

FramePair::FramePair(const Batch& batch, int planes, bool varies, const Maker& make)
    : make_([&batch, make](double time_s, const Planes& frame) {  // each slab may fail to read its own rows
        batch.slab.team.together([&] { make(time_s, frame); });
      }),
      interval_s_(batch.settings().forcing.interval_s),
      varies_(varies),
      before_(batch.allocate(planes)),
      after_(varies ? batch.allocate(planes) : before_) {
  if (!varies) {
    make(0, before_);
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
}

Forcing::Forcing(const Batch& batch)
    : batch_(batch),
      interval_s_(batch.settings().forcing.interval_s),
      schedule_(interval_s_, batch.step_s),
      weather_maker_(batch),
      potential_(batch.terms.tidal_potential ? std::optional<TidalPotential>(batch) : std::nullopt),
      rivers_(batch.terms.rivers ? std::optional<RiverCells>(batch) : std::nullopt),
      weather_(batch, batch.terms.weather_planes(), weather_varies(),
               [this](double time_s, const Planes& frame) {
                 weather_maker_.make(time_s, frame);
                 if (potential_) {
                   potential_->add_to(frame, time_s);
                 }
                 if (rivers_) {
                   rivers_->scatter(rivers_->inflows_m_s(time_s), frame, records::RIVER_PLANE);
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

Forcing::Place Forcing::place_of(Step step) const {
  const std::int64_t frame = varies() ? schedule_.latest_multiple(step) : 0;
  const double frame_time_s = static_cast<double>(frame) * interval_s_;
  const Step frame_step = first_step_at(frame_time_s, batch_.step_s);
  return {frame, frame_step,
          std::max(0.0, (static_cast<double>(frame_step) * batch_.step_s - frame_time_s) / interval_s_)};
}

// Leapfrog needs the outside at the level that it makes, and a split step on both sides of its own.
std::int64_t Forcing::outside_frame(Step step) const {
  return batch_.terms.split || !outside_maker_ || !outside_maker_->varies()
             ? place_of(step).frame
             : first_step_at(static_cast<double>(step + 1) * batch_.step_s, interval_s_) - 1;
}

Step Forcing::next_event(Step step, Step target) const {
  if (!varies()) {
    return target;
  }
  const Step next = std::min(target, schedule_.next_after(step));
  return next - 1 > step && outside_frame(next - 1) != outside_frame(step) ? next - 1 : next;
}

void Forcing::prepare(Step step) {
  prepared_ = place_of(step);
  weather_.move_to(prepared_.frame, true);
  outside_.move_to(outside_frame(step), true);
  outside_lead_ = static_cast<int>(outside_frame(step) - prepared_.frame);
}

Arguments Forcing::clock(Step own_step, int halvings, const Place& place) const {
  const double step_s = batch_.step_of(halvings).length_s;
  return {own_step, batch_.real(step_s), place.frame_step << halvings, batch_.real(place.weight),
          batch_.real(varies() ? step_s / interval_s_ : 0)};
}

Arguments Forcing::for_pass(Step own_step, int halvings) const {
  return weather_.arguments() + clock(own_step, halvings, prepared_) + Arguments{sponge_.buffer} +
         outside_.arguments() + Arguments{outside_lead_};
}

Arguments Forcing::frames_at(Step step) {
  constexpr double rounding = 1e-9;
  const Place place = place_of(step);
  weather_.move_to(place.frame, step > place.frame_step || place.weight > rounding);
  return weather_.arguments() + clock(step, 0, place);
}

}  // namespace swsim
