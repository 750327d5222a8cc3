#include "sim/model/member.hpp"

#include <algorithm>

namespace swsim {

SharedField OceanInputs::field(std::string_view key, double time_s) {
  const SharedSource given = source(key);
  return given ? given->at(time_s) : nullptr;
}

Flow<SharedField> OceanInputs::flow(const std::string& section, double time_s) {
  const auto part = [&](const char* name) { return field(section + name, time_s); };
  return {part("eta1"), part("eta2"), part("u1"), part("v1"), part("u2"), part("v2")};
}

bool OceanInputs::varies(FieldUse use) {
  return std::ranges::any_of(input_table(), [&](const InputInfo& input) {
    const SharedSource given = input.use == use ? source(input.key) : nullptr;
    return given && given->varies();
  });
}

}  // namespace swsim
