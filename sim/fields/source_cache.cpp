#include "sim/fields/source_cache.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/core/wildcards.hpp"
#include "sim/fields/derived/depth_sign.hpp"
#include "sim/fields/derived/relief_overlay.hpp"
#include "sim/fields/records/file_set.hpp"
#include "sim/fields/subgrid/levees.hpp"
#include "sim/fields/subgrid/pixel_reader.hpp"
#include "sim/fields/vector_components.hpp"

namespace swsim {
namespace {

/// Fills the gaps of which the patches give half together, as they do at the corner of four tiles.
SharedField with_shared_cells(Field values, const std::vector<std::shared_ptr<const FileSource>>& files) {
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    double sum = 0;
    double share = 0;
    for (const auto& file : files) {
      const Regridded& patch = file->patch;
      if (patch.valid_share[cell] > 0 && patch.valid_share[cell] < 0.5) {
        sum += patch.valid_share[cell] * patch.values[cell];
        share += patch.valid_share[cell];
      }
    }
    values[cell] = std::isnan(values[cell]) && share >= 0.5 ? sum / share : values[cell];
  }
  return std::make_shared<const Field>(std::move(values));
}

}  // namespace

SourceCache::SourceCache(Grid grid, FieldSmoother smoother, Reporter& reporter)
    : grid_(std::move(grid)), smoother_(std::move(smoother)), reporter_(reporter) {}

std::vector<SourceCache::Recipe> SourceCache::relief_recipes(const Settings& settings, bool is_part) const {
  const BathymetrySettings& wanted = settings.bathymetry;
  const OptionalField& spec = wanted.depth ? wanted.depth : wanted.elevation;
  if (!spec) {
    throw InputError("bathymetry: give `depth` or `elevation`");
  }
  FieldRequest request{wanted.depth ? depth_key : elevation_key,
                       FieldUse::bathymetry,
                       FieldUnit::length,
                       {{0, grid_.nx, 0, grid_.ny}},
                       settings.time.start};
  request.is_patch = !wanted.overlays.empty();
  request.is_part = is_part;
  std::vector recipes{recipe_for(*spec, request, settings, nullptr)};
  for (const FieldSpec& overlay : wanted.overlays) {
    recipes.push_back(recipe_for(overlay, request, settings, nullptr));
  }
  for (Recipe& recipe :
       recipes) {  // a file that covers the cells' centres need not cover the outermost pixels'
    if (is_part && std::holds_alternative<FileField>(recipe.spec.source)) {
      recipe.request.needed.clear();
    }
  }
  return recipes;
}

std::shared_ptr<const Ground> SourceCache::ground(const Settings& settings) {
  const BathymetrySettings& wanted = settings.bathymetry;
  const auto recipes = relief_recipes(settings, false);
  return grounds_.get({recipes, wanted.sea_level_m}, [&] {
    return std::make_shared<const Ground>(make_ground(reliefs(recipes), wanted, grid_, smoother_, reporter_));
  });
}

Field SourceCache::heights_of_part_m(const Settings& settings) {
  const BathymetrySettings& wanted = settings.bathymetry;
  Field heights_m(grid_.cell_count(), unsurveyed_height_m);
  for (const Relief& relief : reliefs(relief_recipes(settings, true))) {
    std::ranges::transform(
        *relief.values_m, heights_m, heights_m.begin(), [&](double value_m, double beneath_m) {
          return std::isnan(value_m) ? beneath_m : (wanted.depth ? -value_m : value_m) - wanted.sea_level_m;
        });
  }
  return heights_m;
}

