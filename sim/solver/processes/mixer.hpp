// The mixing step: tracers follow the water that has moved since the last one, and the layers exchange water.
#pragma once

#include "sim/solver/observe/section_watch.hpp"
#include "sim/solver/processes/mixing_fields.hpp"
#include "sim/solver/processes/process.hpp"

namespace swsim {

/// Of a variable in what Mixer::show gives.
int mixed_plane(std::string_view variable, const Settings& settings);
/// That a member needs beside its state.
int mixer_planes(const Terms& terms, const Settings& settings);

class Mixer : public Process {
 public:
  Mixer(const Batch& batch, DeviceState& state);

  Step next_after(Step step) const override { return (step / steps_ + 1) * steps_; }
  void begin(const LevelPairs& levels, const std::function<bool(const std::string&)>& is_new) override;
  void prepare(Step step) override { read_fields(step - 1); }
  void apply(Step step, LevelPairs& levels, const Arguments& weather) override;
  void halve(std::size_t slot, const LevelPairs& levels) override;
  bool tallies_its_energy() const override { return true; }

  /// The tracers as they lie in the newest level, which has this step, and the last rate of entrainment. It
  /// makes a step of mixing on a copy, so that output changes nothing, and its values fill the thickness that
  /// it shows.
  const Planes& show(Step step, const LevelPairs& levels);
  /// Adds the tracers' totals, and their fluxes since the last call.
  void fill_in(Step step, const LevelPairs& levels, std::vector<SeriesRow>& rows);
  SectionWatch& sections() { return sections_; }

 private:
  /// For the step of mixing that follows this step.
  void read_fields(Step step);
  void launch(const std::string& kernel, const Arguments& rest);
  void fill_cells(const LevelPairs& levels, const Buffer& held, const Buffer& owed_to_newest,
                  const Buffer& target);
  /// Leaves the volumes in the first of `volumes_`, and returns the tracers. `still_owed` may be null.
  Buffer carry(Step step, const LevelPairs& levels, double span_s, const Buffer& owed,
               const Buffer& still_owed, const Buffer& loads);
  void settle(const Buffer& tracers, double span_s, const Buffer& gone);
  void entrain(LevelPairs& levels, const Arguments& weather, const Buffer& tracers);
  double span_s() const { return static_cast<double>(steps_) * batch_.step_s; }

  const Batch& batch_;
  DeviceState& state_;
  Step steps_;
  bool gains_water_ = batch_.terms.open_sides || batch_.terms.has_sources();
  Program program_;
  std::map<std::string, Kernel> kernels_;
  MixingFields fields_{batch_};
  SectionWatch sections_;
  Planes spare_owed_;
  std::array<Planes, 2> volumes_;
  std::array<Planes, 2> spare_tracers_;
  Planes gone_;
  Planes outflows_;
  Planes shown_;
  Buffer shown_loads_;
  Buffer shown_tracers_;  ///< with no gaps
  Buffer row_totals_;
  Buffer totals_;
  std::optional<Step> shown_step_;
};

}  // namespace swsim
