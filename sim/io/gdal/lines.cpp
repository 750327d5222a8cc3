// Lines and outlines from the files of a GIS.
#include <ogrsf_frmts.h>

#include <cmath>

#include "sim/io/gdal/calls.hpp"

namespace swsim {
namespace {

OGRLayer& chosen_layer(GDALDataset& file, const std::string& wanted) {
  std::string names;
  for (OGRLayer* const layer : file.GetLayers()) {
    if (wanted.empty() ? file.GetLayerCount() == 1 : EQUAL(layer->GetName(), wanted.c_str())) {
      return *layer;
    }
    names += (names.empty() ? "" : ", ") + std::string(layer->GetName());
  }
  throw std::runtime_error("choose one of its layers with `layer:`. It has " +
                           (names.empty() ? "none" : names));
}

int field_of(OGRLayer& layer, const std::string& attribute) {
  OGRFeatureDefn* const fields = layer.GetLayerDefn();
  const int index = fields->GetFieldIndex(attribute.c_str());
  if (index < 0 && !attribute.empty()) {
    std::string names;
    for (int n = 0; n < fields->GetFieldCount(); ++n) {
      names += (n == 0 ? "" : ", ") + std::string(fields->GetFieldDefn(n)->GetNameRef());
    }
    throw std::runtime_error("it has no attribute '" + attribute + "'. It has " +
                             (names.empty() ? "none" : names));
  }
  return index;
}

/// Null to keep the coordinates. GeoJSON claims degrees unless it says otherwise, whatever it holds.
std::unique_ptr<OGRCoordinateTransformation> transformation_for(OGRLayer& layer, const LineRequest& request) {
  const OGRSpatialReference* own = layer.GetSpatialRef();
  if (OGREnvelope box; own != nullptr && own->IsGeographic() != 0 && layer.GetExtent(&box) == OGRERR_NONE &&
                       std::max(-box.MinY, box.MaxY) > 90) {
    own = nullptr;
  }
  if (request.target_crs.empty() || (own == nullptr && request.source_crs.empty())) {
    return nullptr;
  }
  OGRSpatialReference source = request.source_crs.empty() ? *own : reference_from(request.source_crs);
  source.DemoteTo2D(nullptr);
  source.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  const OGRSpatialReference target = reference_from(request.target_crs);
  std::unique_ptr<OGRCoordinateTransformation> made(OGRCreateCoordinateTransformation(&source, &target));
  GdalCall::require(made != nullptr);
  return made;
}

class LineCollector : public OGRDefaultConstGeometryVisitor {
 public:
  using OGRDefaultConstGeometryVisitor::visit;
  void visit(const OGRLineString* line) override {
    lines.push_back({{}, attribute});
    for (const OGRPoint& point : *line) {
      std::array place{point.getX(), point.getY(), line->Is3D() != 0 ? point.getZ() : NAN};
      GdalCall::require(transformation == nullptr ||
                        transformation->Transform(1, place.data(), &place[1]) != 0);
      lines.back().points.push_back(place);
    }
  }

  std::unique_ptr<OGRCoordinateTransformation> transformation;
  std::optional<std::string> attribute;
  std::vector<GisLine> lines;
};

}  // namespace

std::vector<GisLine> read_gis_lines(const LineRequest& request) {
  const GdalCall call;
  const GDALDatasetUniquePtr file(GDALDataset::Open(request.path.c_str(), GDAL_OF_VECTOR));
  if (!file) {
    throw std::runtime_error(CPLGetLastErrorType() != CE_None
                                 ? CPLGetLastErrorMsg()
                                 : "it is not GeoJSON, a Shapefile or a GeoPackage");
  }
  OGRLayer& layer = chosen_layer(*file, request.layer);
  const int field = field_of(layer, request.attribute);
  LineCollector collector;
  collector.transformation = transformation_for(layer, request);
  CPLErrorReset();
  for (const auto& feature : layer) {
    collector.attribute = field >= 0 && static_cast<bool>(feature->IsFieldSetAndNotNull(field))
                              ? std::optional<std::string>(feature->GetFieldAsString(field))
                              : std::nullopt;
    if (const OGRGeometry* const geometry = feature->GetGeometryRef()) {
      const OGRGeometryUniquePtr straight(geometry->getLinearGeometry());
      straight->accept(&collector);
    }
  }
  GdalCall::require(CPLGetLastErrorType() < CE_Failure);
  return std::move(collector.lines);
}

}  // namespace swsim