std::shared_ptr<const SurveyedRelief> SourceCache::survey(const std::shared_ptr<const Ground>& ground,
                                                          const Settings& settings) {
  const BathymetrySettings& wanted = settings.bathymetry;
  const SurveyRequest request{wanted.subgrid,
                              wanted.subgrid > 1 ? settings.layers.upper_thickness_m : HUGE_VAL,
                              settings.compute.precision, wanted.levees};
  const auto cells_as_pixels = [ground, nx = grid_.nx](CellBox box) {
    PixelPatch patch{box, 1, {}};
    for (std::size_t row = box.south; row < static_cast<std::size_t>(box.north); ++row) {
      const double* const first = &ground->depth_m[row * nx];
      std::transform(first + box.west, first + box.east, std::back_inserter(patch.height_m), std::negate{});
    }
    return patch;
  };
  return surveys_.get({ground, request}, [&] {
    return std::make_shared<const SurveyedRelief>(survey_relief(
        request, wanted.subgrid > 1 ? pixel_reader(settings, grid_, wanted.subgrid) : cells_as_pixels,
        levees_of(wanted, grid_), grid_));
  });
}

SharedBed SourceCache::bed(const Settings& settings) {
  const auto relief = ground(settings);
  const auto surveyed = settings.bathymetry.needs_survey() ? survey(relief, settings) : nullptr;
  // A dam break or a valley has none at rest.
  const bool needs_water =
      !settings.physics.wet_dry || !(settings.fields[input::initial.eta1] || has_sources(settings));
  const double layer_m = settings.layers.reduced_gravity ? settings.layers.upper_thickness_m : 0;
  return beds_.get({relief, surveyed.get(), settings.bathymetry, layer_m}, [&] {
    Bed bed = make_bed(*relief, surveyed, settings.bathymetry, grid_, needs_water, reporter_);
    for (std::size_t cell = 0; cell < bed.depth_m.size() && (layer_m > 0 || settings.bathymetry.high_land);
         ++cell) {
      bed.depth_m[cell] = !bed.is_wet(cell) ? -unsurveyed_height_m
                          : layer_m > 0     ? layer_m
                                            : bed.depth_m[cell];
    }
    return std::make_shared<const Bed>(std::move(bed));
  });
}

std::vector<Relief> SourceCache::reliefs(const std::vector<Recipe>& recipes) {
  std::vector<Relief> found;
  std::vector<bool> reached(grid_.cell_count());
  const FieldRequest& request = recipes.front().request;
  std::vector<std::shared_ptr<const FileSource>> files;
  std::vector<const Regridded*> patches(recipes.size());
  for (const Recipe& recipe : recipes) {
    found.push_back({raw_source(recipe)->at(0), recipe.spec.smooth});
    const auto* const file = std::get_if<FileField>(&recipe.spec.source);
    found.back().has_place_on_earth =
        file != nullptr && (grid_.spherical || read_files(*file, recipe.request)->is_projected);
    found.back().points_a_cell = file != nullptr ? read_files(*file, recipe.request)->points_a_cell : 0;
    if (file != nullptr && !file->fill) {
      files.push_back(read_files(*file, recipe.request));
      patches[found.size() - 1] = &files.back()->patch;
      std::transform(reached.begin(), reached.end(), files.back()->reached.begin(), reached.begin(),
                     std::logical_or{});
    } else {
      reached.assign(reached.size(), true);
    }
  }
  if (!request.is_part) {
    with_context(request.key, [&] {
      require_reach([&](CellIndex cell) { return reached[grid_.index(cell.i, cell.j)]; }, request, grid_);
    });
  }
  if (request.is_patch) {
    blend_partial_cells(found, patches, request.key == depth_key);
    found.front().values_m = with_shared_cells(*found.front().values_m, files);
  }
  return found;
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
    if (!settings.parameters.empty()) {  // finding out takes a parse, for each member
      recipe.parameters = parameters_used(*formula, request, grid_, settings.parameters);
    }
    recipe.bed = bed;
  }
  if (request.unit == FieldUnit::pressure) {
    recipe.reference_pressure_pa = settings.forcing.reference_pressure_pa;
  }
  if (const auto other = other_component(request.key);
      other && std::holds_alternative<FileField>(spec.source)) {
    if (const OptionalField& given = settings.fields[*other]; given && settings.fields.from_file(*other)) {
      recipe.other_component = std::get<FileField>(given->source);
    }
  }
  return recipe;
}

