#include "sim/model/member.hpp"

#include <algorithm>

namespace swsim {

SharedField OceanInputs::field(std::string_view key, double time_s) {
  const SharedSource given = source(key);
  return given ? given->at(time_s) : nullptr;
}

Flow<SharedField> OceanInputs::flow(const Flow<std::string_view>& inputs, double time_s) {
  const auto part = [&](std::string_view key) { return field(key, time_s); };
  return {part(inputs.eta1), part(inputs.eta2), part(inputs.u1),
          part(inputs.v1),   part(inputs.u2),   part(inputs.v2)};
}

bool OceanInputs::varies(FieldUse use) {
  return std::ranges::any_of(input_table(), [&](const InputInfo& input) {
    const SharedSource given = input.use == use ? source(input.key) : nullptr;
    return given && given->varies();
  });
}

}  // namespace swsim
