#include "sim/fields/derived/discharges.hpp"

#include <cmath>
#include <mutex>

#include "sim/core/formula.hpp"
#include "sim/core/quantity.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/model/sponge.hpp"

namespace swsim {
namespace {

Discharge discharge_of_formula(const std::string& text, const std::string& key, const Settings& settings) {
  const auto formula = std::make_shared<Formula>(text, std::vector<std::string>{"t"}, settings.parameters);
  return [formula, key, mutex = std::make_shared<std::mutex>()](double time_s) {
    const std::scoped_lock lock(*mutex);
    const double m3_s = formula->evaluate({&time_s, 1});
    if (!std::isfinite(m3_s)) {
      throw InputError("{}: the formula is not finite at t = {}", key,
                       format_quantity(time_s, Dimension::time));
    }
    return m3_s;
  };
}

void check_times(const Hydrograph& table, const std::string& subject, const Settings& settings,
                 Reporter& reporter) {
  const auto moment = [&](double time_s) {
    return format_date(settings.time.start + std::chrono::seconds(std::llround(time_s)));
  };
  const double first_s = table.m3_s.begin()->first - table.reach_s;
  const double last_s = table.m3_s.rbegin()->first + table.reach_s;
  if (first_s > 1 || last_s < settings.time.duration_s - 1) {
    throw InputError("{} does not cover the period: it runs from {} to {}, and {} to {} is needed", subject,
                     moment(first_s), moment(last_s), moment(0), moment(settings.time.duration_s));
  }
  std::vector<std::pair<double, double>> gaps_s;  // by length, with their start
  for (auto row = std::next(table.m3_s.begin()); row != table.m3_s.end(); ++row) {
    if (const double from_s = std::prev(row)->first; row->first > 0 && from_s < settings.time.duration_s) {
      gaps_s.emplace_back(row->first - from_s, from_s);
    }
  }
  std::ranges::sort(gaps_s);
  constexpr std::size_t rows_of_a_record = 20;  // a design flood is a few corners, however spaced
  if (gaps_s.size() >= rows_of_a_record && gaps_s.back().first > 12 * gaps_s[gaps_s.size() / 2].first) {
    reporter.warn(fmt::format(
        "{} has no discharge for {} after {}. The run takes a straight line across that gap", subject,
        format_quantity(gaps_s.back().first, Dimension::time), moment(gaps_s.back().second)));
  }
}

}  // namespace

Discharge Discharges::unscaled(const River& river, const Settings& settings) {
  const std::string key = "rivers." + river.name + ".discharge";
  if (const auto* const number = std::get_if<double>(&river.discharge)) {
    return [m3_s = *number](double) { return m3_s; };
  }
  if (const auto* const formula = std::get_if<FormulaField>(&river.discharge)) {
    return discharge_of_formula(formula->text, key, settings);
  }
  const auto& spec = std::get<DischargeTable>(river.discharge);
  const auto table = tables_[river.name].get(spec, [&] {
    return std::make_shared<const Hydrograph>(
        with_context(key, [&] { return read_hydrograph(spec, settings.time.start); }));
  });
  check_times(*table, key + ": " + spec.file.string(), settings, reporter_);
  return [table](double time_s) {
    const auto after = table->m3_s.upper_bound(time_s);
    if (after == table->m3_s.begin() || after == table->m3_s.end()) {
      return (after == table->m3_s.end() ? std::prev(after) : after)->second;
    }
    const auto before = std::prev(after);
    return std::lerp(before->second, after->second,
                     (time_s - before->first) / (after->first - before->first));
  };
}

void Discharges::check_place(const River& river, const Settings& settings, const Bed& bed) const {
  const CellBox interior = interior_block(settings.boundaries, grid_);
  std::vector<std::size_t> near_a_side;
  for (const auto& [cell, share] : cells_of(river, grid_)) {
    if (bed.depth_m[grid_.index(cell)] <= -unsurveyed_height_m) {
      throw InputError("rivers.{}.at: the relief has no values at {}. Move the river, or lessen its radius",
                       river.name, grid_.describe(cell));
    }
    if (bed.is_wet(grid_.index(cell)) && (cell.i < interior.west || cell.i >= interior.east ||
                                          cell.j < interior.south || cell.j >= interior.north)) {
      near_a_side.push_back(grid_.index(cell));
    }
  }
  const Field rates_per_s = near_a_side.empty() ? Field{} : sponge_rates(settings, grid_, bed).front();
  if (std::ranges::any_of(near_a_side, [&](std::size_t cell) { return rates_per_s[cell] > 0; })) {
    reporter_.warn(
        fmt::format("rivers.{}: it enters the sea near an open side, which may take its water at once. "
                    "Make that side a wall, or move the river inward",
                    river.name));
  }
}

std::vector<Discharge> Discharges::of_rivers(const Settings& settings, const Bed& bed) {
  std::vector<Discharge> all;
  for (const River& river : settings.rivers) {
    check_place(river, settings, bed);
    all.emplace_back([scale = river.scale, given = unscaled(river, settings)](double time_s) {
      return scale * given(time_s);
    });
    all.back()(0);  // better to fail now than after hours of work
    all.back()(settings.time.duration_s);
  }
  return all;
}

}  // namespace swsim
