#include "sim/fields/source_cache.hpp"

#include <algorithm>
#include <numeric>

#include "sim/fields/depth_sign.hpp"
#include "sim/fields/file_source.hpp"

namespace swsim {

SourceCache::SourceCache(const Grid& grid, FieldSmoother smoother, Reporter& reporter)
    : grid_(grid), smoother_(std::move(smoother)), reporter_(reporter) {}

SharedBed SourceCache::bed(const Settings& settings) {
  const BathymetrySettings& wanted = settings.bathymetry;
  const OptionalField& spec = wanted.depth ? wanted.depth : wanted.elevation;
  if (!spec) {
    throw InputError("bathymetry: give `depth` or `elevation`");
  }
  const FieldRequest request{wanted.depth ? depth_key : elevation_key,
                             FieldUse::bathymetry,
                             FieldUnit::length,
                             {{0, grid_.nx, 0, grid_.ny}},
                             settings.time.start};
  const Recipe recipe = recipe_for(*spec, request, settings, nullptr);
  const bool needs_water =
      !settings.physics.wet_dry || !settings.fields["initial.eta1"];  // a dam break has none at rest
  return beds_.get({recipe, wanted}, [&] {
    return std::make_shared<const Bed>(
        make_bed(*raw_source(recipe)->at(0), wanted, grid_, smoother_, needs_water, reporter_));
  });
}

SharedSource SourceCache::field(const FieldSpec& spec, const FieldRequest& request, const Settings& settings,
                                const SharedBed& bed) {
  const Recipe recipe = recipe_for(spec, request, settings, bed);
  return finished_[request.key].get(recipe, [&] { return finished_source(recipe); });
}

SourceCache::Recipe SourceCache::recipe_for(const FieldSpec& spec, const FieldRequest& request,
                                            const Settings& settings, const SharedBed& bed) const {
  Recipe recipe{spec, request, {}, nullptr, 0};
  if (const auto* formula = std::get_if<FormulaField>(&spec.source)) {
    recipe.parameters = parameters_used(*formula, request, grid_, settings.parameters);
    recipe.bed = bed;
  }
  if (request.unit == FieldUnit::pressure) {
    recipe.reference_pressure_pa = settings.forcing.reference_pressure_pa;
  }
  return recipe;
}

SharedSource SourceCache::raw_source(Recipe recipe) {
  if (const auto* number = std::get_if<double>(&recipe.spec.source)) {
    return std::make_shared<FieldSource>(Field(grid_.cell_count(), *number));
  }
  if (const auto* formula = std::get_if<FormulaField>(&recipe.spec.source)) {
    return formula_source(*formula, recipe.request, grid_, recipe.parameters, recipe.bed);
  }
  // Members that treat a file's values differently still read it once.
  recipe.spec.smooth.reset();
  recipe.reference_pressure_pa = 0;
  return files_[recipe.request.key].get(recipe, [&] {
    return file_source(std::get<FileField>(recipe.spec.source), recipe.request, grid_, reporter_);
  });
}

SharedSource SourceCache::finished_source(const Recipe& recipe) {
  SharedSource source = raw_source(recipe);
  if (recipe.spec.smooth) {
    source = changed(source, [smoother = smoother_, smooth = *recipe.spec.smooth](const Field& field) {
      return smoother(field, smooth);
    });
  }
  return recipe.request.unit == FieldUnit::pressure ? pressure_departure(source, recipe) : source;
}

SharedSource SourceCache::pressure_departure(const SharedSource& pressure, const Recipe& recipe) {
  const SharedField first = pressure->at(0);  // deciding frame by frame could make the pressure jump
  const double reference_pa = recipe.reference_pressure_pa;
  if (std::accumulate(first->begin(), first->end(), 0.0) / first->size() >= reference_pa / 2) {
    return changed(pressure, [reference_pa](Field field) {
      std::ranges::for_each(field, [&](double& value) { value -= reference_pa; });
      return field;
    });
  }
  const auto [low, high] = std::ranges::minmax(*first);
  if (low > 850 && high < 1100) {
    const bool from_file = std::holds_alternative<FileField>(recipe.spec.source);
    reporter_.warn(fmt::format(
        "{}: values of {:.0f} to {:.0f} are taken as an anomaly in Pa. If they are hectopascals, {}",
        recipe.request.key, low, high, from_file ? "say `units: hPa`" : "multiply them by 100"));
  }
  return pressure;
}

}  // namespace swsim
