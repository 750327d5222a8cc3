#include "sim/observers/forcing_checksums.hpp"

#include <algorithm>
#include <cmath>

#include "sim/io/output/checksum.hpp"

namespace swsim {
namespace {

template <typename T>
auto forcing_parts(const Weather<T>& air, const Flow<T>& outside) {
  return std::to_array<std::pair<const char*, T>>({{"forcing.tau_x", air.tau_x},
                                                   {"forcing.tau_y", air.tau_y},
                                                   {"forcing.wind_u", air.wind_u},
                                                   {"forcing.wind_v", air.wind_v},
                                                   {"forcing.pressure", air.pressure},
                                                   {"boundaries.outside.eta1", outside.eta1},
                                                   {"boundaries.outside.eta2", outside.eta2},
                                                   {"boundaries.outside.u1", outside.u1},
                                                   {"boundaries.outside.v1", outside.v1},
                                                   {"boundaries.outside.u2", outside.u2},
                                                   {"boundaries.outside.v2", outside.v2}});
}

}  // namespace

ForcingChecksums forcing_checksums(const Member& member, Step step, double step_s) {
  const auto& settings = member.settings;
  const auto specs = forcing_parts(settings.forcing.weather, settings.boundaries.outside);
  const auto from_file = [](const auto& part) {
    return part.second && std::holds_alternative<FileField>(part.second->source);
  };
  if (step == 0 || std::ranges::none_of(specs, from_file)) {
    return {};
  }
  const auto frames_at = [&](double time_s) {
    return forcing_parts(member.inputs->weather(time_s), member.inputs->outside(time_s));
  };
  // The last step of a run may end beyond its files, but the one before it cannot.
  const double interval_s = settings.forcing.interval_s;
  const auto last = frames_at(std::floor(static_cast<double>(step - 1) * step_s / interval_s) * interval_s);
  const auto first = frames_at(0);

  ForcingChecksums checksums;
  for (std::size_t n = 0; n < specs.size(); ++n) {
    if (!from_file(specs.at(n)) || !first.at(n).second) {
      continue;
    }
    Checksum sum;
    for (const auto& frame : {first.at(n).second, last.at(n).second}) {
      for (const double value : *frame) {
        sum.add(static_cast<float>(value));  // the last bits of a double may differ from build to build
      }
    }
    checksums[specs.at(n).first] = sum.text();
  }
  return checksums;
}

}  // namespace swsim
