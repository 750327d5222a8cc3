#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "sim/io/gdal/link.hpp"

namespace swsim {
namespace {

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

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

class GdalRaster : public Raster {
 public:
  explicit GdalRaster(GDALDatasetH dataset) : dataset_(dataset) {}
  ~GdalRaster() override {
    const GdalCall call;
    GDALClose(dataset_);
  }

  RasterLayout layout() const override {
    const GdalCall call;
    RasterLayout layout;
    layout.columns = GDALGetRasterXSize(dataset_);
    layout.rows = GDALGetRasterYSize(dataset_);
    layout.bands = GDALGetRasterCount(dataset_);
    int columns = 1;
    int rows = 1;
    GDALGetBlockSize(handle(0), &columns, &rows);
    layout.block = {static_cast<std::size_t>(std::max(columns, 1)),
                    static_cast<std::size_t>(std::max(rows, 1))};
    if (std::array<double, 6> placement{}; GDALGetGeoTransform(dataset_, placement.data()) == CE_None) {
      layout.placement = placement;
    }
    if (const auto* crs = OGRSpatialReference::FromHandle(GDALGetSpatialRef(dataset_));
        crs != nullptr && crs->IsLocal() == 0) {
      constexpr std::array<const char*, 2> options{"FORMAT=WKT2", nullptr};
      char* text = nullptr;
      crs->exportToWkt(&text, options.data());
      layout.crs = text_or_empty(text);
      CPLFree(text);
    }
    const auto colour = GDALGetRasterColorInterpretation(handle(0));
    layout.is_picture = colour == GCI_RedBand || colour == GCI_PaletteIndex;
    return layout;
  }

  std::string band_name(int band) const override {
    const GdalCall call;
    return text_or_empty(GDALGetDescription(handle(band)));
  }

  std::string band_units(int band) const override {
    const GdalCall call;
    return text_or_empty(GDALGetRasterUnitType(handle(band)));
  }

  std::string band_metadata(int band, const char* key) const override {
    const GdalCall call;
    const char* const own = GDALGetMetadataItem(handle(band), key, nullptr);
    return text_or_empty(own != nullptr ? own : GDALGetMetadataItem(dataset_, key, nullptr));
  }

  void read(int band, const RasterWindow& window, std::span<double> values) const override {
    const GdalCall call;
    const auto fetch = [&](GDALRasterBandH source, void* into, GDALDataType type) {
      const int columns = static_cast<int>(window.columns);
      const int rows = static_cast<int>(window.rows);
      GdalCall::require(GDALRasterIO(source, GF_Read, static_cast<int>(window.column),
                                     static_cast<int>(window.row), columns, rows, into, columns, rows, type,
                                     0, 0) == CE_None);
    };
    GDALRasterBandH source = handle(band);
    fetch(source, values.data(), GDT_Float64);
    // The mask stands for a no-data value, an alpha band or a mask file alike.
    std::vector<unsigned char> valid(values.size(), 1);
    if (GDALGetMaskFlags(source) != GMF_ALL_VALID) {
      fetch(GDALGetMaskBand(source), valid.data(), GDT_Byte);
    }
    const double scale = GDALGetRasterScale(source, nullptr);
    const double offset = GDALGetRasterOffset(source, nullptr);
    std::ranges::transform(values, valid, values.begin(), [&](double value, unsigned char is_valid) {
      constexpr double largest = 1e19;  // anything larger is a fill value that the file does not declare
      return is_valid != 0 && std::abs(value) <= largest ? value * scale + offset : NAN;
    });
  }

 private:
  GDALRasterBandH handle(int band) const {
    GDALRasterBandH found = GDALGetRasterBand(dataset_, band + 1);
    GdalCall::require(found != nullptr);
    return found;
  }

  GDALDatasetH dataset_;
};

class GdalProjection : public MapProjection {
 public:
  explicit GdalProjection(const std::string& crs) {
    const GdalCall call;
    OGRSpatialReference earth;
    OGRSpatialReference map;
    // Without these limits, the text could name a file or a URL to fetch.
    GdalCall::require(
        map.SetFromUserInput(crs.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) ==
        OGRERR_NONE);
    if (map.IsVertical() != 0) {
      OGRAxisOrientation direction = OAO_Up;
      map.GetAxis(nullptr, 2, &direction);
      height_axis_ = HeightAxis{map.GetTargetLinearUnits("VERT_CS"), direction == OAO_Down};
      map.DemoteTo2D(nullptr);
    }
    earth.SetWellKnownGeogCS("WGS84");
    earth.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    map.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    unit_m_ = map.IsGeographic() != 0 ? 0 : map.GetLinearUnits();
    transformation_.reset(OGRCreateCoordinateTransformation(&earth, &map));
    GdalCall::require(transformation_ != nullptr);
  }

  double unit_m() const override { return unit_m_; }
  std::optional<HeightAxis> height_axis() const override { return height_axis_; }

  void project(std::span<double> x, std::span<double> y) const override {
    const GdalCall call;
    std::vector<int> succeeded(x.size());
    transformation_->Transform(static_cast<int>(x.size()), x.data(), y.data(), nullptr, succeeded.data());
    for (std::size_t n = 0; n < x.size(); ++n) {
      if (succeeded[n] == 0) {
        x[n] = y[n] = HUGE_VAL;
      }
    }
  }

 private:
  double unit_m_ = 0;
  std::optional<HeightAxis> height_axis_;
  std::unique_ptr<OGRCoordinateTransformation> transformation_;
};

/// These read nothing but local files of numbers. Others, such as VRT and WMS, follow references inside a
/// file, which may lead anywhere.
constexpr auto formats = std::to_array<const char*>(
    {"GTiff", "AAIGrid", "HFA", "GSAG", "GSBG", "GS7BG", "SRTMHGT", "EHdr", "XYZ", nullptr});

class Gdal : public GdalLink {
 public:
  /// The other drivers are removed, since GDAL also opens the files that lie beside a raster.
  Gdal() {
    const GdalCall call;
    GDALAllRegister();
    for (int n = GDALGetDriverCount(); n-- > 0;) {
      GDALDriverH driver = GDALGetDriver(n);
      const char* const name = GDALGetDriverShortName(driver);
      if (CSLFindString(formats.data(), name) < 0) {
        GDALDeregisterDriver(driver);
      }
    }
    OSRSetPROJEnableNetwork(0);
    GDALSetCacheMax64(64 << 20);                         // the default is 5% of the machine's memory
    CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");   // or it guesses from the first lines
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");  // or older GeoTIFFs lose their heights' unit
  }

  std::unique_ptr<Raster> open(const std::string& path) const override {
    const GdalCall call;
    GDALDatasetH dataset = GDALOpenEx(path.c_str(), GDAL_OF_RASTER, formats.data(), nullptr, nullptr);
    GdalCall::require(dataset != nullptr || CPLGetLastErrorType() == CE_None);
    return dataset != nullptr ? std::make_unique<GdalRaster>(dataset) : nullptr;
  }

  std::unique_ptr<MapProjection> projection(const std::string& crs) const override {
    return std::make_unique<GdalProjection>(crs);
  }
};

}  // namespace
}  // namespace swsim

const swsim::GdalLink* swsim_gdal_link() {
  static const swsim::Gdal link;
  return &link;
}
