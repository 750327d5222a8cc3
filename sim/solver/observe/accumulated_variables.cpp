#include "sim/solver/observe/accumulated_variables.hpp"

#include <algorithm>
#include <stdexcept>

namespace swsim {

void AccumulatedVariables::start(std::string_view variable, const Planes& level, Step step) const {
  if (variable == "flood_depth_max") {  // only the host knows low land from the sea
    const auto bed_of = [](const Member& member) { return member.inputs->bed(); };
    batch_.write_all(values_, batch_.terms.accumulated_plane(variable),
                     batch_.shared_among_members(bed_of, [&](const Member& member) {
                       const SharedBed bed = bed_of(member);
                       Field depths_m(bed->wet.size());
                       std::ranges::transform(bed->wet, depths_m.begin(),
                                              [](bool is_sea) { return is_sea ? fill_value : 0; });
                       return std::make_shared<const Field>(std::move(depths_m));
                     }));
  }
  restart(variable, level, step);
}

void AccumulatedVariables::launch(const std::string& kernel, std::string_view variable, const Planes& level,
                                  Step step, const Arguments& rest) const {
  const int plane = batch_.terms.accumulated_plane(variable);
  if (plane < 0) {
    throw std::logic_error(std::string(variable) +
                           " is not among the output variables, so it is not accumulated");
  }
  Program program = batch_.program("kernels/observe/accumulated.cl");
  batch_.terms.define_accumulated_in(program);
  batch_.launch(
      batch_.queue().kernel(program, kernel),
      Arguments{level.buffer, batch_.real(static_cast<double>(step) * batch_.step_s), plane, values_.buffer} +
          rest);
}

}  // namespace swsim
