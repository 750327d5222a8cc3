#include "sim/solver/processes/mixer.hpp"

#include <cmath>

#include "sim/model/tracer_fields.hpp"
#include "sim/solver/observe/volume_watch.hpp"

namespace swsim {
namespace {

int strata_of(const Settings& settings) { return settings.layers.is_stratified() ? 2 : 1; }

std::vector<std::string> carried_variables(const Terms& terms, const Settings& settings) {
  auto names = tracer_variables(settings);
  std::erase_if(names, [&](const std::string& name) { return info_of(name).layer >= terms.layers; });
  return names;
}

std::vector<StateGroup> mixing_state(const Terms& terms, const Settings& settings) {
  const auto group = [](const std::string& name, bool is_wanted, const std::vector<std::string>& parts,
                        const std::string& meaning, const std::string& units) {
    StateGroup made{name, {}, name == "seen", true};
    for (const std::string& part : is_wanted ? parts : std::vector<std::string>{}) {
      made.arrays.push_back({name + part, meaning, units});
    }
    return made;
  };
  const bool carries = terms.tracers > 0;
  const bool two = terms.layers == 2;
  using Parts = std::vector<std::string>;
  StateGroup tracers{"tracers", {}, false, true};
  for (const std::string& name : tracer_variables(settings)) {
    const auto [long_name, units, standard_name] = description_of(name, settings);
    tracers.arrays.push_back({"tracer_" + name, long_name + " at the last step of mixing", units});
  }
  return {tracers,
          group("owed", carries, two ? Parts{"_u1", "_u2", "_v1", "_v2"} : Parts{"_u1", "_v1"},
                "volume that has crossed the face without its tracers", "m3"),
          group("owed_upward", carries && strata_of(settings) == 2, {""},
                "water that has risen without its tracers", "m"),
          group("held", carries, two ? Parts{"1", "2"} : Parts{"1"}, "thickness that the tracers fill", "m"),
          group("seen", carries && terms.has_sources(), {"_rain", "_rivers"},
                "water that the tracers have been mixed with", "m"),
          group("upward", terms.entrainment, {""}, "water that rose at the last step of mixing", "m"),
          group("dilution", terms.dilution, {""}, "reduced gravity that the lower layer has lost", "m s-2"),
          section_state("loads", carries ? carried_variables(terms, settings) : Parts{}, settings)};
}

/// Tracers keep up with currents of twice the speed that the step allows for.
Step steps_between_mixing(const Batch& batch) {
  constexpr double longest_s = 900;
  const double wanted_s =
      batch.settings().mixing.every_s.value_or(batch.grid.narrowest_m() / (2 * batch.max_speed_m_s));
  const double most_s = std::min(longest_diffusion_s(batch.terms.most_diffusivity_m2_s, batch.grid),
                                 batch.settings().mixing.every_s ? HUGE_VAL : longest_s);
  return static_cast<Step>(std::clamp(
      std::min(std::round(wanted_s / batch.step_s), std::floor(most_s / batch.step_s + 1e-9)), 1.0, 1e15));
}

Program mixing_program(const Batch& batch, bool gains_water) {
  Program program = batch.fitted_program("kernels/mixing/program.cl", batch.device_lanes());
  batch.terms.define_budget_in(program);
  return program.define("TRACERS", batch.terms.tracers)
      .define("STRATA", strata_of(batch.settings()))
      .define("HAS_OPEN_SIDES", batch.terms.open_sides)
      .define("GAINS_WATER", gains_water);
}

}  // namespace

int mixed_plane(std::string_view variable, const Settings& settings) {
  const auto names = tracer_variables(settings);
  return static_cast<int>(std::ranges::find(names, variable) - names.begin());
}

int mixer_planes(const Terms& terms, const Settings& settings) {
  const int values = terms.tracers * strata_of(settings);
  return terms.tracers > 0 || terms.entrainment
             ? 3 * values + 1 + (values > 0 ? 6 : 1) * terms.layers + mixing_field_planes(settings)
             : 0;
}

Mixer::Mixer(const Batch& batch, DeviceState& state)
    : batch_(batch),
      state_(state),
      steps_(steps_between_mixing(batch)),
      program_(mixing_program(batch, gains_water_)),
      sections_(batch, batch.terms.tracers * batch.terms.layers, "section_loads"),
      spare_owed_(batch.allocate(state["owed"].count)),
      volumes_{batch.allocate(state["held"].count), batch.allocate(state["held"].count)},
      spare_tracers_{batch.allocate(state["tracers"].count), batch.allocate(state["tracers"].count)},
      gone_(batch.allocate(gains_water_ ? state["held"].count : 0)),
      outflows_(batch.allocate(batch.terms.entrainment ? batch.terms.layers : 0)),
      shown_(batch.allocate(state["tracers"].count + 1)) {
  const std::size_t bytes = batch.size() * (batch.terms.tracers + 1) * sizeof(double);
  row_totals_ = batch.queue().allocate(bytes * std::max(batch.grid.ny, batch.layout.ny));
  totals_ = batch.queue().allocate(bytes);
  if (const Planes& loads = state["loads"]; loads.buffer) {
    shown_loads_ = batch.queue().allocate(batch.size() *
                                          mixing_state(batch.terms, batch.settings()).back().list_values() *
                                          bytes_in(loads.precision));
  }
}

void Mixer::launch(const std::string& kernel, const Arguments& rest) {
  if (!kernels_.contains(kernel)) {
    kernels_[kernel] = batch_.queue().kernel(program_, kernel);
  }
  batch_.launch(kernels_[kernel], batch_.lane_range(batch_.device_lanes()), fields_.arguments() + rest);
}

void Mixer::read_fields(Step step) {
  const Step last = step - step % steps_;
  fields_.move_to(static_cast<double>(last) * batch_.step_s + span_s() / 2);
}

void Mixer::begin(const LevelPairs& levels, const std::function<bool(const std::string&)>& is_new) {
  const Settings& settings = batch_.settings();
  const int strata = strata_of(settings);
  for (int plane = 0; const std::string& name : tracer_variables(settings)) {
    const std::string key = tracer_key(settings.tracers[plane / strata], "initial", plane % strata);
    const auto first_of = [&](const Member& member) { return member.inputs->field(key); };
    if (is_new("tracer_" + name)) {
      batch_.write_all(state_["tracers"], plane, batch_.shared_among_members(first_of, first_of));
    }
    ++plane;
  }
  if (batch_.terms.tracers > 0 && (is_new("held1") || (batch_.terms.dilution && is_new("dilution")))) {
    fill_cells(levels, {}, {}, {});
    settle(state_["tracers"].buffer, 0, {});
  }
}

void Mixer::fill_cells(const LevelPairs& levels, const Buffer& held, const Buffer& owed_to_newest,
                       const Buffer& target) {
  launch("fill_cells", {levels.previous.buffer, levels.current.buffer, state_["owed"].buffer,
                        state_["owed_upward"].buffer, held, state_["budget"].buffer, state_["seen"].buffer,
                        owed_to_newest, state_["tracers"].buffer, volumes_[0].buffer, gone_.buffer, target});
}

// The two directions take turns to come first.
Buffer Mixer::carry(Step step, const LevelPairs& levels, double span_s, const Buffer& owed,
                    const Buffer& still_owed, const Buffer& loads) {
  Buffer tracers = state_["tracers"].buffer;
  const auto next = [&] {
    std::swap(spare_tracers_[0], spare_tracers_[1]);
    return spare_tracers_[0].buffer;
  };
  fill_cells(levels, state_["held"].buffer, still_owed ? Buffer{} : owed,
             gains_water_ ? tracers = next() : Buffer{});
  for (const Step turn : {0, 1}) {
    const std::string direction = (step / steps_ + turn) % 2 == 0 ? "east" : "north";
    Buffer target = next();
    launch("sweep_" + direction, {volumes_[0].buffer, owed, tracers, sections_.spans(), loads,
                                  volumes_[1].buffer, still_owed, target});
    std::swap(volumes_[0], volumes_[1]);
    tracers = target;
    if (batch_.terms.most_diffusivity_m2_s > 0) {
      target = next();
      launch("diffuse_" + direction, {levels.current.buffer, volumes_[0].buffer, tracers, batch_.real(span_s),
                                      sections_.spans(), loads, target});
      tracers = target;
    }
  }
  return tracers;
}

void Mixer::settle(const Buffer& tracers, double span_s, const Buffer& gone) {
  const Buffer& upward = state_["owed_upward"].buffer;
  launch("settle_tracers",
         {volumes_[0].buffer, gone, upward, tracers, batch_.real(span_s), state_["held"].buffer, upward,
          state_["tracers"].buffer, state_["dilution"].buffer});
}

void Mixer::entrain(LevelPairs& levels, const Arguments& weather, const Buffer& tracers) {
  const Buffer& upward = state_["upward"].buffer;
  launch("find_entrainment", weather + Arguments{levels.previous.buffer, levels.current.buffer, tracers,
                                                 batch_.real(span_s()), upward});
  launch("exchange_transports",
         {upward, state_["dilution"].buffer, batch_.real(span_s()), levels.previous.buffer,
          levels.current.buffer, state_["owed_upward"].buffer, state_["entrained"].buffer});
  launch("move_interface", {upward, levels.previous.buffer, levels.current.buffer, outflows_.buffer});
  launch("bound_exchanged", {outflows_.buffer, levels.previous.buffer, levels.current.buffer});
}

void Mixer::apply(Step step, LevelPairs& levels, const Arguments& weather) {
  shown_step_.reset();
  Buffer tracers;
  if (batch_.terms.tracers > 0) {
    tracers =
        carry(step - 1, levels, span_s(), state_["owed"].buffer, spare_owed_.buffer, state_["loads"].buffer);
    std::swap(state_["owed"], spare_owed_);
  }
  if (batch_.terms.entrainment) {
    entrain(levels, weather, tracers);
  }
  if (tracers) {
    settle(tracers, span_s(), gone_.buffer);
  }
}

void Mixer::halve(std::size_t slot, const LevelPairs& levels) {
  if (const Buffer& owed = state_["owed"].buffer) {
    launch("owe_towards_newest", {levels.previous.buffer, levels.current.buffer, static_cast<int>(slot),
                                  batch_.real(0.5), owed, owed});
  }
}

const Planes& Mixer::show(Step step, const LevelPairs& levels) {
  if (shown_step_ == step) {
    return shown_;
  }
  if (batch_.terms.tracers > 0) {
    read_fields(step);
    const double since_s = static_cast<double>(step % steps_) * batch_.step_s;
    launch("owe_towards_newest", {levels.previous.buffer, levels.current.buffer, -1,
                                  batch_.real(step > 0 ? 1 : 0), state_["owed"].buffer, spare_owed_.buffer});
    if (shown_loads_) {
      batch_.queue().copy(state_["loads"].buffer, shown_loads_);
    }
    shown_tracers_ = carry(step, levels, since_s, spare_owed_.buffer, {}, shown_loads_);
    launch("settle_tracers", {volumes_[0].buffer, gone_.buffer, state_["owed_upward"].buffer, shown_tracers_,
                              batch_.real(since_s), volumes_[1].buffer, Buffer{}, shown_tracers_, Buffer{}});
  }
  launch("show_mixing", {levels.current.buffer, shown_tracers_, state_["upward"].buffer,
                         batch_.real(span_s()), shown_.buffer});
  shown_step_ = step;
  return shown_;
}

void Mixer::fill_in(Step step, const LevelPairs& levels, std::vector<SeriesRow>& rows) {
  if (batch_.terms.tracers == 0) {
    return;
  }
  show(step, levels);
  const std::size_t each = batch_.terms.tracers + 1;
  batch_.launch(batch_.queue().kernel(program_, "total_tracer_rows"),
                {{static_cast<std::size_t>(batch_.layout.ny), each, batch_.size()}, {32, 1, 1}},
                {levels.current.buffer, volumes_[1].buffer, shown_tracers_, row_totals_});
  const Field totals = totals_of_rows(batch_, row_totals_, each, totals_);
  auto loads = sections_.close_interval(shown_loads_, static_cast<double>(step) * batch_.step_s);
  for (std::size_t slot = 0; slot < rows.size(); ++slot) {
    Diagnostics& now = rows[slot].diagnostics;
    rows[slot].tracer_totals.assign(&totals[slot * each], &totals[slot * each + each - 1]);
    now.owed_share =
        totals[slot * each + each - 1] / std::max(2 * (now.volume_m3[0] + now.volume_m3[1]), 1e-30);
    rows[slot].section_loads = loads.empty() ? std::vector<Field>{} : std::move(loads[slot]);
  }
}

extern const ProcessKind mixer{
    .is_wanted =
        [](const Terms& terms, const Settings& settings) {
          return terms.tracers > 0 || terms.entrainment || settings.output.includes("entrainment");
        },
    .state = mixing_state,
    // One cell to fill them, two for each sweep and one for its diffusion, and three to entrain and bound.
    .halo_cells = [](const Settings&) { return 8; },
    .make = [](const Batch& batch, DeviceState& state) -> std::unique_ptr<Process> {
      return std::make_unique<Mixer>(batch, state);
    }};

}  // namespace swsim
