#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "sim/io/input/calendar.hpp"
#include "sim/model/field_spec.hpp"

namespace swsim {

/// A horizontal axis, in the file's order and units.
struct FileAxis {
  std::string name;
  std::size_t size = 0;
  std::size_t chunk = 1;       ///< how many points the file stores together
  std::vector<double> values;  ///< empty if the file has no coordinates
  std::string units;           ///< in lower case
  bool geographic = false;     ///< it says that it is a longitude or a latitude
};

struct IndexRange {
  std::size_t start = 0;
  std::size_t count = 0;
};

/// What a variable says of its own sign, were it the sea floor.
enum class SignClaim { none, up, down, named_down };

struct GriddedInfo {
  std::string name;
  std::string description;  ///< its name, standard name and long name, in lower case
  std::string units;
  SignClaim sign = SignClaim::none;
  FileAxis x;
  FileAxis y;
  std::size_t records = 1;
  bool dated = false;        ///< its time axis counts from a date
  std::string sea_mask;      ///< the name of the variable that marks the land, if there is one
  std::string unclear_mask;  ///< or of one that does not say which value is land, and is left unused
};

/// A field in a NetCDF file, seen as records of rows along x, however it is stored. The file stays open for
/// as long as this lives. Every function throws an InputError that names the file.
class GriddedVariable {
 public:
  /// `spherical` chooses between a file's two kinds of coordinates. With `masked`, land reads as a gap.
  GriddedVariable(const FileField& spec, bool spherical, bool masked);
  ~GriddedVariable();

  const GriddedInfo& info() const { return info_; }

  /// Twelve records with no dates are the middles of the months of year 0.
  std::vector<RecordDate> record_dates() const;

  /// Unpacked values in the file's units, with x running fastest and NaN in gaps.
  std::vector<double> read(std::size_t record, IndexRange x, IndexRange y) const;

 private:
  struct Handles;
  std::filesystem::path path_;
  std::unique_ptr<Handles> handles_;
  GriddedInfo info_;
};

}  // namespace swsim
