#include "sim/solver/step/split_scheme.hpp"

#include <algorithm>

#include "sim/solver/step/tiling.hpp"

namespace swsim {

SplitScheme::SplitScheme(const Batch& batch, bool weather_varies, const std::optional<FusedTunings>& tunings)
    : batch_(batch),
      waves_(batch.allocate(batch.terms.wave_planes())),
      long_step_(batch, weather_varies, tunings, waves_.buffer) {
  const auto fused = tunings ? std::optional(tunings->whole) : std::nullopt;
  if (batch.terms.subgrid) {  // as they are in the flat tiles, which never write them
    const std::vector ones(batch.size(), std::make_shared<const Field>(batch.grid.cell_count(), 1.0));
    for (int plane = waves_.count - records::NARROWS_PLANES; plane < waves_.count; ++plane) {
      batch.write_all(waves_, plane, ones);
    }
  }
  int lanes = 1;
  if (fused) {
    lanes = fused->arrangement == Arrangement::vectors ? fused->lanes : batch.device_lanes();
  }
  const Program around = step_program(batch, "kernels/split/correct.cl", lanes, weather_varies);
  aim_ = batch.queue().kernel(around, "aim_waves");
  correct_ = batch.queue().kernel(around, "correct_step");
  lane_range_ = batch.own_lane_range(lanes);

  prepare_substeps(fused);
}

void SplitScheme::prepare_substeps(const std::optional<Tuning>& fused) {
  const auto program = [this](const std::string& file, int lanes) {
    return batch_.fitted_program(file, lanes).define("HAS_OPEN_SIDES", batch_.terms.open_sides);
  };
  if (!fused) {
    substeps_.add(batch_.queue().kernel(program("kernels/split/substeps_plain.cl", 1), "make_substeps"),
                  lane_range_);
    return;
  }
  const bool for_cpu = fused->arrangement == Arrangement::vectors;
  const int lanes = fused->substep_lanes(batch_.precision);
  const bool marches = fused->bands > 0;
  Program tuned = program(for_cpu   ? "kernels/split/substeps_cpu.cl"
                          : marches ? "kernels/split/substeps_march.cl"
                                    : "kernels/split/substeps_gpu.cl",
                          lanes);
  tuned.define("ROUNDS", fused->rounds)
      .define("PATCH_ROWS", fused->patch)
      .define("PATCHES", fused->patches)
      .define("BANDS", fused->bands)
      .define("GROUP_WIDTH", for_cpu ? fused->patches : fused->width)
      .define("WARP_SHUFFLES", fused->arrangement == Arrangement::shuffles);

  // Passes of equal length have the narrowest halo.
  const int substeps = batch_.step_of(0).made_substeps(batch_.settings().time);
  rounds_a_pass_ = substeps / (substeps / fused->rounds + 1) + 1;
  // A march takes in a halo of rows, and its last band of two then has all its rounds still to make.
  const int overhead_rows = marches ? 3 * rounds_a_pass_ : rounds_a_pass_ + 1;
  // Even widths keep the eastern zone out of the last tile but one.
  TileRule rule{fused->substep_tile(batch_.precision, rounds_a_pass_), lanes, overhead_rows, 1,
                for_cpu || (marches && batch_.terms.open_sides)};
  if (marches && batch_.terms.open_sides) {  // which make some tiles half as slow again
    rule.tallest = 8;
  }
  if (!for_cpu) {  // one lane and one row of land stay
    rule.spared = {(rounds_a_pass_ - 1) / lanes * lanes, marches ? 0 : rounds_a_pass_ - 1};
  }
  const Kernel kernel = batch_.queue().kernel(tuned, "make_substeps");
  for (std::size_t part = 0; const RowSpans& rows : interior_and_edges(batch_, rounds_a_pass_)) {
    if (auto tiles = cut_tiles(batch_, rows, rule); !tiles.empty()) {
      // Those that relax in every row take longest, and must not be left to the end.
      std::ranges::stable_partition(tiles, [this](const records::Tile& tile) {
        return tile.west < batch_.layout.interior_west || tile.east > batch_.layout.interior_east;
      });
      substeps_.add(part, kernel, std::move(tiles), *fused, marches ? fused->bands : fused->patches);
    }
    ++part;
  }
}

void SplitScheme::pass(TimeStep step, const Arguments& arguments,
                       const std::vector<const Planes*>& read) const {
  using namespace records;
  long_step_.pass(step, arguments, read);
  if (batch_.terms.open_sides) {
    exchange_halos(batch_, {{waves_, 1, OPEN_WAVE_PLANES}});
    batch_.launch(aim_, lane_range_, arguments, {waves_.buffer});
  }
  const int substeps = step.made_substeps(batch_.settings().time);
  int source = WAVE_PLANE;
  for (int round = 0; round <= substeps; round += rounds_a_pass_) {
    const int count = std::min(rounds_a_pass_, substeps + 1 - round);
    std::vector<Halo> halos{{waves_, count, source, WAVE_PARTS}};
    if (round == 0) {  // these stay as they are through the substeps
      halos.push_back({waves_, count, DRIVE_PLANE, CARRIED_PLANE - DRIVE_PLANE});
      halos.push_back({waves_, count, CLOSED_WAVE_PLANES});
    }
    substeps_.launch(step, halos, {waves_.buffer, substeps, round, count, source});
    source = WAVE_PARTS - source;
  }
  exchange_halos(batch_, {{waves_, 1, source + SURFACE_PART, 1},
                          {waves_, 1, CARRIED_PLANE, CLOSED_WAVE_PLANES - CARRIED_PLANE}});
  batch_.launch(correct_, lane_range_, arguments, {waves_.buffer, source});
}

}  // namespace swsim
