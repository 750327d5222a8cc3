// All that swsim asks of GDAL. The module beside this file implements it. Its functions may be called from
// any thread, and throw std::runtime_error with GDAL's own words.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swsim {

struct RasterLayout {
  std::size_t columns = 0;
  std::size_t rows = 0;
  int bands = 0;
  std::array<std::size_t, 2> block{};  ///< the columns and rows that are stored together
  /// GDAL's affine transform t. The corner of column i and row j lies at x = t[0] + t[1] i + t[2] j and
  /// y = t[3] + t[4] i + t[5] j.
  std::optional<std::array<double, 6>> placement;
  std::string crs;  ///< as WKT; empty if the file has none
  bool is_picture = false;
};

struct RasterWindow {
  std::size_t column = 0;
  std::size_t row = 0;
  std::size_t columns = 0;
  std::size_t rows = 0;
};

/// Bands count from 0.
class Raster {
 public:
  virtual ~Raster() = default;

  virtual RasterLayout layout() const = 0;
  virtual std::string band_name(int band) const = 0;
  virtual std::string band_units(int band) const = 0;
  /// The band's item, or else the file's. Empty if there is none.
  virtual std::string band_metadata(int band, const char* key) const = 0;

  /// Row by row, unpacked, and with NaN where there is no value.
  virtual void read(int band, const RasterWindow& window, std::span<double> values) const = 0;
};

/// The vertical part of a compound coordinate reference system.
struct HeightAxis {
  double unit_m = 1;
  bool is_depth = false;
};

/// A coordinate reference system.
class MapProjection {
 public:
  virtual ~MapProjection() = default;

  /// The unit of its axes, or 0 if they are angles.
  virtual double unit_m() const = 0;

  virtual std::optional<HeightAxis> height_axis() const = 0;

  /// Turns longitudes and latitudes into its own coordinates, which are infinite where it has none.
  virtual void project(std::span<double> x, std::span<double> y) const = 0;
  virtual void unproject(std::span<double> x, std::span<double> y) const = 0;
};

/// A map projection with its axes in metres, as the CF conventions describe it.
struct GridMapping {
  std::string wkt;
  std::string name;  ///< empty if CF has none for it
  std::map<std::string, double> parameters{};
};

/// A line, or one ring of an outline.
struct GisLine {
  std::vector<std::array<double, 3>> points;  ///< the height is NaN if it has none
  std::optional<std::string> attribute;       ///< absent if the feature leaves it empty
};

struct LineRequest {
  std::string path;
  std::string layer;       ///< may be empty if there is one
  std::string attribute;   ///< to fetch, if any
  std::string source_crs;  ///< replaces the file's own, unless it is empty
  std::string target_crs;  ///< empty to keep the coordinates
};

/// One band of float32, from north to south.
struct GeoTiffLayout {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::array<double, 6> placement{};  ///< as in RasterLayout
  std::string wkt{};                  ///< may be empty
  std::string description{};
  std::string units{};
  std::map<std::string, std::string> metadata{};
};

/// Gives the next rows, with NaN in gaps.
using RowSource = std::function<std::vector<float>()>;

class GdalLink {
 public:
  virtual ~GdalLink() = default;

  /// Null if the file is in none of the formats that are allowed.
  virtual std::unique_ptr<Raster> open(const std::string& path) const = 0;

  /// From WKT, a PROJ string or a code such as "EPSG:32615".
  virtual std::unique_ptr<MapProjection> projection(const std::string& crs) const = 0;
  virtual GridMapping grid_mapping(const std::string& crs) const = 0;

  /// From GeoJSON, a Shapefile or a GeoPackage.
  virtual std::vector<GisLine> read_lines(const LineRequest& request) const = 0;

  /// A Cloud Optimized GeoTIFF, by way of the file `scratch`.
  virtual void write_geotiff(const std::string& path, const std::string& scratch, const GeoTiffLayout& layout,
                             const RowSource& next_rows) const = 0;
};

}  // namespace swsim

extern "C" const swsim::GdalLink* swsim_gdal_link();
