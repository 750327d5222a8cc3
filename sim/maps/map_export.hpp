// A map of a result file as a Cloud Optimized GeoTIFF, or as a NetCDF file of its own.
#pragma once

#include "sim/core/reporter.hpp"
#include "sim/maps/result_map.hpp"

namespace swsim {

/// The options of `swsim export`.
struct ExportRequest : MapChoice {
  std::string variable;
};

/// Replaces an earlier export, and no other file. Returns a few words on what it holds.
std::string export_map(const ExportRequest& request, Reporter& reporter);
/// The same, where the request's map has been made already.
std::string export_map(const ResultMap& map, const ExportRequest& request, Reporter& reporter);

/// Where this process builds the file. It is gone once export_map() returns or throws.
std::filesystem::path export_workshop(const std::filesystem::path& output);

}  // namespace swsim
