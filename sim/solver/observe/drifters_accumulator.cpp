// The `drifters`: the host side of kernels/observe/drifters.cl.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "sim/io/output/checksum.hpp"
#include "sim/model/drifter_releases.hpp"
#include "sim/model/flooding.hpp"
#include "sim/model/places.hpp"
#include "sim/solver/observe/accumulator.hpp"
#include "sim/storms/cyclone.hpp"

namespace swsim {
namespace {

constexpr std::size_t reals_a_drifter = sizeof(records::Drifter) / sizeof(double);
constexpr const char* passage_name = "drifter_passage";

int status_of(const records::Drifter& drifter) { return static_cast<int>(drifter.status); }

/// A release's name may hold anything, and a NetCDF name may not. With the count in it too, a branch that
/// changes the count does not find the old array.
std::string array_name_of(const DrifterRelease& release) {
  Checksum sum;
  sum.add(release.name);
  sum.add(release.count);
  return "drifters_" + sum.text();
}

std::vector<StateGroup> drifter_state(const Settings& settings) {
  if (settings.drifters.empty()) {
    return {};
  }
  StateGroup lists{.name = "drifters", .arrays = {}, .may_begin_late = true};
  for (const auto& release : settings.drifters) {
    lists.arrays.push_back({array_name_of(release),
                            "places and velocities of the drifters of " + release.name + ", in cells", "1"});
    lists.list_lengths.push_back(release.count * reals_a_drifter);
  }
  return {lists,
          {.name = passage_name,
           .arrays = {{passage_name, std::string(info_of(passage_name).long_name), "1"}},
           .may_begin_late = true}};
}

/// How many of the sea's steps make one of the drifters'. It depends on the grid and the step alone, which a
/// branch keeps.
int drifter_stride(const Grid& grid, double step_s) {
  constexpr double fast_current_m_s = 2;  // moves a drifter half a cell at most
  constexpr double most_turn_rad = 0.05;  // of an inertial circle
  constexpr double most_steps = 16;       // a surface wave that is 20 cells long then spans four of them
  double span_s = most_steps * step_s;
  for (int j = 0; j < grid.ny; ++j) {
    span_s = std::min(span_s, std::min(grid.dx_m(j), grid.dy_m()) / 2 / fast_current_m_s);
    span_s = std::min(span_s, most_turn_rad / std::max(std::abs(grid.coriolis_per_s(j)), 1e-30));
  }
  return std::max(static_cast<int>(span_s / step_s), 1);
}

/// The most rows that a drifter crosses in one of its steps.
int drifters_reach(const std::vector<Member>& members, const Grid& grid, double step_s) {
  constexpr double rarest_draw = 0x1p-24;
  double variance_m2 = 0;
  for (const Member& member : members) {
    for (const auto& release : member.settings.drifters) {
      variance_m2 =
          std::max(variance_m2, 2 * release.diffusivity_m2_s * drifter_stride(grid, step_s) * step_s);
    }
  }
  return records::MOST_DRIFTED_ROWS + 1 +
         static_cast<int>(std::sqrt(-2 * variance_m2 * std::log(rarest_draw)) / grid.dy_m());
}

/// Each release of each member has its own random numbers, whatever other releases there are.
std::int64_t random_key(const DrifterRelease& release, const Member& member) {
  Checksum sum;
  sum.add(fmt::format("{} {} {}", member.settings.ensemble ? member.settings.ensemble->seed : 0,
                      member.number, release.name));
  return static_cast<std::int64_t>(std::stoull(sum.text(), nullptr, 16));
}

class DriftersAccumulator : public Accumulator {
 public:
  explicit DriftersAccumulator(const AccumulatorStart& start)
      : batch_(start.batch),
        added_(start.added),
        count_(drifter_count(batch_.settings().drifters)),
        stride_(drifter_stride(batch_.grid, batch_.step_s)),
        drifters_(start.state["drifters"].buffer),
        shown_(batch_.queue().allocate(batch_.size() * bytes_a_member())),
        claims_(batch_.slab.is_whole() ? Buffer{}
                                       : batch_.queue().allocate(batch_.size() * count_ * sizeof(int))),
        passage_(start.state[passage_name]),
        tables_(upload_tables()) {
    Program program = batch_.program("kernels/observe/drifters.cl");
    program.macros["AIR_DENSITY_KG_M3"] = fmt::format("((real){})", air_density_kg_m3);
    program.define("WIND_IS_GIVEN", has_wind_at_10_m(batch_.settings()));
    kernel_ = batch_.queue().kernel(program, "move_drifters");
    // A branch may have left out its parent's drifters.
    if (step_added(added_, passage_name) == start.now.step) {
      passage_ = batch_.allocate(1);
    }
    move(start.now, start.now.step, drifters_, {});  // readies the releases that begin here
  }

