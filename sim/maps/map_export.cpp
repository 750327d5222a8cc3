#include "sim/maps/map_export.hpp"

#include <unistd.h>

#include <cmath>
#include <utility>

#include "sim/analysis/product_paths.hpp"
#include "sim/config/config.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/version.hpp"
#include "sim/core/wildcards.hpp"
#include "sim/io/input/raster/gdal_access.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {
namespace {

namespace fs = std::filesystem;

constexpr const char* version_item = "swsim_version";

constexpr Product netcdf_export{"map", "swsim_map"};

bool is_netcdf(const fs::path& file) { return lower_case(file.extension().string()) == ".nc"; }

bool is_earlier_export(const fs::path& file) {
  if (is_netcdf(file)) {
    return netcdf_export.is_in(file);
  }
  try {
    const auto raster = open_raster(file);
    return raster && raster->layout().bands == 1 && !raster->band_metadata(0, version_item).empty();
  } catch (const std::runtime_error&) {
    return false;
  }
}

void require_place_for_export(const ExportRequest& request, const ResultMap& map) {
  const fs::path& output = request.output;
  std::error_code unknown;
  if (!is_one_of(lower_case(output.extension().string()), {".tif", ".tiff", ".nc"})) {
    throw InputError("export writes a GeoTIFF or NetCDF: end {} in .tif or .nc", output.string());
  }
  if (!is_directory(absolute(output).parent_path(), unknown)) {
    throw InputError("there is no folder {} for the map; make it first", output.parent_path().string());
  }
  std::vector inputs{request.input, request.minus, request.relief};
  for (const MappedRun* const run : {&map.run(), map.other_run()}) {
    if (run != nullptr && run->settings) {
      std::ranges::copy(input_files(*run->settings), std::back_inserter(inputs));
    }
  }
  if (std::ranges::any_of(matching_files(inputs),
                          [&](const fs::path& input) { return equivalent(input, output, unknown); })) {
    throw InputError("{} is an input; give the map another name", output.string());
  }
  if (exists(output) && !(is_regular_file(output) && (is_empty(output) || is_earlier_export(output)))) {
    throw InputError("{} exists, and is no map from swsim export. Move it, or choose another name with -o",
                     output.string());
  }
}

/// As WKT; empty for a plane that has none.
std::string crs_of_map(const ResultMap& map) {
  const MappedRun& run = map.run();
  if (const auto wkt = run.file.has(crs_name) ? run.file.text_attribute("crs_wkt", crs_name) : std::nullopt) {
    return *wkt;
  }
  Grid grid(run.settings.value_or(Settings{}));
  grid.spherical = map.on_sphere();
  return crs_of(grid);
}

/// Maps start at a longitude from -180 to 180, and run on past the date line. One of the whole globe is cut
/// there instead, so that its first `moved_columns` go to its east end.
struct Placement {
  explicit Placement(const ResultMap& map) : west(map.x().first_edge) {
    if (!map.on_sphere()) {
      return;
    }
    const double spacing = map.x().spacing;
    west -= 360 * std::floor((west + spacing / 2 + 180) / 360);
    if (std::abs(map.x().count * spacing - 360) < spacing / 2) {
      moved_columns = static_cast<int>(std::ceil((180 - west) / spacing - 0.5)) % map.x().count;
      west += moved_columns > 0 ? moved_columns * spacing - 360 : 0;
    }
  }

