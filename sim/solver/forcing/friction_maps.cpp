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
      which == records::LINEAR_DRAG ? member.inputs->field("physics.roughness_drag") : nullptr;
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
      const std::size_t behind = direction == records::X ? grid.index((i + grid.nx - 1) % grid.nx, j)
                                                         : grid.index(i, (j + grid.ny - 1) % grid.ny);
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
      std::vector<SharedField> by_slot;
      std::pair<SharedField, double> last;
      for (const Member& member : batch.members) {
        const std::pair given{friction_of(member, which, batch.grid), member.settings.physics.gravity_m_s2};
        by_slot.push_back(given == last
                              ? by_slot.back()
                              : on_faces(*given.first, direction, which, member.settings, batch.grid));
        last = given;
      }
      batch.write_all(maps, plane++, by_slot);
    }
  }
  return maps;
}

}  // namespace swsim
