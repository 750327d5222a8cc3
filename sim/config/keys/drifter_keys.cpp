// The `drifters` section: releases under names of the user's choosing.
#include <algorithm>

#include "sim/config/keys/named_sections.hpp"
#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/core/errors.hpp"

#include "sim/model/drifter_releases.hpp"

namespace swsim::config {
namespace {

Value release_section(DrifterRelease& release, const Settings& settings) {
  const Value keys = section({
      {"at", position(release.position, settings), "the middle of the release", required},
      {"radius", number(release.radius_m, {Dimension::length, {0, 1e8}}),
       "they start at random in the water of this disc"},
      {"count", count(release.count, 1, max_drifters), "how many"},
      {"start", time_or_date(release.start_s), "when the first enters the water"},
      {"duration", number(release.duration_s, {Dimension::time, not_negative}),
       "they enter one by one, evenly over this time"},
      {"layer", count(release.layer, 1, 2), "whose current they follow; 1 is at the surface"},
      {"windage", number(release.windage, {Dimension::none, {0, 1}}),
       "the share of the 10 m wind that adds to it, such as 0.03"},
      {"diffusivity", number(release.diffusivity_m2_s, {Dimension::none, {0, 1e6}}),
       "of their random walk, m2/s"},
  });
  return then(keys, [&release](const Node&, const Place& place) {
    if (release.layer == 2 && release.windage != 0) {
      place.problems.add(place.inside("windage").key, "the wind does not reach layer 2; remove it");
    }
    if (release.layer > place.settings.layers.count() && place.problems.clear_of({"layers"})) {
      place.problems.add(place.inside("layer").key, "this sea has one layer; use 1, or add `layers`");
    }
  });
}

}  // namespace

Value drifters_section(Settings& settings) {
  const auto declare = [&settings](DrifterRelease& release) { return release_section(release, settings); };
  return then(named_sections(settings.drifters, declare), [&settings](const Node&, const Place&) {
    if (const auto total = drifter_count(settings.drifters); total > max_drifters) {
      throw InputError("{} drifters are over the limit of {}", total, max_drifters);
    }
  });
}

void settle_drifter_maps(Settings& settings) {
  auto& variables = settings.output.variables;
  if (settings.drifters.empty()) {  // so that a spin-up need only leave out the releases
    std::erase_if(variables,
                  [](const auto& name) { return info_of(name).derivation == Derivation::drifters; });
  } else if (std::ranges::count(variables, "drifter_passage") == 0) {
    variables.emplace_back("drifter_passage");
  }
}

}  // namespace swsim::config
