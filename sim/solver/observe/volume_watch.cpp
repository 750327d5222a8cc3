#include "sim/solver/observe/volume_watch.hpp"

#include "sim/solver/slabs/exchange.hpp"

namespace swsim {
namespace {

constexpr const char* opening_volume_name = "opening_volume";

}  // namespace

StateGroup budget_state(const Terms& terms) {
  StateGroup group{"budget", {}, true, true};
  for (const std::string& entry : terms.budget_entries()) {
    group.arrays.push_back(
        {entry + "_gain", "thickness that this has added to the mean of the two levels", "m"});
    group.arrays.push_back(
        {entry + "_lead", "thickness that this has added to the newest level, over the other", "m"});
  }
  return group;
}

VolumeWatch::VolumeWatch(const Batch& batch, const DeviceState& state)
    : batch_(batch), sums_(state["budget"]), opening_m3_(batch.size()) {
  if (const std::size_t bytes = batch.size() * entries_.size() * bytes_in(sums_.precision); bytes > 0) {
    rows_ = batch.queue().allocate(bytes * std::max(batch.grid.ny, batch.layout.ny));
    totals_ = batch.queue().allocate(bytes);
  }
}

void VolumeWatch::fill_in(std::vector<SeriesRow>& rows) {
  if (entries_.empty()) {
    return;
  }

  batch_.launch(batch_.support_kernel("total_budget_rows"),
                {{static_cast<std::size_t>(batch_.layout.ny), entries_.size(), batch_.size()}, {32, 1, 1}},
                {sums_.buffer, static_cast<int>(entries_.size()), rows_});
  const Field totals_m3 = totals_of_rows(batch_, rows_, entries_.size(), totals_);
  for (std::size_t slot = 0; slot < rows.size(); ++slot) {
    std::map<std::string, double> by_entry;
    double unexplained_m3 = rows[slot].diagnostics.volume_m3[0] + rows[slot].diagnostics.volume_m3[1];
    if (batch_.terms.reduced_gravity) {  // the deep layer has no volume of its own
      unexplained_m3 -= rows[slot].diagnostics.entrained_volume_m3;
    }
    for (std::size_t n = 0; n < entries_.size(); ++n) {
      unexplained_m3 -= by_entry[entries_[n]] = totals_m3[slot * entries_.size() + n];
    }
    const double opening_m3 = opening_m3_[slot].value_or(unexplained_m3);
    opening_m3_[slot] = opening_m3;
    rows[slot].volumes = {by_entry["rain"], by_entry["rivers"], by_entry["infiltration"], by_entry["sides"],
                          unexplained_m3 - opening_m3};
  }
}

void VolumeWatch::halve(std::size_t slot) const {
  const std::size_t runs = (batch_.layout.ny + 1) * entries_.size();
  halve_running_sums(batch_, slot, sums_.buffer, slot * 2 * runs * batch_.layout.pitch, batch_.layout.pitch,
                     runs);
}

void VolumeWatch::save(std::size_t slot, SavedState& saved) const {
  if (const auto opening_m3 = opening_m3_[slot]) {
    saved.push_back({{opening_volume_name, "volume from which the budget counts", "m3"}, Field{*opening_m3}});
  }
}

// A branch that drops an entry loses what that had added, and opens its budget anew.
void VolumeWatch::restore(std::size_t slot, const SavedState& saved) {
  const auto is_dropped = [&](const SavedArray& array) {
    return array.name.ends_with("_gain") &&
           std::ranges::count(entries_, array.name.substr(0, array.name.find('_'))) == 0;
  };
  if (const auto opening = std::ranges::find(saved, opening_volume_name, &SavedArray::name);
      opening != saved.end() && std::ranges::none_of(saved, is_dropped)) {
    opening_m3_[slot] = widened(opening->values).at(0);
  }
}

Field totals_of_rows(const Batch& batch, const Buffer& rows, std::size_t lists, const Buffer& totals) {
  const std::size_t count = batch.size() * lists;
  const Precision wide = widest_precision(batch.device.info());
  const std::size_t size = bytes_in(wide);
  join_lists(batch, rows,
             {batch.slab.own_south * size, batch.slab.own_rows() * size, count, batch.layout.ny * size});
  batch.queue().launch(batch.support_kernel("total_lists"), {{count, 1, 1}, {32, 1, 1}},
                       {rows, batch.grid.ny, static_cast<int>(count), totals});
  return widened(read_reals(batch.queue(), totals, {0, count * bytes_in(wide)}, wide));
}

void halve_running_sums(const Batch& batch, std::size_t slot, const Buffer& sums, std::size_t first, int run,
                        std::size_t runs) {
  if (sums) {
    batch.launch(batch.support_kernel("halve_running_sums"),
                 {{static_cast<std::size_t>(run), runs, 1}, {16, 1, 1}},
                 {static_cast<int>(slot), sums, static_cast<std::uint64_t>(first), run});
  }
}

}  // namespace swsim
