// What the files of the module share.
#pragma once

#include <cpl_error.h>
#include <ogr_spatialref.h>

#include <mutex>
#include <stdexcept>

#include "sim/io/gdal/link.hpp"

namespace swsim {

/// Held around each call. It keeps GDAL to one thread at a time, and its messages off the terminal.
class GdalCall {
 public:
  GdalCall() : lock_(mutex()) {
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLErrorReset();
  }
  ~GdalCall() { CPLPopErrorHandler(); }

  static void require(bool succeeded) {
    if (!succeeded) {
      throw std::runtime_error(CPLGetLastErrorType() == CE_None ? "GDAL gives no reason"
                                                                : CPLGetLastErrorMsg());
    }
  }

 private:
  static std::mutex& mutex() {
    static std::mutex only;
    return only;
  }

  std::scoped_lock<std::mutex> lock_;
};

/// With x before y. The caller holds a GdalCall.
inline OGRSpatialReference reference_from(const std::string& crs) {
  OGRSpatialReference reference;
  // Without these limits, the text could name a file or a URL to fetch.
  GdalCall::require(
      reference.SetFromUserInput(crs.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) ==
      OGRERR_NONE);
  reference.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return reference;
}

std::vector<GisLine> read_gis_lines(const LineRequest& request);
void write_cloud_optimized(const std::string& path, const std::string& scratch, const GeoTiffLayout& layout,
                           const RowSource& next_rows);

}  // namespace swsim
