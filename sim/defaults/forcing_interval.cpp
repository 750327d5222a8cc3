// How often the forcing must be sampled, for straight lines between the samples to follow it.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "sim/core/quantity.hpp"
#include "sim/defaults/choice.hpp"
#include "sim/model/layers.hpp"
#include "sim/model/sponge.hpp"
#include "sim/model/time_scales.hpp"

namespace swsim {
namespace {

/// The next interval to try: a round one, or the spacing of some file's records.
double shorter(double interval_s, std::set<double> spacings_s) {
  spacings_s.insert({300, 120, 60, 30, 15, 10, 5, 2, 1});
  const auto longer = spacings_s.lower_bound(interval_s);
  return longer != spacings_s.begin() ? *std::prev(longer) : interval_s / 2;
}

/// Samples that fall on the records lose nothing. Otherwise they must be close, or they would cut the
/// corners.
bool follows_records(const std::vector<double>& times_s, double interval_s) {
  constexpr double samples_between_records = 8;
  const auto is_sampled = [&](double time_s) {
    return std::abs(std::remainder(time_s, interval_s)) < 1e-3 * interval_s;
  };
  for (std::size_t n = 1; n < times_s.size(); ++n) {
    if (times_s[n] - times_s[n - 1] < samples_between_records * interval_s &&
        !(is_sampled(times_s[n - 1]) && is_sampled(times_s[n]))) {
      return false;
    }
  }
  return true;
}

/// A formula, as seen at a few cells and very many times.
class FormulaProbe {
 public:
  FormulaProbe(const FieldSource& source, const InputInfo& input, const Member& member, const Grid& grid)
      : formula_(source.origin()->formula), duration_s_(member.settings.time.duration_s) {
    std::vector<CellIndex> candidates;
    if (input.use == FieldUse::outside) {
      candidates = zone_cells(member.settings.boundaries, grid);
    }
    const std::size_t count = input.use == FieldUse::outside ? candidates.size() : grid.cell_count();
    constexpr int scattered_cells = 32;
    for (int n = 0; n < scattered_cells && count > 0; ++n) {
      const auto pick = static_cast<std::size_t>(scattered(n) * static_cast<double>(count));
      cells_.push_back(candidates.empty() ? grid.cell_at(pick) : candidates[pick]);
    }
    for (const double share : {0.0, 0.23, 0.59, 0.91}) {  // a small feature may miss all of those
      const SharedField field = source.at(share * duration_s_);
      cells_.push_back(
          grid.cell_at(std::ranges::max_element(*field, {}, [](double value) { return std::abs(value); }) -
                       field->begin()));
    }
    take_samples();
  }

  FormulaProbe(const Discharge& discharge, double duration_s)
      : formula_([discharge](CellIndex, double time_s) { return discharge(time_s); }),
        duration_s_(duration_s),
        cells_(1) {
    take_samples();
  }

  bool is_followed(double interval_s) const {
    constexpr double tolerance = 0.01;
    constexpr double negligible_si = 1e-9;
    return std::ranges::none_of(samples_, [&](const Sample& sample) {
      const double before_s = std::floor(sample.time_s / interval_s) * interval_s;
      const double line =
          std::lerp(formula_(sample.cell, before_s), formula_(sample.cell, before_s + interval_s),
                    (sample.time_s - before_s) / interval_s);
      return std::abs(line - sample.value) > tolerance * size_ + negligible_si;
    });
  }

 private:
  struct Sample {
    CellIndex cell;
    double time_s;
    double value;
  };

  void take_samples() {
    constexpr int times = 2000;
    for (int n = 0; n < times; ++n) {
      // A quarter of them crowd towards the start, where a pulse is likeliest.
      const double time_s = duration_s_ * (n % 4 == 0 ? std::pow(1e-6, scattered(n)) : scattered(n));
      for (const CellIndex cell : cells_) {
        if (const double value = formula_(cell, time_s); std::isfinite(value)) {
          samples_.push_back({cell, time_s, value});
          size_ = std::max(size_, std::abs(value));
        }
      }
    }
  }

  /// Spreads evenly over 0 to 1, and keeps step with no period.
  static double scattered(int n) { return std::fmod((n + 0.5) * std::numbers::phi, 1.0); }

  std::function<double(CellIndex, double)> formula_;
  double duration_s_;
  std::vector<CellIndex> cells_;
  std::vector<Sample> samples_;
  double size_ = 0;
};

/// Sampling more often than this would show the sea nothing more: it is about a leapfrog step.
double finest_useful_s(const Member& member, const Grid& grid) {
  const double depth_m = std::max(std::ranges::max(member.inputs->bed()->depth_m), 1.0);
  return std::min(grid.dx_m(grid.ny / 2), grid.dy_m()) /
         (4 * std::sqrt(wave_gravity_m_s2(member.settings) * depth_m));
}

}  // namespace

void choose_forcing_interval(Choice& choice, const std::vector<Settings>& members) {
  std::vector<std::function<bool(double)>> tests;
  double finest_s = HUGE_VAL;
  std::set<double> spacings_s;
  for (const Settings& settings : members) {
    const Member member{0, settings, choice.inputs.inputs_for(settings)};
    finest_s = std::min(finest_s, finest_useful_s(member, choice.grid));
    constexpr double samples_a_passage = 4;
    tests.emplace_back([longest_s = storm_passage_s(settings, choice.grid) / samples_a_passage](
                           double interval_s) { return interval_s <= longest_s; });
    for (const Discharge& discharge : member.inputs->discharges()) {
      tests.emplace_back([probe = FormulaProbe(discharge, settings.time.duration_s)](double interval_s) {
        return probe.is_followed(interval_s);
      });
    }
    for (const InputInfo& input : input_table()) {
      const SharedSource source = may_vary(input.use) ? member.inputs->source(input.key) : nullptr;
      if (const SharedOrigin origin = source ? source->origin() : nullptr; origin && origin->formula) {
        tests.emplace_back([probe = FormulaProbe(*source, input, member, choice.grid)](double interval_s) {
          return probe.is_followed(interval_s);
        });
      } else if (origin && origin->record_times_s.size() > 1) {
        const double spacing_s = origin->record_times_s[1] - origin->record_times_s[0];
        spacings_s.insert(spacing_s / std::ceil(spacing_s / ForcingSettings{}.interval_s));
        tests.emplace_back(
            [origin](double interval_s) { return follows_records(origin->record_times_s, interval_s); });
      }
    }
  }
  double interval_s = ForcingSettings{}.interval_s;
  while (interval_s > finest_s &&
         !std::ranges::all_of(tests, [&](const auto& test) { return test(interval_s); })) {
    interval_s = shorter(interval_s, spacings_s);
  }
  choice.choose("forcing.interval", choice.settings.forcing.interval_s, interval_s,
                "forcing every " + format_quantity(interval_s, Dimension::time));
}

}  // namespace swsim
