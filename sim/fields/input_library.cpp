#include "sim/fields/input_library.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "sim/fields/each_part.hpp"
#include "sim/fields/source_cache.hpp"
#include "sim/model/schedule.hpp"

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

template <typename Sources>
auto frames_at(const Sources& sources, double time_s) {
  return each_part(sources, [&](const SharedSource& source, auto... /*label*/) {
    return source ? source->at(time_s) : nullptr;
  });
}

template <typename Sources>
bool any_varies(const Sources& sources) {
  bool varies = false;
  each_part(sources, [&](const SharedSource& source, auto... /*label*/) {
    return varies = varies || (source && source->varies());
  });
  return varies;
}

struct MemberInputs : OceanInputs {
  SharedField depth() override { return bathymetry->depth_m; }
  std::size_t deepened_cells() const override { return bathymetry->deepened_cells; }
  Flow<SharedField> initial() override { return frames_at(initial_sources, 0); }
  Weather<SharedField> weather(double time_s) override { return frames_at(weather_sources, time_s); }
  Weather<Blend> weather_blends(double time_s) override {
    return each_part(weather_sources, [&](const SharedSource& source, auto... /*label*/) {
      return source ? source->blend_at(time_s) : Blend{};
    });
  }
  bool weather_varies() const override { return any_varies(weather_sources); }
  Flow<SharedField> outside(double time_s) override { return frames_at(outside_sources, time_s); }
  bool outside_varies() const override { return any_varies(outside_sources); }

  std::shared_ptr<Reporter> reporter;  ///< streamed files report to it, perhaps after the library is gone
  std::shared_ptr<const Bathymetry> bathymetry;
  Flow<SharedSource> initial_sources;
  Weather<SharedSource> weather_sources;
  Flow<SharedSource> outside_sources;
};

std::vector<CellBox> sponge_zones(const BoundarySettings& sides, const Grid& grid) {
  const int columns = std::min(sides.sponge_width_cells, grid.nx - 1) + 1;
  const int rows = std::min(sides.sponge_width_cells, grid.ny - 1) + 1;
  std::vector<CellBox> zones;
  for (const auto& [side, zone] : {std::pair{sides.west, CellBox{0, columns, 0, grid.ny}},
                                   std::pair{sides.east, CellBox{grid.nx - columns, grid.nx, 0, grid.ny}},
                                   std::pair{sides.south, CellBox{0, grid.nx, 0, rows}},
                                   std::pair{sides.north, CellBox{0, grid.nx, grid.ny - rows, grid.ny}}}) {
    if (side == Side::open) {
      zones.push_back(zone);
    }
  }
  return zones;
}

void require_rotation(const Field& depth_m, const Grid& grid) {
  constexpr double negligible_per_s = 1e-12;
  double last_f = 0;
  for (int j = 0; j < grid.ny; ++j) {
    const double* row = &depth_m[grid.index(0, j)];
    const auto i =
        static_cast<int>(std::find_if(row, row + grid.nx, [](double depth) { return depth > 0; }) - row);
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

}  // namespace

struct InputLibrary::Sources {
  Sources(const Grid& run_grid, FieldSmoother smoother, Reporter& user)
      : grid(run_grid),
        reporter(std::make_shared<OnceReporter>(user)),
        cache(grid, std::move(smoother), *reporter) {}

  Grid grid;
  std::shared_ptr<Reporter> reporter;
  SourceCache cache;
};

InputLibrary::InputLibrary(const Grid& grid, FieldSmoother smoother, Reporter& reporter)
    : sources_(std::make_unique<Sources>(grid, std::move(smoother), reporter)) {}

InputLibrary::~InputLibrary() = default;

std::shared_ptr<OceanInputs> InputLibrary::inputs_for(const Settings& settings) {
  const Grid& grid = sources_->grid;
  auto inputs = std::make_shared<MemberInputs>();
  inputs->reporter = sources_->reporter;
  inputs->bathymetry = sources_->cache.bathymetry(settings);
  if (settings.initial.balance == Balance::geostrophic) {
    require_rotation(*inputs->depth(), grid);
  }
  const double interval_s = settings.forcing.interval_s;
  const double last_frame_s =
      static_cast<double>(first_step_at(settings.time.duration_s, interval_s)) * interval_s;
  const auto section = [&](const auto& specs, const std::string& prefix, FieldUse use) {
    return each_part(specs, [&](const OptionalField& spec, const char* name, FieldUnit unit) -> SharedSource {
      if (!spec) {
        return nullptr;
      }
      const bool zones_only =
          use == FieldUse::outside && !spec->smooth;  // smoothing draws on cells farther in
      const auto needed =
          zones_only ? sponge_zones(settings.boundaries, grid) : std::vector{CellBox{0, grid.nx, 0, grid.ny}};
      return sources_->cache.field(
          *spec,
          {prefix + name, use, unit, needed, settings.time.start, settings.time.duration_s, last_frame_s},
          settings, inputs->depth());
    });
  };
  inputs->initial_sources = section(settings.initial.flow, "initial.", FieldUse::initial);
  inputs->weather_sources = section(settings.forcing.weather, "forcing.", FieldUse::forcing);
  if (settings.boundaries.any_open()) {
    inputs->outside_sources = section(settings.boundaries.outside, "boundaries.outside.", FieldUse::outside);
  }
  return inputs;
}

}  // namespace swsim
