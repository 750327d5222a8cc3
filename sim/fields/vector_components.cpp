#include "sim/fields/vector_components.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace swsim {
namespace {

/// How the keys of the eastward and the northward component end.
constexpr auto component_endings = std::to_array<std::array<std::string_view, 2>>(
    {{".tau_x", ".tau_y"}, {".wind_u", ".wind_v"}, {".u1", ".v1"}, {".u2", ".v2"}});

}  // namespace

std::optional<std::string> other_component(const std::string& key) {
  for (const auto& [east, north] : component_endings) {
    if (key.ends_with(east) || key.ends_with(north)) {
      return key.substr(0, key.size() - east.size()).append(key.ends_with(east) ? north : east);
    }
  }
  return std::nullopt;
}

bool is_eastward_component(const std::string& key) {
  return std::ranges::any_of(component_endings,
                             [&](const auto& endings) { return key.ends_with(endings[0]); });
}

SharedSource turned_component(const std::string& key, const SharedSource& own, const SharedSource& other,
                              const SharedField& angle_rad) {
  const double sign = is_eastward_component(key) ? -1 : 1;
  const auto turn = [sign, angle_rad](const SharedField& along, const SharedField& across) {
    Field turned(along->size());
    for (std::size_t n = 0; n < turned.size(); ++n) {
      turned[n] = (*along)[n] * std::cos((*angle_rad)[n]) + sign * (*across)[n] * std::sin((*angle_rad)[n]);
    }
    return std::make_shared<const Field>(std::move(turned));
  };
  if (!own->varies() && !other->varies()) {
    return std::make_shared<FieldSource>(*turn(own->at(0), other->at(0)));
  }
  using Turned = std::map<std::pair<SharedField, SharedField>, SharedField>;
  return std::make_shared<FieldSource>([=, held = Turned{}](double time_s) mutable {
    const Blend along = own->blend_at(time_s);
    const Blend across = other->blend_at(time_s);
    if (along.weight_after != across.weight_after) {  // the two have their records at different times
      return Blend{turn(own->at(time_s), other->at(time_s))};
    }
    // Each pair of records is turned once, however many moments lie between it and the next.
    Turned kept;
    const auto record = [&](const SharedField& a, const SharedField& b) {
      return kept[{a, b}] = held.contains({a, b}) ? held.at({a, b}) : turn(a, b);
    };
    Blend blend{record(along.before, across.before),
                along.weight_after > 0 ? record(along.after, across.after) : nullptr, along.weight_after};
    held = std::move(kept);
    return blend;
  });
}

}  // namespace swsim
