#include "sim/plot/products.hpp"

#include <algorithm>

#include "sim/analysis/product_paths.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/maps/map_export.hpp"
#include "sim/plot/drawing/figure_file.hpp"
#include "sim/plot/drawing/geometry.hpp"
#include "sim/plot/figures/comparison_figure.hpp"
#include "sim/plot/plot.hpp"

namespace swsim::plot {
namespace {

struct MapProduct {
  std::string name;  ///< of its files
  std::string variable;
  std::optional<double> threshold_m{};
  std::optional<double> quantile{};
};

std::vector<MapProduct> map_products(const EnsembleSettings& ensemble) {
  const auto given = ensemble.thresholds.find("flood_depth_max");
  std::vector<MapProduct> products{{"depth_10_percent", "flood_depth_max_quantile", {}, 0.9},
                                   {"earliest_arrival", flood_arrival_name, {}, 0.1}};
  for (const double depth_m : given != ensemble.thresholds.end()
                                  ? given->second
                                  : Field(usual_flood_depths_m.begin(), usual_flood_depths_m.end())) {
    products.push_back({fmt::format("chance_over_{:g}m", depth_m), "flood_depth_max_exceedance", depth_m});
  }
  return products;
}

/// The edges of the coast where the sea may rise by 1.5 m, or half as high as it does anywhere. Empty for
/// all of it.
std::vector<std::string> threatened_region(const MappedRun& run) {
  const auto* const variable = find_by_meaning(run.file, "eta1_max", Statistic::maximum);
  if (variable == nullptr || !run.depth_m) {
    return {};
  }
  const CellMap map(run, variable->name);
  MapField peaks_m = map.read(map.subject().times.value().seconds().size() - 1);
  std::ranges::transform(
      peaks_m.values, run.depth_m->values, peaks_m.values.begin(),
      [](double peak_m, double depth_m) { return depth_m > 0 ? std::fmax(peak_m, 0) : 0; });
  const double highest_m = std::ranges::max(peaks_m.values);
  std::array<Interval, 2> reach;
  for (int j = 0; j < peaks_m.y.count; ++j) {
    for (int i = 0; i < peaks_m.x.count; ++i) {
      if (peaks_m.at(i, j) >= std::min(highest_m / 2, 1.5)) {
        reach[0].include(peaks_m.x.centre(i));
        reach[1].include(peaks_m.y.centre(j));
      }
    }
  }
  const double margin = 0.15 * std::max(reach[0].span(), reach[1].span()) + 4 * peaks_m.x.spacing;
  std::vector<std::string> edges;
  for (std::size_t d = 0; const CellAxis& axis : {peaks_m.x, peaks_m.y}) {
    edges.push_back(fmt::format("{}", std::max(reach.at(d).low - margin, axis.first_edge)));
    edges.push_back(fmt::format("{}", std::min(reach.at(d++).high + margin, axis.last_edge())));
  }
  return edges;
}

void attempt(const std::string& name, Reporter& reporter, const std::function<void()>& write) {
  try {
    write();
  } catch (const InputError& error) {
    reporter.warn(fmt::format("the products lack {}: {}", name, error.what()));
  }
}

void write_map_product(const MapProduct& product, Request figure, const std::filesystem::path& folder,
                       Reporter& reporter) {
  figure.threshold = product.threshold_m;
  figure.quantile = product.quantile;
  figure.variables = {product.variable};
  figure.output = folder / (product.name + ".png");
  make_figure(figure, reporter);
  ExportRequest request{MapChoice(figure), product.variable};
  const ResultMap map(request.input, request.variable, request, reporter);
  request.output = folder / (product.name + ".nc");
  export_map(map, request, reporter);
  request.output.replace_extension(".tif");
  attempt(request.output.filename(), reporter, [&] { export_map(map, request, reporter); });
}

void draw_gauges(const ProductsRequest& request, bool has_tide, const std::filesystem::path& output) {
  Unheard of_the_scores;
  const Comparison comparison = compare_with_gauges(
      {request.input, {.file = request.observed, .subtracts_tide = !has_tide}}, of_the_scores);
  save_figure(draw_comparison(comparison, Format::png, of_the_scores), output);
}

}  // namespace

std::filesystem::path write_products(const ProductsRequest& request, Reporter& reporter) {
  const MappedRun run(request.input);
  if (!holds_statistics(request.input) || !run.settings || !run.settings->ensemble) {
    throw InputError(
        "{} holds no statistics of an ensemble. Map a single run with `swsim plot` and `swsim export`",
        request.input.string());
  }
  const Settings& settings = *run.settings;
  if (!request.relief.empty()) {  // a mistyped name must cost no earlier map
    const FineRelief readable(run, request.relief, reporter);
  }
  auto folder = products_folder(request.input);
  create_directories(folder);
  const auto gauges = [&] { draw_gauges(request, settings.tides.has_value(), folder / "gauges.png"); };
  if (request.must_draw_gauges) {
    gauges();
  } else if (!request.observed.empty()) {
    attempt("gauges", reporter, gauges);
  }
  remove_products(request.input, "gauges");
  Request whole;
  whole.input = request.input;
  Request coast = whole;
  coast.relief = request.relief;
  coast.region = threatened_region(run);
  for (const MapProduct& product :
       settings.physics.wet_dry ? map_products(*settings.ensemble) : std::vector<MapProduct>{}) {
    attempt(product.name, reporter, [&] { write_map_product(product, coast, folder, reporter); });
  }
  if (Request tracks = whole; settings.forcing.cyclone) {
    tracks.variables = {"eta1_max"};
    tracks.tracks = true;
    tracks.output = folder / "tracks.png";
    attempt("tracks", reporter, [&] { make_figure(tracks, reporter); });
  }
  if (Request plumes = whole; !settings.output.stations.empty()) {
    plumes.variables = {"station_eta1"};
    plumes.members = "range";
    plumes.output = folder / "stations.png";
    attempt("stations", reporter, [&] { make_figure(plumes, reporter); });
  }
  return folder;
}

}  // namespace swsim::plot
