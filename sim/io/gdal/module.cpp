#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <cmath>

#include <vector>

#include "sim/io/gdal/calls.hpp"

namespace swsim {
namespace {

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

std::string wkt_of(const OGRSpatialReference& crs) {
  constexpr std::array<const char*, 2> options{"FORMAT=WKT2", nullptr};
  char* text = nullptr;
  crs.exportToWkt(&text, options.data());
  std::string wkt = text_or_empty(text);
  CPLFree(text);
  return wkt;
}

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
      layout.crs = wkt_of(*crs);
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
    OGRSpatialReference map = reference_from(crs);
    if (map.IsVertical() != 0) {
      OGRAxisOrientation direction = OAO_Up;
      map.GetAxis(nullptr, 2, &direction);
      height_axis_ = HeightAxis{map.GetTargetLinearUnits("VERT_CS"), direction == OAO_Down};
      map.DemoteTo2D(nullptr);
    }
    earth.SetWellKnownGeogCS("WGS84");
    earth.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

    unit_m_ = map.IsGeographic() != 0 ? 0 : map.GetLinearUnits();
    transformation_.reset(OGRCreateCoordinateTransformation(&earth, &map));
    inverse_.reset(OGRCreateCoordinateTransformation(&map, &earth));
    GdalCall::require(transformation_ != nullptr && inverse_ != nullptr);
  }

  double unit_m() const override { return unit_m_; }
  std::optional<HeightAxis> height_axis() const override { return height_axis_; }

  void project(std::span<double> x, std::span<double> y) const override { transform(*transformation_, x, y); }
  void unproject(std::span<double> x, std::span<double> y) const override { transform(*inverse_, x, y); }

 private:
  static void transform(OGRCoordinateTransformation& transformation, std::span<double> x,
                        std::span<double> y) {
    const GdalCall call;
    std::vector<int> succeeded(x.size());
    transformation.Transform(static_cast<int>(x.size()), x.data(), y.data(), nullptr, succeeded.data());
    for (std::size_t n = 0; n < x.size(); ++n) {
      if (succeeded[n] == 0) {
        x[n] = y[n] = HUGE_VAL;
      }
    }
  }

  double unit_m_ = 0;
  std::optional<HeightAxis> height_axis_;
  std::unique_ptr<OGRCoordinateTransformation> transformation_;
  std::unique_ptr<OGRCoordinateTransformation> inverse_;
};

/// These read nothing but local files of numbers. Others, such as VRT and WMS, follow references inside a
/// file, which may lead anywhere.
constexpr auto formats = std::to_array<const char*>(
    {"GTiff", "AAIGrid", "HFA", "GSAG", "GSBG", "GS7BG", "SRTMHGT", "EHdr", "XYZ", nullptr});

/// The same for lines, and the one that `export` writes.
constexpr auto other_formats =
    std::to_array<const char*>({"GeoJSON", "ESRI Shapefile", "GPKG", "COG", nullptr});

/// A GeoJSON file may give a link in place of its coordinate system.
CPLHTTPResult* refuse_to_fetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                               void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                               void* /*user_data*/) {
  auto* const result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  return result;
}

class Gdal : public GdalLink {
 public:
  /// The other drivers are removed, since GDAL also opens the files that lie beside a raster.
  Gdal() {
    const GdalCall call;
    GDALAllRegister();
    for (int n = GDALGetDriverCount(); n-- > 0;) {
      GDALDriverH driver = GDALGetDriver(n);
      const char* const name = GDALGetDriverShortName(driver);
      if (CSLFindString(formats.data(), name) < 0 && CSLFindString(other_formats.data(), name) < 0) {
        GDALDeregisterDriver(driver);
      }
    }
    OSRSetPROJEnableNetwork(0);
    CPLHTTPSetFetchCallback(refuse_to_fetch, nullptr);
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

  GridMapping grid_mapping(const std::string& crs) const override {
    const GdalCall call;
    OGRSpatialReference map = reference_from(crs);
    map.DemoteTo2D(nullptr);
    if (map.IsProjected() == 0) {
      throw std::runtime_error("its axes are not lengths");
    }
    if (map.GetLinearUnits() != 1) {
      map.SetLinearUnitsAndUpdateParameters(SRS_UL_METER, 1);
    }
    const std::map<std::string, std::string> names{
        {SRS_PT_TRANSVERSE_MERCATOR, "transverse_mercator"},
        {SRS_PT_LAMBERT_CONFORMAL_CONIC_1SP, "lambert_conformal_conic"},
        {SRS_PT_LAMBERT_CONFORMAL_CONIC_2SP, "lambert_conformal_conic"},
        {SRS_PT_ALBERS_CONIC_EQUAL_AREA, "albers_conical_equal_area"},
        {SRS_PT_LAMBERT_AZIMUTHAL_EQUAL_AREA, "lambert_azimuthal_equal_area"},
        {SRS_PT_MERCATOR_1SP, "mercator"},
        {SRS_PT_POLAR_STEREOGRAPHIC, "polar_stereographic"},
        {SRS_PT_OBLIQUE_STEREOGRAPHIC, "stereographic"}};
    const auto name = names.find(text_or_empty(map.GetAttrValue("PROJECTION")));
    GridMapping mapping{wkt_of(map), name == names.end() ? "" : name->second};
    if (mapping.name == "transverse_mercator") {
      mapping.parameters = {{"scale_factor_at_central_meridian", map.GetNormProjParm(SRS_PP_SCALE_FACTOR)},
                            {"longitude_of_central_meridian", map.GetNormProjParm(SRS_PP_CENTRAL_MERIDIAN)},
                            {"latitude_of_projection_origin", map.GetNormProjParm(SRS_PP_LATITUDE_OF_ORIGIN)},
                            {"false_easting", map.GetNormProjParm(SRS_PP_FALSE_EASTING)},
                            {"false_northing", map.GetNormProjParm(SRS_PP_FALSE_NORTHING)},
                            {"semi_major_axis", map.GetSemiMajor()},
                            {"inverse_flattening", map.GetInvFlattening()}};
    }
    return mapping;
  }

  std::vector<GisLine> read_lines(const LineRequest& request) const override {
    return read_gis_lines(request);
  }

  void write_geotiff(const std::string& path, const std::string& scratch, const GeoTiffLayout& layout,
                     const RowSource& next_rows) const override {
    write_cloud_optimized(path, scratch, layout, next_rows);
  }
};

}  // namespace
}  // namespace swsim

const swsim::GdalLink* swsim_gdal_link() {
  static const swsim::Gdal link;
  return &link;
}
