#include "sim/maps/fine_relief.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <numeric>

#include "sim/core/wildcards.hpp"
#include "sim/fields/derived/depth_sign.hpp"
#include "sim/fields/derived/earthquakes.hpp"
#include "sim/fields/records/file_source.hpp"
#include "sim/fields/subgrid/levees.hpp"
#include "sim/fields/subgrid/pixel_reader.hpp"
#include "sim/fields/subgrid/relief_survey.hpp"
#include "sim/io/input/gridded_variable.hpp"
#include "sim/model/subgrid/pixel_reach.hpp"

namespace swsim {
namespace {

/// The part of the run's grid that the map covers.
Grid grid_under(const MapField& map, const Settings& settings) {
  const Grid whole(settings);
  const auto west = static_cast<int>(std::lround((map.x.first_edge - whole.origin.x) / whole.spacing.x));
  const auto south = static_cast<int>(std::lround((map.y.first_edge - whole.origin.y) / whole.spacing.y));
  Grid part = whole.refined({west, west + map.x.count, south, south + map.y.count}, 1);
  if (!has_same_cells(map.x, {part.origin.x, part.spacing.x, part.nx}) ||
      !has_same_cells(map.y, {part.origin.y, part.spacing.y, part.ny})) {
    throw InputError("its cells are no longer those of its run");
  }
  return part;
}

/// The statistics of members on different ground have no one relief.
void require_one_ground(const Settings& settings) {
  for (const auto& varied : settings.ensemble.value_or(EnsembleSettings{}).vary) {
    for (const char* const key : {depth_key, elevation_key, "bathymetry.sea_level"}) {
      if (varied.first.starts_with(key)) {
        throw InputError("its members differ in {}", varied.first);
      }
    }
  }
}

/// A file of the same name as one of the run's reliefs is read as that was, so a relief may move.
FileField described_relief(const std::filesystem::path& path, const BathymetrySettings& own, bool spherical) {
  std::vector<FieldSpec> reliefs = own.overlays;
  reliefs.push_back(own.depth.value_or(own.elevation.value_or(FieldSpec{})));
  for (FieldSpec& spec : reliefs) {
    auto* const file = std::get_if<FileField>(&spec.source);
    if (file != nullptr && file->paths.size() == 1 && file->paths.front().filename() == path.filename()) {
      file->paths = {absolute(path)};
      file->scale = own.depth ? std::optional(-file->scale.value_or(1)) : file->scale;
      return *file;
    }
  }
  FileField file{{absolute(path)}};
  if (open_gridded(matching_files(file.paths).front(), file, {spherical, false, true})->info().sign ==
      SignClaim::down) {
    file.scale = -1;
  }
  return file;
}

CellBox box_around_values(const Field& valid_share, const Grid& grid) {
  CellBox box{grid.nx, 0, grid.ny, 0};
  for (std::size_t index = 0; index < valid_share.size(); ++index) {
    if (const auto [i, j] = grid.cell_at(index); valid_share[index] > 1e-6) {
      box = {std::min(box.west, i), std::max(box.east, i + 1), std::min(box.south, j), j + 1};
    }
  }
  return box;
}

}  // namespace

FineRelief::FineRelief(const MappedRun& run, const std::filesystem::path& relief, Reporter& reporter)
    : run_(run),
      settings_(run.settings.value()),
      grid_(grid_under(run.depth_m.value(), settings_)),
      lattice_{{0, grid_.nx, 0, grid_.ny}, settings_.bathymetry.subgrid},
      levees_(levees_of(settings_.bathymetry, grid_)) {
  if (run.file.has("member") && run.file.text_attribute("members_used")) {
    require_one_ground(settings_);
  }
  if (settings_.earthquake) {
    Unheard heard_in_the_run;
    settings_.earthquake->lifts_water = true;
    uplift_m_ = Earthquakes(grid_, heard_in_the_run).lifted_water(nullptr, settings_)->at(0);
  }
  if (!relief.empty()) {
    take_relief(relief, reporter);
  }
  const CellBox& cells = lattice_.cells;
  read_pixels({cells.west, cells.west + 1, cells.south, cells.south + 1});  // a missing file shows now
}

void FineRelief::take_relief(const std::filesystem::path& relief, Reporter& reporter) {
  BathymetrySettings& bathymetry = settings_.bathymetry;
  const FileField file = described_relief(relief, bathymetry, grid_.spherical);
  bathymetry.depth.reset();
  bathymetry.overlays.clear();
  bathymetry.elevation = FieldSpec{file, {}};

  const FieldRequest request{.key = "--relief", .use = FieldUse::bathymetry, .is_patch = true};
  const Regridded found = file_source(file, request, grid_, reporter).patch;
  const CellBox cells = box_around_values(found.valid_share, grid_);
  if (cells.east == 0) {
    throw InputError("{} has no heights within the map. Check its coordinates", relief.string());
  }
  const double own_n = std::sqrt(static_cast<double>(found.points_read - found.points_missing) /
                                 std::accumulate(found.valid_share.begin(), found.valid_share.end(), 0.0));
  // A band holds at least a few rows of cells, and each thread a few cells.
  constexpr double pixels_a_row = 4e6;
  const double most_n = std::min(std::floor(std::sqrt(pixels_a_row / (cells.east - cells.west))), 256.0);
  lattice_ = {cells, static_cast<int>(std::max(std::min(std::round(own_n), most_n), 1.0))};
  if (std::round(own_n) > most_n) {
    reporter.note(fmt::format("--relief has {:.0f} pixels along a cell's side, which are averaged to {}",
                              own_n, lattice_.n));
  }
}

PixelPatch FineRelief::read_pixels(CellBox cells) const {
  return pixel_reader(settings_, grid_, lattice_.n)(cells);
}

std::vector<CellBox> FineRelief::bands_of(CellBox cells) const {
  const int rows = rows_in_a_band(grid_.refined(cells, 1), lattice_.n);
  std::vector<CellBox> bands;
  for (int north = cells.north; north > cells.south; north -= rows) {
    bands.push_back({cells.west, cells.east, std::max(north - rows, cells.south), north});
  }
  return bands;
}

ReliefTile FineRelief::survey(CellBox cells, const PixelPatch& band) const {
  const int n = band.n;
  ReliefTile tile{cells, with_rim(cells, grid_), n};
  const CellBox& box = tile.rimmed;
  PixelPatch patch{box, n, {}};
  for (int row = box.south * n; row < box.north * n; ++row) {
    for (int column = box.west * n; column < box.east * n; ++column) {
      const double height_m = band.at(column, row);
      const bool moves = uplift_m_ && height_m < unsurveyed_height_m;
      patch.height_m.push_back(height_m + (moves ? (*uplift_m_)[grid_.index(column / n, row / n)] : 0));
    }
  }
  const MapField& ground_m = run_.ground_m.value();
  const auto reach =
      reach_of_pixels(patch, levees_, grid_, [&](CellIndex cell) { return ground_m.at(cell.i, cell.j); });
  tile.pixels.resize(reach.size());
  for (int row = box.south * n; row < box.north * n; ++row) {
    for (int column = box.west * n; column < box.east * n; ++column) {
      const auto& [own, other] = reach[patch.index(column, row)];
      const double height_m = patch.at(column, row);
      const bool is_sooner = other.sill_m < std::fmax(own.sill_m, ground_m.at(own.cell.i, own.cell.j));
      const auto& way = is_sooner ? other : own;
      tile.pixels[(static_cast<std::size_t>(tile.place_of(own.cell)) * n + row % n) * n + column % n] = {
          height_m < unsurveyed_height_m ? static_cast<float>(height_m) : NAN, static_cast<float>(own.sill_m),
          static_cast<float>(way.sill_m), tile.place_of(way.cell)};
    }
  }
  return tile;
}

void FineRelief::visit_tiles(CellBox band, const std::function<void(const ReliefTile&)>& visit) {
  const auto known = std::ranges::find_if(remembered_, [&](const auto& one) { return one.first == band; });
  if (known != remembered_.end()) {
    tbb::parallel_for(std::size_t{0}, known->second.size(), [&](std::size_t t) { visit(known->second[t]); });
    return;
  }
  constexpr int tile_pixels = 256;
  const int side = std::max(tile_pixels / lattice_.n, 4);
  std::vector<CellBox> boxes;
  for (int south = band.south; south < band.north; south += side) {
    for (int west = band.west; west < band.east; west += side) {
      boxes.push_back({west, std::min(west + side, band.east), south, std::min(south + side, band.north)});
    }
  }
  const PixelPatch patch = read_pixels(with_rim(band, grid_));
  constexpr std::size_t most_remembered_pixels = 8'000'000;
  surveyed_pixels_ += patch.height_m.size();
  std::vector<ReliefTile> tiles(surveyed_pixels_ <= most_remembered_pixels ? boxes.size() : 0);
  tbb::parallel_for(std::size_t{0}, boxes.size(), [&](std::size_t t) {
    ReliefTile tile = survey(boxes[t], patch);
    visit(tile);
    if (!tiles.empty()) {
      tiles[t] = std::move(tile);
    }
  });
  if (!tiles.empty()) {
    remembered_.emplace_back(band, std::move(tiles));
  }
}

}  // namespace swsim
