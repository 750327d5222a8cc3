#include "sim/fields/input_library.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "sim/core/typed_text.hpp"
#include "sim/fields/derived/boundary_tides.hpp"
#include "sim/fields/derived/discharges.hpp"
#include "sim/fields/derived/earthquakes.hpp"
#include "sim/fields/derived/roughness_drag.hpp"
#include "sim/fields/source_cache.hpp"
#include "sim/model/layers.hpp"
#include "sim/model/schedule.hpp"
#include "sim/model/sponge.hpp"
#include "sim/model/tracer_fields.hpp"

namespace swsim {
namespace {

/// Passes each message on once, however many members give rise to it.
class OnceReporter : public Reporter {
 public:
  explicit OnceReporter(Reporter& reporter) : reporter_(reporter) {}
  void note(const std::string& message) override { pass(&Reporter::note, message); }
  void warn(const std::string& message) override { pass(&Reporter::warn, message); }

 private:
  void pass(void (Reporter::*tell)(const std::string&), const std::string& message) {
    const std::scoped_lock lock(mutex_);
    if (told_.insert(message).second) {
      (reporter_.*tell)(message);
    }
  }

  Reporter& reporter_;
  std::mutex mutex_;
  std::set<std::string> told_;
};

void require_rotation(const Bed& bed, const Grid& grid) {
  constexpr double negligible_per_s = 1e-12;
  double last_f = 0;
  for (int j = 0; j < grid.ny; ++j) {
    int i = 0;
    while (i < grid.nx && !bed.is_wet(grid.index(i, j))) {
      ++i;
    }
    if (i == grid.nx) {
      continue;
    }
    const double f = grid.coriolis_per_s(j);
    if (std::abs(f) < negligible_per_s || f * last_f < 0) {
      throw InputError(
          "initial.balance: geostrophic needs rotation, but f {} over the water at {}. {}, or give the "
          "velocities yourself",
          f * last_f < 0 ? "changes sign" : "is 0", grid.describe({i, j}),
          grid.spherical ? "Keep the region off the equator" : "Set grid.f0");
    }
    last_f = f;
  }
}

void require_not_negative(const FieldSource& source, const FieldRequest& request, const Grid& grid) {
  const SharedField values = source.at(0);
  if (const auto least = std::ranges::min_element(*values); *least < 0) {
    throw InputError("{}: it is {:g} at {}, and cannot be negative", request.key, *least,
                     grid.describe(grid.cell_at(least - values->begin())));
  }
}

/// With reduced gravity the state is how far the layer has thickened, which either height tells. Both may be
/// null.
SharedSource thickening(const SharedSource& surface, const SharedSource& interface,
                        const Settings& settings) {
  const double factor = interface ? -1 : settings.physics.gravity_m_s2 / reduced_gravity_m_s2(settings);
  return !surface && !interface ? nullptr
                                : changed(interface ? interface : surface, [factor](Field heights_m) {
                                    std::ranges::for_each(heights_m,
                                                          [&](double& height_m) { height_m *= factor; });
                                    return heights_m;
                                  });
}

}  // namespace

struct InputLibrary::Inputs : OceanInputs {
  SharedBed bed() override { return sea_bed; }
  SharedSource source(std::string_view key) override {
    const auto found = sources.find(key);
    return found == sources.end() ? nullptr : found->second;
  }
  SharedTide boundary_tide() override { return tide; }
  const std::vector<Discharge>& discharges() override { return rivers; }

  std::shared_ptr<Reporter> reporter;  ///< streamed files report to it, perhaps after the library is gone
  SharedBed sea_bed;
  std::map<std::string, SharedSource, std::less<>> sources;  ///< by key
  SharedTide tide;
  std::vector<Discharge> rivers;
};

struct InputLibrary::Sources {
  Sources(Grid run_grid, FieldSmoother of_fields, std::shared_ptr<Reporter> once)
      : grid(std::move(run_grid)), smoother(std::move(of_fields)), reporter(std::move(once)) {}