SharedSource SourceCache::raw_source(const Recipe& recipe) {
  if (const auto* number = std::get_if<double>(&recipe.spec.source)) {
    return std::make_shared<FieldSource>(Field(
        recipe.request.rows ? grid_.index(0, recipe.request.rows->count) : grid_.cell_count(), *number));
  }
  if (const auto* formula = std::get_if<FormulaField>(&recipe.spec.source)) {
    return formula_source(*formula, recipe.request, grid_, recipe.parameters, recipe.bed);
  }
  const auto files = read_files(std::get<FileField>(recipe.spec.source), recipe.request);
  return {files, files->values.get()};  // holding this keeps the files' entry in the cache alive
}

std::shared_ptr<const FileSource> SourceCache::read_files(const FileField& file,
                                                          const FieldRequest& request) {
  return files_[request.key].get({file, request}, [&] {
    for (const auto& path : matching_files(file.paths)) {
      with_context(request.key, [&] { stamps_.try_emplace(path, path).first->second.require_unchanged(); });
    }
    return std::make_shared<const FileSource>(file_source(file, request, grid_, reporter_));
  });
}

SharedSource SourceCache::towards_east_or_north(const Recipe& recipe, const SharedSource& source) {
  const auto* const file = std::get_if<FileField>(&recipe.spec.source);
  const SharedField angle_rad = file != nullptr ? read_files(*file, recipe.request)->axis_angle_rad : nullptr;
  if (!angle_rad) {
    return source;
  }
  FieldRequest other = recipe.request;
  other.key = other_component(other.key).value_or("");
  if (!recipe.other_component) {
    reporter_.warn(
        fmt::format("{}: {}: its vectors follow its own axes, and cannot be turned to east and north unless "
                    "{} comes from a file too",
                    recipe.request.key, file->paths.front().string(), other.key));
    return source;
  }
  const SharedSource turned = turned_component(
      recipe.request.key, source, raw_source({{*recipe.other_component, {}}, other, {}, nullptr}), angle_rad);
  return !turned->varies()
             ? turned
             : std::make_shared<FieldSource>([turned](double time_s) { return turned->blend_at(time_s); },
                                             source->origin());
}

SharedSource SourceCache::finished_source(const Recipe& recipe) {
  Recipe unsmoothed = recipe;
  if (recipe.spec.smooth) {  // it draws on other rows
    unsmoothed.request.rows.reset();
  }
  SharedSource source = towards_east_or_north(unsmoothed, raw_source(unsmoothed));
  if (recipe.spec.smooth) {
    source = changed(source, [smoother = smoother_, smooth = *recipe.spec.smooth, grid = grid_,
                              rows = recipe.request.rows](const Field& field) {
      return rows ? grid.rows_of(smoother(field, smooth), *rows) : smoother(field, smooth);
    });
  }
  if (recipe.request.unit == FieldUnit::water_flux) {
    // Files have small negative values from their packing, which the kernels take for none.
    const bool is_formula = source->origin() && source->origin()->formula;
    return changed(source, [key = recipe.request.key, is_formula](const Field& field) {
      if (const double least = std::ranges::min(field); is_formula && least < -1e-12) {
        throw InputError("{}: it falls to {:.3g} m/s, and cannot be negative. Write max(0, ...)", key, least);
      }
      if (const double fastest = std::ranges::max(field); fastest > fastest_water_flux_m_s) {
        throw InputError(
            "{}: it reaches {:.3g} m/s, which is {:.3g} mm/h. Give a number with its unit, as 10 mm/h, a "
            "formula in m/s, or a file's `units:`",
            key, fastest, fastest * 3.6e6);
      }
      return field;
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
