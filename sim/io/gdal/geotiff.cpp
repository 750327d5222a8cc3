#include <gdal_priv.h>

#include <algorithm>
#include <cmath>

#include "sim/io/gdal/calls.hpp"

namespace swsim {
namespace {

constexpr float no_data = -9999;

GDALDriver& driver_named(const char* name) { return *GetGDALDriverManager()->GetDriverByName(name); }

GDALDatasetUniquePtr create_plain(const std::string& path, const GeoTiffLayout& layout) {
  const GdalCall call;
  constexpr std::array<const char*, 3> options{"COMPRESS=PACKBITS", "BIGTIFF=IF_SAFER", nullptr};
  GDALDatasetUniquePtr file(driver_named("GTiff").Create(path.c_str(), static_cast<int>(layout.columns),
                                                         static_cast<int>(layout.rows), 1, GDT_Float32,
                                                         const_cast<char**>(options.data())));
  GdalCall::require(file != nullptr);
  auto placement = layout.placement;
  file->SetGeoTransform(placement.data());
  file->SetProjection(layout.wkt.c_str());
  for (const auto& [key, text] : layout.metadata) {
    file->SetMetadataItem(key.c_str(), text.c_str());
  }
  GDALRasterBand& band = *file->GetRasterBand(1);
  band.SetNoDataValue(no_data);
  band.SetDescription(layout.description.c_str());
  band.SetUnitType(layout.units.c_str());
  return file;
}

}  // namespace

// That format can only be copied to, since it begins with its overviews.
void write_cloud_optimized(const std::string& path, const std::string& scratch, const GeoTiffLayout& layout,
                           const RowSource& next_rows) {
  // Closing writes too, and may fail.
  const auto close = [](GDALDataset* file) {
    const GdalCall call;
    GDALClose(file);
  };
  const std::unique_ptr<GDALDataset, decltype(close)> plain(create_plain(scratch, layout).release());
  const int columns = static_cast<int>(layout.columns);
  for (int row = 0; row < static_cast<int>(layout.rows);) {
    std::vector<float> values = next_rows();  // which may call GDAL itself
    std::ranges::replace_if(
        values, [](float value) { return std::isnan(value); }, no_data);
    const int rows = static_cast<int>(values.size() / layout.columns);
    const GdalCall call;
    GdalCall::require(plain->GetRasterBand(1)->RasterIO(GF_Write, 0, row, columns, rows, values.data(),
                                                        columns, rows, GDT_Float32, 0, 0,
                                                        nullptr) == CE_None);
    row += rows;
  }
  const GdalCall call;
  plain->FlushCache();
  GdalCall::require(CPLGetLastErrorType() < CE_Failure);
  const char* const resampling =  // the mean of two phases may lie opposite both
      layout.units.starts_with("degree") ? "RESAMPLING=NEAREST" : "RESAMPLING=AVERAGE";
  const std::array<const char*, 5> options{"COMPRESS=DEFLATE", "PREDICTOR=YES", resampling,
                                           "BIGTIFF=IF_SAFER", nullptr};
  GDALDatasetUniquePtr copy(driver_named("COG").CreateCopy(
      path.c_str(), plain.get(), 0, const_cast<char**>(options.data()), nullptr, nullptr));
  GdalCall::require(copy != nullptr);
  copy.reset();
  GdalCall::require(CPLGetLastErrorType() < CE_Failure);
}

}  // namespace swsim
