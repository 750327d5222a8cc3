#include "sim/maps/result_map.hpp"

#include <fmt/format.h>

#include <cmath>

#include "sim/analysis/dry_members.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/maps/runoff.hpp"

namespace swsim {
namespace {

std::string cells_text(const StoredMap& map) {
  return fmt::format("{} x {} cells from {:g} to {:g} and {:g} to {:g}", map.x().count, map.y().count,
                     map.x().first_edge, map.x().last_edge(), map.y().first_edge, map.y().last_edge());
}

/// Where only one run is dry, it counts as a dry member of an ensemble does.
double difference_in_cell(std::array<double, 2> values, const std::array<double, 2>& ground_m, WhenDry rule) {
  fill_dry_members(values, rule, ground_m[std::isnan(values[0]) ? 0 : 1]);
  return values[0] - values[1];
}

}  // namespace

std::vector<std::string> map_names(const OutputReader& file) {
  std::vector<std::string> names;
  for (const ResultVariable& variable : file.variables()) {
    if (is_map(file, variable)) {
      names.push_back(variable.name);
    }
  }
  return names;
}

const MapSubject& ResultMap::Term::subject() const {
  if (!flood) {
    return cells.value().subject();
  }
  const auto& arrival = flood->arrival();
  return arrival ? *arrival : flood->subject();
}

PixelBand ResultMap::Term::arrival_band(std::size_t record, CellBox band) const {
  const FloodVariable& depth = flood.value();
  const auto depths_at = [&](std::size_t at) {
    return flood_band(run, depth, depth.read(at), *relief, band);
  };
  const auto& times_s = depth.subject().times.value().seconds();
  const std::size_t first = depth.first_record_of_peaks();
  if (record < first) {
    throw InputError("--time lies before the forecast, from whose start {} counts", flood_arrival_name);
  }
  PixelBand found = depths_at(record);
  std::ranges::transform(found.values, found.values.begin(),
                         [](float depth_m) { return depth_m > 0 ? 0 : NAN; });
  for (std::size_t at = first + 1; at < record; ++at) {
    const auto hours = static_cast<float>((times_s[at] - times_s[first]) / 3600);
    std::ranges::transform(
        found.values, depths_at(at).values, found.values.begin(),
        [hours](float so_far, float depth_m) { return so_far >= 0 && depth_m == 0 ? hours : so_far; });
  }
  return found;
}

void ResultMap::Term::find_pixels(const std::string& name, const MapChoice& choice, Reporter& reporter) {
  if (!run.settings || !run.depth_m) {
    throw InputError("it has lost its config or its depth");
  }
  if (!run.settings->physics.wet_dry) {
    throw InputError("its run has a fixed coast; set physics.wet_dry");
  }
  flood.emplace(run, name);
  relief = std::make_unique<FineRelief>(run, choice.relief, reporter);
}

ResultMap::ResultMap(const std::filesystem::path& file, const std::string& name, const MapChoice& choice,
                     Reporter& reporter) {
  terms_.emplace_back(file);
  if (!choice.minus.empty()) {
    terms_.emplace_back(choice.minus);
  }
  try_pixels(name, choice, reporter);
  MapChoice same_level = choice;
  for (Term& term : terms_) {
    if (term.flood) {
      term.flood->choose_level(same_level);
    } else if (const auto maps = map_names(term.run.file); std::ranges::count(maps, name) == 0) {
      const bool needs_pixels = FloodVariable::meaning_of_name(name) && lost_detail_.empty();
      throw InputError("{} has no map '{}'{}. It has: {}{}", term.run.file.path().string(), name,
                       needs_pixels ? " on its cells, and --relief is not given" : "",
                       maps.empty() ? "none" : fmt::to_string(fmt::join(maps, " ")),
                       lost_detail_.empty() ? "" : "\n" + lost_detail_);
    } else {
      term.cells.emplace(term.run, name, same_level);
    }
    // The other file's first level may be another.
    for (const auto& [option, level] : {std::pair{"threshold", &same_level.threshold},
                                        {"quantile", &same_level.quantile},
                                        {"mode", &same_level.mode}}) {
      *level = subject().level_name == option ? std::optional(subject().level) : std::nullopt;
    }
  }
  require_same_grids();
  if (const FineRelief* const fine = relief()) {
    const auto& [cells, n] = fine->lattice();
    const Grid pixels = fine->grid().refined(cells, n);
    axes_ = {
        {{pixels.origin.x, pixels.spacing.x, pixels.nx}, {pixels.origin.y, pixels.spacing.y, pixels.ny}}};
    on_sphere_ = pixels.spherical;
  } else {
    const StoredMap& map = terms_.front().cells.value().stored();
    axes_ = {map.x(), map.y()};
    on_sphere_ = map.on_sphere();
  }
}

void ResultMap::try_pixels(const std::string& name, const MapChoice& choice, Reporter& reporter) {
  const bool is_flood = FloodVariable::meaning_of_name(name).has_value();
  if (!choice.relief.empty() && !is_flood) {
    throw InputError(
        "--relief is for flood_depth_max and water_depth, their _min, _max, _quantile and _exceedance, "
        "flood_probability, wet_probability and flood_arrival; not for {}",
        name);
  }
  int finest = 1;
  for (const Term& term : terms_) {
    finest = std::max(finest, term.run.settings ? term.run.settings->bathymetry.subgrid : 1);
  }
  const bool is_arrival = name == flood_arrival_name;
  if (is_arrival && (choice.on_cells || terms_.size() > 1)) {
    throw InputError("{} takes neither --cells nor --minus", name);
  }
  if (!is_flood || choice.on_cells || (choice.relief.empty() && finest == 1 && !is_arrival)) {
    return;
  }
  for (Term& term : terms_) {
    try {
      term.find_pixels(name, choice, reporter);
      term.relief->refine(choice.relief.empty() ? finest : terms_.front().relief->lattice().n);
    } catch (const InputError& error) {
      lost_detail_ = fmt::format("{} of {} cannot be mapped on the relief's pixels: {}", name,
                                 term.run.file.path().string(), error.what());
      break;
    }
  }
  if (!lost_detail_.empty() && (!choice.relief.empty() || is_arrival)) {
    throw InputError("{}", lost_detail_);
  }
  for (Term& term : terms_) {
    if (!lost_detail_.empty()) {
      term.flood.reset();
      term.relief.reset();
    }
  }
}

void ResultMap::require_same_grids() const {
  if (other_run() == nullptr) {
    return;
  }
  const auto cells_of = [](const Term& term) {
    return term.cells ? term.cells->stored() : StoredMap(term.run.file, "depth");
  };
  const StoredMap own = cells_of(terms_.front());
  const StoredMap other = cells_of(terms_.back());
  const std::string own_name = run().file.path().string();
  const std::string other_name = other_run()->file.path().string();
  if (own.on_sphere() != other.on_sphere() || !has_same_cells(own.x(), other.x(), own.on_sphere()) ||
      !has_same_cells(own.y(), other.y())) {
    throw InputError("--minus needs one grid, but {} has {}, and {} has {}", own_name, cells_text(own),
                     other_name, cells_text(other));
  }
  const MapSubject& theirs = terms_.back().subject();
  if (theirs.units != subject().units || theirs.times.has_value() != subject().times.has_value() ||
      theirs.meaning.statistic != subject().meaning.statistic ||
      run().file.has(time_bounds_name) != other_run()->file.has(time_bounds_name)) {
    throw InputError("--minus: {} is not the same kind of map in {} and in {}", subject().name, own_name,
                     other_name);
  }
  if (relief() != nullptr && (relief()->lattice().cells != terms_.back().relief->lattice().cells ||
                              relief()->lattice().n != terms_.back().relief->lattice().n)) {
    throw InputError("--minus: the relief covers other cells of {} than of {}. Check their grid.crs",
                     own_name, other_name);
  }
}

std::size_t ResultMap::other_record(std::size_t record) const {
  const auto& own = subject().times;
  const auto& other = terms_.back().subject().times;
  if (!own || !other) {
    return 0;
  }
  // A record falls on a step, and the two runs' steps may differ.
  const auto step_s = [](const Term& term) {
    return term.run.file.number_attribute("time_step").value_or(0);
  };
  const double slack_s = std::max({step_s(terms_.front()), step_s(terms_.back()), 1e-6});
  const double wanted_s =
      own->seconds().at(record) + static_cast<double>((own->start() - other->start()).count());
  const auto nearest = std::ranges::min_element(other->seconds(), {},
                                                [&](double time_s) { return std::abs(time_s - wanted_s); });
  if (std::abs(*nearest - wanted_s) >= slack_s) {
    throw InputError("--minus: {} has no record at {}; its nearest is at {}. Choose a --time that both have",
                     terms_.back().run.file.path().string(), date_text(other->date_at(wanted_s), true),
                     date_text(other->date_at(*nearest), true));
  }
  return nearest - other->seconds().begin();
}

CellRecord ResultMap::read_cells(std::size_t record) const {
  CellRecord found{terms_.front().cells.value().read(record), {}};
  if (other_run() == nullptr) {
    if (subject().meaning.traits().surface_height && subject().is_value()) {
      hide_runoff(run(), found.values);
    }
    return found;
  }
  const MapField other = terms_.back().cells.value().read(other_record(record));
  const Meaning& meaning = subject().meaning;
  const WhenDry rule =
      meaning.source != nullptr && subject().is_value() ? when_dry(meaning.source->name) : WhenDry::absent;
  const bool is_phase = subject().is_phase();
  for (std::size_t cell = 0; cell < other.values.size(); ++cell) {
    const auto ground_m = [&](const MappedRun& of) {
      return of.ground_m && of.ground_m->values.size() == other.values.size() ? of.ground_m->values[cell]
                                                                              : NAN;
    };
    double& value = found.values.values[cell];
    found.is_wet.push_back(std::abs(value) > 0 || std::abs(other.values[cell]) > 0);
    value = difference_in_cell({value, other.values[cell]}, {ground_m(run()), ground_m(*other_run())}, rule);
    value = is_phase ? std::remainder(value, 360) : value;
  }
  return found;
}

ResultMap::BandReader ResultMap::pixel_bands(std::size_t record) const {
  if (subject().name == flood_arrival_name) {
    return [this, record](CellBox band) { return terms_.front().arrival_band(record, band); };
  }
  std::vector<CellWater> waters;
  waters.reserve(terms_.size());
  for (const Term& term : terms_) {
    waters.push_back(term.flood.value().read(waters.empty() ? record : other_record(record)));
  }
  return [this, waters = std::move(waters)](CellBox band) {
    const auto flood_of = [&](std::size_t n) {
      return flood_band(terms_[n].run, terms_[n].flood.value(), waters[n], *terms_[n].relief, band);
    };
    PixelBand found = flood_of(0);
    const PixelBand other = waters.size() > 1 ? flood_of(1) : PixelBand{};
    for (std::size_t pixel = 0; pixel < other.values.size(); ++pixel) {
      found.values[pixel] -= other.values[pixel];
      found.cover[pixel].is_sea = found.cover[pixel].is_sea || other.cover[pixel].is_sea;
      found.cover[pixel].is_dry = found.cover[pixel].is_dry && other.cover[pixel].is_dry;
    }
    return found;
  };
}

}  // namespace swsim