  Step next_after(Step step) const override { return (step / stride_ + 1) * stride_; }
  void update(const Instant& now) override { move(now, now.step - stride_, drifters_, passage_.buffer); }

  std::vector<Record> results(const Instant& now) const override {
    const Grid& grid = batch_.grid;
    show(now);
    std::vector<Record> records;
    for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
      Field x(count_, fill_value);
      Field y(count_, fill_value);
      std::vector<float> stranded(count_);
      for_each_released(slot, now.step, [&](std::size_t index, const records::Drifter& drifter) {
        if (status_of(drifter) != records::DEPARTED) {
          x[index] = grid.origin.x + (drifter.cell[0] + drifter.part[0]) * grid.spacing.x;
          y[index] = grid.origin.y + (drifter.cell[1] + drifter.part[1]) * grid.spacing.y;
          stranded[index] = status_of(drifter) == records::STRANDED ? 1 : 0;
        }
      });
      Record& record = records.emplace_back();
      record[grid.spherical ? "lon" : "x"] = std::move(x);
      record[grid.spherical ? "lat" : "y"] = std::move(y);
      record["stranded"] = std::move(stranded);
    }
    return records;
  }

  std::vector<RealArray> snapshot(std::string_view variable, const Instant& now) const override {
    const Grid& grid = batch_.grid;
    show(now);
    std::vector<RealArray> maps;
    for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
      Field map =
          variable == passage_name ? widened(batch_.read(passage_, slot, 0)) : Field(batch_.slab.map_cells());
      if (!batch_.slab.team.leads()) {
        continue;
      }
      double released = 0;
      for_each_released(slot, now.step, [&](std::size_t, const records::Drifter& drifter) {
        ++released;
        map.at(grid.index(static_cast<int>(drifter.cell[0]), static_cast<int>(drifter.cell[1]))) +=
            status_of(drifter) == records::DEPARTED ? 0 : 1;
      });
      const SharedBed bed = batch_.members[slot].inputs->bed();
      for (std::size_t cell = 0; cell < map.size(); ++cell) {
        const double value =
            variable == passage_name ? std::min(map[cell], 1.0) : map[cell] / std::max(released, 1.0);
        map[cell] = bed->is_wet(cell) || value > 0 ? value : land_value();
      }
      maps.emplace_back(std::move(map));
    }
    return maps;
  }

 private:
  /// Ground that can flood has a value in every member, so that an ensemble's mean is a chance there too.
  double land_value() const { return land_floods(batch_.settings()) ? 0 : fill_value; }
  std::size_t bytes_a_member() const { return count_ * reals_a_drifter * bytes_in(batch_.precision); }

  /// The kernel's parameters from `stride` to `reals`.
  Arguments upload_tables() const {
    const Settings& settings = batch_.settings();
    std::vector<int> release_of_drifter;
    for (int number = 0; const auto& release : settings.drifters) {
      release_of_drifter.insert(release_of_drifter.end(), release.count, number++);
    }
    std::vector<records::ReleaseIntegers> integers;
    std::vector<records::ReleaseReals> reals;
    for (const Member& member : batch_.members) {
      std::int64_t first = 0;
      for (const auto& release : member.settings.drifters) {
        const ReleaseSteps steps(release, batch_.step_s, added_);
        integers.push_back({first, release.count, steps.added_at, steps.start, steps.duration,
                            release.layer - 1, random_key(release, member)});
        first += release.count;
        const Position place = release_place(release, member, batch_.grid);
        const auto [i, j] = cell_under(place, batch_.grid);
        reals.push_back({.cell = {static_cast<double>(i), static_cast<double>(j)},
                         .part = {std::clamp(place.x - i, 0.0, 1.0), std::clamp(place.y - j, 0.0, 1.0)},
                         .per_spacing_m = {1 / batch_.grid.dx_m(j), 1 / batch_.grid.dy_m()},
                         .radius_m = release.radius_m,
                         .windage = release.windage,
                         .diffusivity_m2_s = release.diffusivity_m2_s,
                         .max_wind_drag = member.settings.forcing.max_wind_drag});
      }
    }
    Queue& queue = batch_.queue();
    return {stride_,
            side_bits(settings.boundaries, meets_outside, batch_.grid, batch_.slab),
            records::SlabRows{batch_.slab.held.first, batch_.grid.ny, batch_.grid.periodic_y ? 1 : 0,
                              drifters_reach(batch_.members, batch_.grid, batch_.step_s)},
            static_cast<int>(count_),
            static_cast<int>(settings.drifters.size()),
            queue.upload(release_of_drifter),
            queue.upload(integers),
            queue.upload(narrowed_records(reals, batch_.precision))};
  }