  double west;
  int moved_columns = 0;
};

GeoTiffLayout layout_of(const ResultMap& map, std::size_t record) {
  const MapSubject& subject = map.subject();
  const OutputReader& file = map.run().file;
  GeoTiffLayout layout{
      .columns = static_cast<std::size_t>(map.x().count),
      .rows = static_cast<std::size_t>(map.y().count),
      .placement = {Placement(map).west, map.x().spacing, 0, map.y().last_edge(), 0, -map.y().spacing},
      .wkt = crs_of_map(map),
      .description = (map.other_run() != nullptr ? "difference in " : "") + subject.long_name,
      .units = subject.units,
      .metadata = {{version_item, std::string(version())},
                   {"variable", subject.name},
                   {"source", file.path().filename().string()},
                   {"title", file.text_attribute("title").value_or("")}}};
  if (subject.times) {
    layout.metadata["time"] = format_date(subject.times->date_at(subject.times->seconds()[record])) + 'Z';
  }
  if (!subject.level_name.empty()) {
    layout.metadata[subject.level_name] = fmt::format("{:g}", subject.level);
  }
  if (map.other_run() != nullptr) {
    layout.metadata["minus"] = map.other_run()->file.path().filename().string();
  }
  return layout;
}

RowSource rows_of(const ResultMap& map, std::size_t record) {
  const auto north_first = [columns = map.x().count,
                            moved = Placement(map).moved_columns](const auto& values) {
    std::vector<float> rows(values.size());
    auto next = rows.begin();
    for (auto end = values.end(); end != values.begin(); end -= columns) {
      next = std::rotate_copy(end - columns, end - columns + moved, end, next);
    }
    return rows;
  };
  if (map.relief() == nullptr) {
    return [north_first, field = map.read_cells(record).values] { return north_first(field.values); };
  }
  return [north_first, read = map.pixel_bands(record), next = 0,
          bands = map.relief()->bands_of(map.relief()->lattice().cells)]() mutable {
    return north_first(read(bands.at(next++)).values);
  };
}

/// GDAL makes several files on the way, so it works in a folder of its own.
void write_whole(const fs::path& output, const GeoTiffLayout& layout, const RowSource& rows) {
  const GdalLink& gdal = gdal_link();
  const fs::path workshop = export_workshop(output);
  const auto tidy = [](const fs::path* folder) {
    std::error_code unknown;
    remove_all(*folder, unknown);
  };
  const std::unique_ptr<const fs::path, decltype(tidy)> tidied(&workshop);
  try {
    create_directory(workshop);
    const fs::path map = workshop / "map.tif";
    gdal.write_geotiff(local_path(staging_path(map)), local_path(workshop / "rows.tif"), layout, rows);
    commit_files({map});
    rename(map, weakly_canonical(output));
  } catch (const InputError&) {
    throw;
  } catch (const fs::filesystem_error& error) {
    throw MachineError("cannot write {}: {}", output.string(), error.code().message());
  } catch (const std::runtime_error& error) {
    throw MachineError("cannot write {}: {}", output.string(), error.what());
  }
}

void write_netcdf(const fs::path& output, const GeoTiffLayout& described_map, const ResultMap& map,
                  std::size_t record) {
  Grid grid(map.run().settings.value_or(Settings{}));
  grid.spherical = map.on_sphere();
  FileLayout layout{{{"Conventions", "CF-1.8"},
                     {"swsim_format", file_format_version},
                     {netcdf_export.attribute, map.subject().name}}};
  layout.attributes.insert(described_map.metadata.begin(), described_map.metadata.end());
  auto coordinates = horizontal_coordinates(grid);
  for (std::size_t d = 0; const CellAxis& axis : {map.x(), map.y()}) {
    FileVariable& coordinate = coordinates.at(d++);
    coordinate.dimensions = {coordinate.name};
    for (int n = 0; n < axis.count; ++n) {
      coordinate.values.push_back(axis.centre(n));
    }
    layout.dimensions.push_back({coordinate.name, coordinate.values.size()});
    layout.variables.push_back(coordinate);
  }
  layout.variables.push_back({map.subject().name,
                              StoredType::float32,
                              {coordinates[1].name, coordinates[0].name},
                              described(described_map.description, described_map.units),
                              true});
  add_crs(layout, grid);

  OutputWriter file(output, layout, OutputFormat::netcdf4);
  const auto write_rows = [&](int first, auto values) {
    std::ranges::replace_if(
        values, [](double value) { return std::isnan(value); }, fill_value);
    file.write_block(map.subject().name,
                     {{static_cast<std::size_t>(first), values.size() / described_map.columns}},
                     std::span(std::as_const(values)));
  };
  if (const FineRelief* const relief = map.relief()) {
    const auto read = map.pixel_bands(record);
    for (const CellBox& band : relief->bands_of(relief->lattice().cells)) {
      write_rows((band.south - relief->lattice().cells.south) * relief->lattice().n, read(band).values);
    }
  } else {
    write_rows(0, map.read_cells(record).values.values);
  }
  file.close();
  commit_files({output});
}

}  // namespace

fs::path export_workshop(const fs::path& output) {
  return staging_path(output) += fmt::format("-{}", getpid());
}

std::string export_map(const ExportRequest& request, Reporter& reporter) {
  return export_map(ResultMap(request.input, request.variable, request, reporter), request, reporter);
}

std::string export_map(const ResultMap& map, const ExportRequest& request, Reporter& reporter) {
  require_place_for_export(request, map);
  const MapSubject& subject = map.subject();
  const std::size_t record = subject.times ? subject.times->find(request.time) : 0;
  const GeoTiffLayout layout = layout_of(map, record);
  if (is_netcdf(request.output)) {
    write_netcdf(request.output, layout, map, record);
  } else {
    write_whole(request.output, layout, rows_of(map, record));
  }
  if (!map.lost_detail().empty()) {
    reporter.warn(map.lost_detail() + "\nThe map holds the cells' means instead.");
  }
  if (layout.wkt.empty()) {
    reporter.warn(fmt::format(
        "{} has no coordinate reference system, so a GIS cannot place the map on the Earth. Give its run a "
        "grid.crs",
        request.input.string()));
  }
  return fmt::format(
      "{}{}{}, on {} x {} {}", subject.name,
      subject.level_name.empty() ? "" : fmt::format(" for the {} {:g}", subject.level_name, subject.level),
      subject.times ? " at " + date_text(subject.times->date_at(subject.times->seconds()[record])) : "",
      layout.columns, layout.rows, map.relief() != nullptr ? "pixels" : "cells");
}

}  // namespace swsim
