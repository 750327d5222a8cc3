#include "sim/solver/observe/accumulated_variables.hpp"

#include <algorithm>
#include <stdexcept>

namespace swsim {

void AccumulatedVariables::launch(const std::string& kernel, std::string_view variable, const Planes& level,
                                  Step step, const Arguments& rest) const {
  const auto& names = batch_.terms.accumulated;
  const auto plane = static_cast<int>(std::ranges::find(names, variable) - names.begin());
  if (plane == values_.count) {
    throw std::logic_error(std::string(variable) +
                           " is not among the output variables, so it is not accumulated");
  }
  Program program = batch_.program("kernels/observe/accumulated.cl");
  batch_.terms.define_accumulated_in(program);
  batch_.launch(batch_.queue().kernel(program, kernel),
                Arguments{level.buffer, step, plane, values_.buffer} + rest);
}

}  // namespace swsim