  Grid grid;
  FieldSmoother smoother;
  std::shared_ptr<Reporter> reporter;
  SourceCache cache{grid, smoother, *reporter};
  BoundaryTides tides{grid, cache, *reporter};
  Earthquakes earthquakes{grid, *reporter};
  RoughnessDrag roughness{grid};
  Discharges discharges{grid, *reporter};
};

InputLibrary::InputLibrary(const Grid& grid, FieldSmoother smoother, Reporter& reporter)
    : sources_(
          std::make_unique<Sources>(grid, std::move(smoother), std::make_shared<OnceReporter>(reporter))) {}

InputLibrary::~InputLibrary() = default;

void InputLibrary::forget() {
  sources_ = std::make_unique<Sources>(sources_->grid, sources_->smoother, sources_->reporter);
}

std::shared_ptr<InputLibrary::Inputs> InputLibrary::fields_for(const Settings& settings,
                                                               std::optional<RowSpan> rows) {
  const Grid& grid = sources_->grid;
  auto inputs = std::make_shared<Inputs>();
  inputs->reporter = sources_->reporter;
  inputs->sea_bed = bed_for(settings);
  if (settings.initial.balance == Balance::geostrophic) {
    require_rotation(*inputs->sea_bed, grid);
  }
  const double interval_s = settings.forcing.interval_s;
  const double last_frame_s =
      static_cast<double>(first_step_at(settings.time.duration_s, interval_s)) * interval_s;
  const auto add = [&](const InputInfo& input, const FieldSpec& spec) {
    if (rows && !may_vary(input.use) &&
        !input.key.starts_with("tracers.")) {  // their first values may also lie outside
      return;
    }
    const bool zones_only =
        input.use == FieldUse::outside && !spec.smooth;  // smoothing draws on cells farther in
    FieldRequest request{
        std::string(input.key),
        input.use,
        input.unit,
        zones_only ? outside_zones(settings.boundaries, grid) : std::vector{CellBox{0, grid.nx, 0, grid.ny}},
        settings.time.start,
        settings.time.duration_s,
        input.layer};
    request.rows = rows;
    const SharedSource& source = inputs->sources[request.key] =
        sources_->cache.field(spec, request, settings, inputs->sea_bed);
    if (source->origin() && source->origin()->formula) {
      source->at(last_frame_s);  // better to fail now than after hours of work
    }
    if (input.use == FieldUse::friction || input.key == input::infiltration ||
        input.key == input::restoring_time ||
        (input.key.starts_with("tracers.") &&
         holds_any(input.key.substr(input.key.find('.', 8)), {".decay", ".piston"}))) {
      require_not_negative(*source, request, grid);
    }
  };
  for (const InputInfo& input : input_table()) {
    // The kernels take uniform friction as a number.
    if (const OptionalField& spec = settings.fields[input.key];
        spec && !(input.use == FieldUse::friction && settings.fields.constant(input.key))) {
      add(input, *spec);
    }
  }
  for (const TracerField& field : tracer_fields(settings)) {
    add({field.key, field.use, field.unit, "", field.layer}, *field.spec);
  }
  if (settings.layers.reduced_gravity) {
    for (const auto& keys : {input::initial, input::outside}) {
      inputs->sources[std::string(keys.eta1)] =
          thickening(inputs->source(keys.eta1), inputs->source(keys.eta2), settings);
      inputs->sources.erase(std::string(keys.eta2));
    }
  }
  inputs->rivers = sources_->discharges.of_rivers(settings, *inputs->sea_bed);
  return inputs;
}

std::shared_ptr<OceanInputs> InputLibrary::forcing_for(const Settings& settings, RowSpan rows) {
  const auto inputs = fields_for(settings, rows);
  inputs->sea_bed.reset();
  return inputs;
}

std::shared_ptr<OceanInputs> InputLibrary::inputs_for(const Settings& settings) {
  const auto inputs = fields_for(settings, std::nullopt);
  for (const char* const key : {"initial.eta1", "initial.eta2"}) {
    SharedSource& heights = inputs->sources[key];
    heights = sources_->earthquakes.lifted_water(heights, settings);
  }
  SharedSource& roughness_drag = inputs->sources["physics.roughness_drag"];
  roughness_drag = sources_->roughness.drag_for(settings, inputs->sea_bed, roughness_drag);
  inputs->tide = sources_->tides.tide_for(settings, inputs->sea_bed);
  return inputs;
}

std::shared_ptr<const Ground> InputLibrary::ground_for(const Settings& settings) {
  return sources_->cache.ground(settings);
}

SharedBed InputLibrary::bed_for(const Settings& settings) {
  return sources_->earthquakes.moved_bed(sources_->cache.bed(settings), settings);
}

}  // namespace swsim
