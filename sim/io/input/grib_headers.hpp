// GDAL decodes a GRIB field, and names it. It does not tell which way its vectors point, which ensemble
// member it is or what period it averages, and it puts all fields on the first one's grid. So the headers are
// read here.
#pragma once

#include <array>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace swsim {

struct GribField {
  std::size_t offset = 0;  ///< of its message in the file
  std::size_t bytes = 0;
  int place = 0;              ///< among the fields of that message, from 0
  std::size_t grid = 0;       ///< equal for fields on the same grid
  bool reduced_grid = false;  ///< its rows differ in length
  bool along_grid = false;    ///< vectors follow the grid's axes, not east and north
  int member = 0;
  double period_s = 0;  ///< of a mean or a sum, which ends at the valid time
  bool ccsds = false;   ///< it is packed in a way that older versions of GDAL cannot unpack
  /// GDAL misplaces the rows of a Gaussian grid. These are the latitudes of its first and last.
  std::optional<std::array<double, 2>> gaussian_rows_deg{};
  /// GDAL also scales a field of edition 1 wrongly if it is the same everywhere. This is its value then.
  std::optional<double> constant{};
};

/// The fields of editions 1 and 2, in the file's order. Throws InputError if a message is cut or malformed.
std::vector<GribField> read_grib_headers(std::istream& file);

}  // namespace swsim
