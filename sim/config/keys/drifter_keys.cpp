// The `drifters` section: releases under names of the user's choosing.
#include <algorithm>

#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/drifter_releases.hpp"

namespace swsim::config {
namespace {

Value release_position(Position& position, const Settings& settings) {
  const auto read = [&position](const Node& node, const Place& place) {
    if (!node.is_list() || node.items.size() != 2) {
      throw InputError("expected [{}], with a point for decimals",
                       on_sphere(place.settings) ? "lon, lat" : "x, y");
    }
    position = read_position(node.items[0], node.items[1], on_sphere(place.settings));
  };
  return {"[lon, lat] or [x, y]", read, [&position, &settings] {
            return numbers_node(std::array{position.x, position.y}, coordinate_measure(on_sphere(settings)));
          }};
}

Value release_section(DrifterRelease& release, const Settings& settings) {
  const Value keys = section({
      {"at", release_position(release.position, settings), "the middle of the release", required},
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
  // With no releases, a blank one stands in for the reference page.
  const auto blank = std::make_shared<DrifterRelease>(DrifterRelease{.name = "NAME"});
  Keys releases;
  for (auto& release : settings.drifters.empty() ? std::span(blank.get(), 1) : std::span(settings.drifters)) {
    releases.push_back({release.name, release_section(release, settings), ""});
  }
  Value value = section(std::move(releases));
  value.read = [&settings, blank](const Node& node, const Place& place) {
    for_each_entry(node, place, [&](const Node& entry, const Place& inner) {
      const auto is_allowed = [](char c) {
        return is_name_character(c) || c == ' ' || c == '-' || (c & 0x80) != 0;
      };
      if (entry.key.empty() || !std::ranges::all_of(entry.key, is_allowed)) {
        throw InputError("the name of a release holds only letters, digits, spaces, - and _; rename it");
      }
      DrifterRelease release{.name = entry.key};
      release_section(release, settings).read(entry, inner);
      settings.drifters.push_back(release);
    });
    if (const auto total = drifter_count(settings.drifters); total > max_drifters) {
      throw InputError("{} drifters are over the limit of {}", total, max_drifters);
    }
  };
  if (settings.drifters.empty()) {
    value.write = [] { return Node{}; };
  }
  return value;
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