  void move(const Instant& now, Step since, const Buffer& target, const Buffer& passage) const {
    batch_.launch(kernel_, {{count_, 1, batch_.size()}, {64, 1, 1}},
                  now.sources + Arguments{since} + tables_ + Arguments{drifters_, target, passage, claims_});
    if (claims_) {
      settle_claims(target);
    }
  }

  /// Gives every slab each drifter as the one with the lowest claim has it.
  void settle_claims(const Buffer& drifters) const {
    const std::size_t size = reals_a_drifter * bytes_in(batch_.precision);
    auto claims = batch_.queue().download<int>(claims_, batch_.size() * count_);
    auto all = batch_.queue().download<std::byte>(drifters, claims.size() * size);
    std::vector<std::array<std::size_t, 2>> claimed;
    Bytes values;
    for (std::size_t n = 0; n < claims.size(); ++n) {
      if (claims[n] != records::NO_CLAIM) {
        claimed.push_back({n, static_cast<std::size_t>(claims[n])});
        values.insert(values.end(), &all[n * size], &all[n * size] + size);
      }
    }
    const auto claimed_by = batch_.slab.team.share(bytes_from(claimed));
    for (std::size_t slab = 0; const Bytes& part : batch_.slab.team.share(std::move(values))) {
      for (const std::byte* next = part.data();
           const auto [n, claim] : values_from<std::array<std::size_t, 2>>(claimed_by[slab++])) {
        if (std::cmp_less(claim, claims[n])) {
          claims[n] = static_cast<int>(claim);
          std::copy_n(next, size, &all[n * size]);
        }
        next += size;
      }
    }
    batch_.queue().write(drifters, all);
  }

  /// A record may fall between two of the drifters' steps. A copy of them takes the short step to it, so that
  /// their paths do not depend on when records are written.
  void show(const Instant& now) const { move(now, now.step / stride_ * stride_, shown_, {}); }

  template <typename Visit>
  void for_each_released(std::size_t slot, Step step, const Visit& visit) const {
    const Field values = widened(
        read_reals(batch_.queue(), shown_, {slot * bytes_a_member(), bytes_a_member()}, batch_.precision));
    std::size_t index = 0;
    for (const auto& release : batch_.members[slot].settings.drifters) {
      const ReleaseSteps steps(release, batch_.step_s, added_);
      for (int n = 0; n < release.count; ++n, ++index) {
        if (records::Drifter drifter{}; steps.of_drifter(n) <= step) {
          std::memcpy(&drifter, &values[index * reals_a_drifter], sizeof drifter);
          visit(index, drifter);
        }
      }
    }
  }

  const Batch& batch_;
  AddedOutput added_;
  std::size_t count_;
  int stride_;
  Buffer drifters_;
  Buffer shown_;
  Buffer claims_;
  Planes& passage_;
  Arguments tables_;
  Kernel kernel_;
};

}  // namespace

extern const AccumulatorKind drifters_accumulator{
    .name = "drifters",
    .state = drifter_state,
    .make = [](const AccumulatorStart& start) -> std::unique_ptr<Accumulator> {
      return std::make_unique<DriftersAccumulator>(start);
    },
    // A slab follows those that can reach it, wherever they go.
    .halo_rows =
        [](const std::vector<Member>& members, const Discretisation& shared) {
          return 2 * drifters_reach(members, shared.grid, shared.step.length_s) + 3;
        }};

}  // namespace swsim
