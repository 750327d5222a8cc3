#include "sim/observers/forcing_checksums.hpp"

#include <algorithm>
#include <cmath>

#include "sim/io/output/checksum.hpp"

namespace swsim {

ForcingChecksums forcing_checksums(const Member& member, Step step, double step_s) {
  // The last step of a run may end beyond its files, but the one before it cannot.
  const double interval_s = member.settings.forcing.interval_s;
  const double last_s = std::floor(static_cast<double>(step - 1) * step_s / interval_s) * interval_s;

  ForcingChecksums checksums;
  for (const InputInfo& input : input_table()) {
    if (step == 0 || !may_vary(input.use) || !member.settings.fields.from_file(input.key)) {
      continue;
    }
    const SharedField last = member.inputs->field(input.key, last_s);
    Checksum sum;
    for (const auto& frame : {member.inputs->field(input.key, 0), last}) {
      for (const double value : *frame) {
        sum.add(static_cast<float>(value));  // the last bits of a double may differ from build to build
      }
    }
    checksums[std::string(input.key)] = sum.text();
  }
  if (const SharedTide tide = step > 0 ? member.inputs->boundary_tide() : nullptr) {
    Checksum sum;
    for (const Flow<Field>& part : tide->parts) {
      for (const Field* const values : {&part.eta1, &part.u1, &part.v1}) {
        std::ranges::for_each(*values, [&](double value) { sum.add(static_cast<float>(value)); });
      }
    }
    checksums["tides"] = sum.text();
  }
  return checksums;
}

}  // namespace swsim
