#include "sim/solver/forcing/friction_maps.hpp"

#include <algorithm>

#include "sim/solver/constants.hpp"

namespace swsim {
namespace {

/// At centres. The linear drag includes that of the roughness.
SharedField friction_of(const Member& member, int which, const Grid& grid) {
  const std::string_view key = friction_keys.at(which);
  SharedField given = member.inputs->field(key);
  const SharedField rough =
      which == records::LINEAR_DRAG ? member.inputs->field(input::roughness_drag) : nullptr;
  if (given && !rough) {
    return given;
  }
  Field sum = given ? *given : Field(grid.cell_count(), member.settings.fields.constant(key).value());
  if (rough) {
    std::ranges::transform(sum, *rough, sum.begin(), std::plus<>());
  }
  return std::make_shared<const Field>(std::move(sum));
}

SharedField on_faces(const Field& centres, int direction, int which, const Settings& settings,
                     const Grid& grid) {
  Field faces(centres.size());
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      const std::size_t behind = grid.wrapped_index(i - 1 + direction, j - direction);
      faces[grid.index(i, j)] =
          kernel_friction(settings, which, (centres[behind] + centres[grid.index(i, j)]) / 2);
    }
  }
  return std::make_shared<const Field>(std::move(faces));
}

}  // namespace

Planes make_friction_maps(const Batch& batch) {
  Planes maps = batch.allocate(batch.terms.friction_planes());
  int plane = 0;
  for (int which = 0; which < records::FRICTIONS; ++which) {
    if ((batch.terms.friction_maps >> which & 1) == 0) {
      continue;
    }
    for (const int direction : {records::X, records::Y}) {
      const auto given = [&](const Member& member) {
        return std::pair{friction_of(member, which, batch.grid), member.settings.physics.gravity_m_s2};
      };
      batch.write_all(maps, plane++, batch.shared_among_members(given, [&](const Member& member) {
        return on_faces(*given(member).first, direction, which, member.settings, batch.grid);
      }));
    }
  }
  return maps;
}

}  // namespace swsim
