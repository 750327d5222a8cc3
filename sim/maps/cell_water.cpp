#include "sim/maps/cell_water.hpp"

#include <algorithm>
#include <cmath>

#include "sim/analysis/statistics/statistic_maps.hpp"
#include "sim/io/output/cf_layout.hpp"

namespace swsim {
namespace {

const char* chance_of_water_name(bool is_peak) { return is_peak ? "flood_probability" : "wet_probability"; }

std::string flood_long_name(const Meaning& meaning) {
  const std::string_view depth = meaning.source->long_name;
  switch (meaning.statistic) {
    case Statistic::minimum:
      return fmt::format("ensemble minimum of {}", depth);
    case Statistic::maximum:
      return fmt::format("ensemble maximum of {}", depth);
    case Statistic::quantile:
      return fmt::format("ensemble quantile of {}", depth);
    case Statistic::exceedance:
      return fmt::format("chance of {} above the threshold", depth);
    case Statistic::probability:
      return meaning.is_of("water_depth") ? "chance of being under water" : "chance of flooding so far";
    default:
      return std::string(depth);
  }
}

}  // namespace

std::optional<Meaning> FloodVariable::meaning_of_name(const std::string& name) {
  using enum Statistic;
  if (name == flood_arrival_name) {
    return Meaning{&info_of("flood_depth_max"), quantile};
  }
  for (const std::string_view source : {"flood_depth_max", "water_depth"}) {
    if (name == source || name == chance_of_water_name(source == "flood_depth_max")) {
      return Meaning{&info_of(source), name == source ? none : probability};
    }
    for (const Statistic statistic : {minimum, maximum, quantile, exceedance}) {
      if (name == statistic_name(source, statistic)) {
        return Meaning{&info_of(source), statistic};
      }
    }
  }
  return std::nullopt;
}

FloodVariable::FloodVariable(const MappedRun& run, const std::string& name) : run_(run) {
  Meaning meaning = meaning_of_name(name).value();
  if (name == flood_arrival_name && !run.file.text_attribute("members_used")) {
    meaning.statistic = Statistic::none;
  }
  subject_ = {name, flood_long_name(meaning), "m", meaning};
  const bool interpolates = subject_.is_chance() || meaning.statistic == Statistic::quantile;
  subject_.units = subject_.is_chance() ? "1" : "m";
  if (run.file.has(time_bounds_name)) {
    throw InputError("a mean depth does not follow from a mean level");
  }
  const auto levels = find(level_variable(), interpolates ? Statistic::maximum : meaning.statistic);
  if (!levels &&
      run.file.text_attribute("members_used").has_value() == (meaning.statistic == Statistic::none)) {
    throw InputError("it is a map of {}", meaning.statistic == Statistic::none ? "one run" : "an ensemble");
  }
  if (!levels) {
    throw InputError("it lacks {0}; add {0} to output.variables, and to any output.statistics",
                     level_variable());
  }
  if (interpolates && !find(level_variable(), Statistic::quantile)) {
    throw InputError("it lacks quantiles of {}; see ensemble.quantiles and output.statistics",
                     level_variable());
  }
  subject_.times = levels->subject().times;
  if (const auto* const stored = find_by_meaning(
          run.file, meaning.statistic == Statistic::quantile ? level_variable() : meaning.source->name,
          meaning.statistic)) {
    subject_.level = CellMap(run, stored->name).subject().level;
  } else if (meaning.statistic == Statistic::quantile) {
    subject_.level = 0.5;
  }
  if (name == flood_arrival_name) {
    const TimeAxis& times = subject_.times.value();
    const std::string origin = date_text(times.date_at(times.seconds()[first_record_of_peaks()]));
    arrival_ = {
        name, "first flooding after " + origin, "h", {&info_of("arrival_time"), meaning.statistic}, times};
    arrival_->level = 0.1;
  }
}

std::size_t FloodVariable::first_record_of_peaks() const {
  const auto& times_s = subject_.times.value().seconds();
  return (std::ranges::lower_bound(times_s, run_.settings.value().output.peaks_after_s) - times_s.begin()) %
         times_s.size();
}

void FloodVariable::choose_level(const MapChoice& choice) {
  const Statistic statistic = subject_.meaning.statistic;
  const bool is_quantile = statistic == Statistic::quantile;
  take_chosen_level(arrival_ ? *arrival_ : subject_, is_quantile || statistic == Statistic::exceedance,
                    choice);
  if (arrival_) {  // a flood has come with a chance of 10% once the depth that has that chance is above 0
    subject_.level = 1 - arrival_->level;
  }
  if (!std::isfinite(subject_.level) || subject_.level < 0 || (is_quantile && subject_.level > 1)) {
    throw InputError("--quantile must be from 0 to 1, and --threshold a depth of 0 m or more");
  }
}

std::optional<CellMap> FloodVariable::find(std::string_view source, Statistic statistic) const {
  if (statistic == Statistic::quantile && run_.file.has(fine_quantiles_name(source))) {
    return CellMap(run_, fine_quantiles_name(source));
  }
  const auto* const variable = find_by_meaning(run_.file, source, statistic);
  return variable != nullptr ? std::optional(CellMap(run_, variable->name)) : std::nullopt;
}

WaterSurface FloodVariable::surface(Statistic statistic, std::size_t record, std::size_t level,
                                    double chance) const {
  WaterSurface surface{find(level_variable(), statistic).value().read(record, level), {}, chance};
  if (const auto held = find(subject_.meaning.source->name, statistic);
      held && has_rain(run_.settings.value())) {
    surface.held_m = held->stored().read(record, level);
  }
  return surface;
}

CellWater FloodVariable::all_levels(std::size_t record) const {
  // Between the lowest member and the highest, at least one lies on either side.
  const double one_member = run_.file.has("member") ? 1.0 / run_.file.variable("member").shape.at(0) : 0;
  const auto inner = [&](double chance) { return std::max(std::min(chance, 1 - one_member), one_member); };
  CellWater water{{surface(Statistic::maximum, record, 0, inner(0))}};
  if (find(level_variable(), Statistic::minimum)) {
    water.surfaces.push_back(surface(Statistic::minimum, record, 0, inner(1)));
  }
  const auto quantiles = find(level_variable(), Statistic::quantile);
  for (std::size_t n = 0; quantiles && n < quantiles->levels().size(); ++n) {
    water.surfaces.push_back(surface(Statistic::quantile, record, n, inner(1 - quantiles->levels()[n])));
  }
  const auto exceedances = find(level_variable(), Statistic::exceedance);
  for (std::size_t n = 0; exceedances && n < exceedances->levels().size(); ++n) {
    water.thresholds.push_back({exceedances->levels()[n], exceedances->read(record, n)});
  }
  if (run_.file.has(chance_of_water_name(is_peak()))) {
    water.thresholds.push_back({NAN, CellMap(run_, chance_of_water_name(is_peak())).read(record)});
  }
  return water;
}

CellWater FloodVariable::read(std::size_t record) const {
  const Statistic statistic = subject_.meaning.statistic;
  if (statistic != Statistic::quantile) {
    return subject_.is_chance() ? all_levels(record) : CellWater{{surface(statistic, record, 0, 0)}};
  }
  const auto quantiles = find(level_variable(), statistic);
  for (std::size_t n = 0; quantiles && n < quantiles->levels().size(); ++n) {
    if (is_same_level(quantiles->levels()[n], subject_.level)) {
      return {{surface(statistic, record, n, 0)}};
    }
  }
  return all_levels(record);
}

}  // namespace swsim
