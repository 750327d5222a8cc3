#include "sim/solver/friction_maps.hpp"

#include "sim/solver/constants.hpp"

namespace swsim {
namespace {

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
        const std::pair given{member.inputs->field(friction_keys.at(which)),
                              member.settings.physics.gravity_m_s2};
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
