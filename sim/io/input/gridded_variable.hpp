// A field in one file, seen as records of rows along x, whatever the format and however it is stored.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/errors.hpp"
#include "sim/io/input/calendar.hpp"
#include "sim/model/settings/field_spec.hpp"
#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

/// A horizontal axis, in the file's order and units.
struct FileAxis {
  std::string name;
  std::size_t size = 0;
  std::size_t chunk = 1;  ///< how many points the file stores together
  /// Empty if there are none. On a curvilinear grid, those along its first line.
  std::vector<double> values{};
  std::string units{};      ///< in lower case
  bool geographic = false;  ///< it says that it is a longitude or a latitude
  bool operator==(const FileAxis&) const = default;
};

/// Where a file's points lie.
struct FileGeometry {
  FileAxis x;
  FileAxis y;
  bool curvilinear = false;  ///< each point has its own position, which GriddedVariable::positions gives
  std::string crs{};         ///< the map projection of the axes; empty for plain longitudes and latitudes
  /// Of a raster whose rows do not follow its map's axes. With t for this, the point (X, Y) of the map lies
  /// at x = t[0] + t[1] X + t[2] Y and y = t[3] + t[4] X + t[5] Y on the axes above.
  std::optional<std::array<double, 6>> tilt{};
  bool operator==(const FileGeometry&) const = default;
};

struct IndexRange {
  std::size_t start = 0;
  std::size_t count = 0;
};

/// Which way a variable says that it is positive. `named_down` rests only on the word "depth".
enum class SignClaim { none, up, down, named_down };

/// Which way a flux of momentum is positive. The stress on the sea is the downward flux.
enum class FluxSign { downward, upward, unknown };

struct GriddedInfo {
  std::filesystem::path path;
  bool is_netcdf = true;
  std::string name;
  std::string description;  ///< its names, long and short, and its level, in lower case
  std::string units;
  SignClaim sign = SignClaim::none;
  FluxSign flux = FluxSign::downward;
  std::string level_aloft;  ///< its level, if its coordinates put it above the surface and the 10 m wind
  Components components = Components::automatic;  ///< what it says of itself, if it is part of a vector
  FileGeometry geometry;
  std::string stated_crs;   ///< that a file with no grid mapping names in its attribute `crs`
  std::size_t members = 1;  ///< of the ensemble that the file holds
  std::size_t records = 1;
  std::size_t unwritten_records = 0;  ///< at the end of the file, and not counted in `records`
  std::string record_dimension;       ///< of a NetCDF file whose records lie along just one
  bool dated = false;                 ///< its times count from a date
  bool ends_at_date = false;          ///< a record is the mean since the one before, though no bounds say so
  bool sums_each_hour = false;        ///< as ERA5 does, even if hours were left out of the file
  std::string sea_mask;               ///< the name of the variable that marks the land, if there is one
  std::string unclear_mask;           ///< or of one that does not say which value is land, and is left unused
};

/// A stretch of time, in seconds since 1970.
struct Period {
  double from_s = 0;
  double to_s = 0;
  double length_s = 0;  ///< in the file's calendar, which may lack or add a day
};

struct RecordTime {
  std::size_t index = 0;
  RecordDate date{};
  std::optional<Period> bounds{};
  bool is_mean = false;              ///< over `bounds`
  std::optional<double> issued_s{};  ///< the start of the forecast that it belongs to
};

/// The file stays open for as long as this lives. Every function throws an InputError that names the file.
class GriddedVariable {
 public:
  virtual ~GriddedVariable() = default;

  const GriddedInfo& info() const { return info_; }

  /// Leaves out any record whose time is missing. A climatology with no dates lies in year 0.
  virtual std::vector<RecordTime> record_times() const;

  /// Unpacked values in the file's units, with x running fastest and NaN in gaps.
  virtual std::vector<double> read(std::size_t record, IndexRange x, IndexRange y) const = 0;

  /// The coordinates of those points, in the units of the axes. They are indices if the file has none.
  virtual std::vector<Position> positions(IndexRange x, IndexRange y) const;

 protected:
  GriddedInfo info_;
};

/// What the reader needs to know of the run.
struct GriddedUse {
  bool spherical = true;  ///< chooses between a file's two kinds of coordinates
  bool masked = false;    ///< what the file's mask calls land reads as a gap
  bool relief = false;
};

/// The file is sound, but lacks the variable that was asked for.
class AbsentVariable : public InputError {
 public:
  using InputError::InputError;
};

/// Opens the variable that `spec` describes in `path`, which is one of its files.
std::unique_ptr<GriddedVariable> open_gridded(const std::filesystem::path& path, const FileField& spec,
                                              GriddedUse use);

}  // namespace swsim
