#include "sim/solver/observe/energy_ledger.hpp"

#include <algorithm>
#include <bit>

namespace swsim {
namespace {

constexpr const char* saved_name = "energy_ledger";

double energy_j(const Diagnostics& now) { return now.kinetic_energy_j + now.potential_energy_j; }

}  // namespace

void EnergyLedger::add_sample(double time_s, const Diagnostics& now) {
  auto& [opening, newest, newest_w, work_j, mixing_j] = entries_;
  mixing_j = {is_open() ? mixing_j[0] : now.mixing_loss_j, now.mixing_loss_j};
  const Mark mark{time_s, energy_j(now), now.zone_energy_j};
  if (!is_open()) {
    opening = newest = mark;
  }
  for (std::size_t n = 0; n < work_j.size(); ++n) {
    work_j.at(n) += (time_s - newest.time_s) * (newest_w.at(n) + now.powers_w.at(n)) / 2;
  }
  newest = mark;
  newest_w = now.powers_w;
}

void EnergyLedger::add_loss(const Diagnostics& before, const Diagnostics& after) {
  entries_.work_j[viscous_dissipation] +=
      (energy_j(before) - before.zone_energy_j) - (energy_j(after) - after.zone_energy_j);
}

EnergyBudget EnergyLedger::close() {
  auto& [opening, newest, newest_w, work_j, mixing_j] = entries_;
  EnergyBudget budget;
  if (const double span_s = newest.time_s - opening.time_s; span_s > 0) {
    // What the zones hold came from outside too.
    work_j[boundary_work] += newest.zone_energy_j - opening.zone_energy_j;
    budget.mixing_loss_w = (mixing_j[1] - mixing_j[0]) / span_s;
    budget.residual_w = (newest.energy_j - opening.energy_j) / span_s + budget.mixing_loss_w;
    for (std::size_t n = 0; n < work_j.size(); ++n) {
      budget.powers.at(n) = work_j.at(n) / span_s;
      budget.residual_w += (n < bed_dissipation ? -1 : 1) * budget.powers.at(n);
    }
  }
  opening = newest;
  mixing_j[0] = mixing_j[1];
  work_j = {};
  return budget;
}

SavedArray EnergyLedger::save() const {
  const auto values = std::bit_cast<std::array<double, sizeof(Entries) / sizeof(double)>>(entries_);
  return {{saved_name, "times, energies and powers since the last point of the series", "1"},
          Field(values.begin(), values.end())};
}

void EnergyLedger::restore(const SavedState& saved) {
  std::array<double, sizeof(Entries) / sizeof(double)> values{};
  const auto array = std::ranges::find(saved, saved_name, &SavedArray::name);
  if (const Field* const stored = array == saved.end() ? nullptr : std::get_if<Field>(&array->values);
      stored != nullptr && stored->size() <= values.size()) {  // that of format 2 ends sooner
    std::ranges::copy(*stored, values.begin());
    entries_ = std::bit_cast<Entries>(values);
  }
}

}  // namespace swsim
