#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/fields/regrid/regridder.hpp"
#include "sim/model/field_source.hpp"

namespace swsim {

struct FileSource {
  SharedSource values;
  /// Null unless the values are one component of a vector along the file's own axes. Then it is the angle
  /// from east to the file's x axis.
  SharedField axis_angle_rad;
  std::vector<bool> reached;  ///< the cells that lie within the files
  Regridded patch;            ///< see RecordReader
  bool is_projected = false;  ///< whether the files name a map projection
  double points_a_cell = 0;   ///< of a steady field, in the cells that it reaches
};

/// A steady field is read at once and its file closed. One that varies holds two records at a time. Throws
/// InputError, naming the key and the file, if the files cannot serve the whole run. The source throws the
/// same if a file changes while it is in use.
FileSource file_source(const FileField& file, const FieldRequest& request, const Grid& grid,
                       Reporter& reporter);

/// That which the first file of a relief on a plane states. Empty if it states none that can be used.
std::string map_projection_of(const FileField& relief);

}  // namespace swsim
