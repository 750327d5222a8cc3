#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "sim/device/queue.hpp"
#include "sim/model/member.hpp"
#include "sim/model/records.hpp"
#include "sim/model/stability.hpp"
#include "sim/solver/reals.hpp"
#include "sim/solver/slabs/slab.hpp"
#include "sim/solver/terms.hpp"

namespace swsim {

/// A buffer in a batch's layout, with some planes for each member.
struct Planes {
  Buffer buffer;
  int count = 0;
  Precision precision = Precision::float32;
};

/// As the planes of a level lie.
template <typename T>
std::vector<T> in_plane_order(const Flow<T>& flow, int layers) {
  return layers == 1 ? std::vector{flow.eta1, flow.u1, flow.v1}
                     : std::vector{flow.eta1, flow.eta2, flow.u1, flow.u2, flow.v1, flow.v2};
}

/// What all the members of a run share, whichever batch they are in.
struct Discretisation {
  Grid grid;
  Terms terms;
  TimeStep step;
  Slabs slabs{};
};

/// A bit each for west, east, south and north, if the slab holds that side.
int side_bits(const BoundarySettings& boundaries, bool (*is_wanted)(Side), const Grid& grid,
              const Slab& slab);
/// The values in each stored row of a plane.
int pitch_of(const Grid& grid);

/// Members side by side on a device: their constants, and the way to and from their buffers.
class Batch {
 public:
  Batch(Device& on_device, const Discretisation& shared, std::vector<Member> all_members, int halo_rows);

  Queue& queue() const { return device.queue(); }
  std::size_t size() const { return members.size(); }
  /// What all members share.
  const Settings& settings() const { return members.front().settings; }

  /// A member's own step: the run's, halved as often as the water has outrun it.
  TimeStep step_of(int times_halved) const { return TimeStep{step_s, substeps}.halved(times_halved); }
  const std::vector<int>& halvings() const { return halvings_; }
  void set_halvings(std::size_t slot, int count);

  Planes allocate(int planes) const { return allocate(planes, precision); }
  Planes allocate(int planes, Precision of_values) const;
  /// The values are those of the whole grid, or else of the held rows alone.
  void write(const Planes& target, std::size_t slot, int plane, std::span<const double> values) const;
  /// One field a slot. Null leaves a slot as it is, and a field equal to the slot's before it is sent only
  /// once.
  void write_all(const Planes& target, int plane, const std::vector<SharedField>& fields) const;
  /// By slot: what `make` gives for each member. One with the same `recipe` as the member before shares its
  /// result.
  template <typename Recipe, typename Make>
  auto shared_among_members(const Recipe& recipe, const Make& make) const {
    std::vector<std::invoke_result_t<Make, const Member&>> made;
    std::optional<std::invoke_result_t<Recipe, const Member&>> last;
    for (const Member& member : members) {
      auto own = recipe(member);
      made.push_back(own == last ? made.back() : make(member));
      last = std::move(own);
    }
    return made;
  }
  /// Of the whole grid, and empty on all slabs but the first.
  RealArray read(const Planes& source, std::size_t slot, int plane) const;
  /// The same of all its planes.
  std::vector<RealArray> read_all(const Planes& source, std::size_t slot) const;
  Region region_of(const Planes& planes, std::size_t slot, int plane, RowSpan held_rows) const;
  /// Those with a sub-grid, once for all members that share one.
  std::vector<SharedBed> relief_beds() const;

  /// For kernels whose bits depend on the width of their vectors, which must then follow from the device
  /// alone.
  int device_lanes() const;
  /// One work-item for each lane of each member.
  LaunchSize lane_range(int lanes) const;
  /// The same without the halos, but for the rest of the last work-group.
  LaunchSize own_lane_range(int lanes) const;
  /// With the macros that every kernel over a batch asks for.
  Program program(const std::string& file, int lanes = 1) const;
  /// The same with the grid's size as a constant on a GPU. A CPU gains nothing from that, and would rebuild
  /// for each grid.
  Program fitted_program(const std::string& file, int lanes) const;
  /// Of kernels/support.cl.
  Kernel support_kernel(const std::string& name) const;
  /// Passes BASIN_PARAMETERS, then `rest`.
  void launch(const Kernel& kernel, const LaunchSize& range, const Arguments& rest,
              const Arguments& last = {}) const;
  /// One work-item for each cell of each member.
  void launch(const Kernel& kernel, const Arguments& rest) const;
  Argument real(double value) const { return real_argument(value, precision); }

  Device& device;
  const std::vector<Member> members;
  const double step_s;         ///< of the run, in which its clock counts
  const int substeps;          ///< of a split step, or 0
  const double max_speed_m_s;  ///< that the step allows for
  const Grid grid;             ///< the whole one
  const Slab slab;
  const Precision precision;
  const Terms terms;
  const records::Layout layout;
  std::vector<double> flood_ceilings_m;  ///< by slot, with wetting and drying
  Buffer relief;                         ///< a copy for each of the `relief_beds`

 private:
  std::vector<records::Row> held_row_records(const Settings& of_member, TimeStep step) const;

  std::vector<int> halvings_;               ///< by slot
  std::vector<std::size_t> relief_copies_;  ///< likewise
  Buffer physics_;
  Buffer rows_;
  Planes depth_;
};

}  // namespace swsim
