#include "sim/analysis/eof/eof_file.hpp"

#include <cmath>
#include <numeric>

#include "sim/analysis/eof/eof.hpp"
#include "sim/analysis/product_paths.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_writer.hpp"
#include "sim/io/results/meaning.hpp"
#include "sim/io/results/stored_map.hpp"
#include "sim/io/results/time_axis.hpp"
#include "sim/io/results/unpacked_layout.hpp"

namespace swsim {
namespace {

/// The maps to decompose.
struct EofSamples {
  BandSource source;
  std::size_t count = 0;
  std::string dimension;        ///< along which they lie in the file
  std::string description;      ///< as "of 32 members at 2008-09-13 06:00 UTC"
  std::string coordinates{};    ///< of the coefficients
  std::vector<double> times{};  ///< of a run's records, as stored
};

const ResultVariable& varying_map(const OutputReader& file, const std::string& name) {
  const auto fits = [&](const ResultVariable& variable) {
    return is_map(file, variable) && variable.has_records() && variable.dimensions.size() == 3;
  };
  if (file.has(name) && fits(file.variable(name))) {
    return file.variable(name);
  }
  std::string names;
  for (const ResultVariable& variable : file.variables()) {
    names += fits(variable) ? " " + variable.name : "";
  }
  throw InputError("{} has no map '{}' that varies in time. It has:{}", file.path().string(), name,
                   names.empty() ? " none" : names);
}

std::vector<double> row_areas_of(const OutputReader& file, const ResultVariable& variable) {
  if (file.variable(variable.dimensions[2]).units == "degrees_north") {
    throw InputError("{}: {} was transposed. Use the file as swsim wrote it", file.path().string(),
                     variable.name);
  }
  const bool on_sphere = StoredMap(file, variable.name).on_sphere();
  std::vector<double> areas = file.read(variable.dimensions[1]);
  std::ranges::transform(areas, areas.begin(),
                         [&](double y) { return on_sphere ? std::cos(y * radians_per_degree) : 1; });
  return areas;
}

EofSamples members_at_one_time(const EofRequest& request, const MemberInventory& inventory,
                               const OutputReader& first, FileLayout& layout) {
  if (!request.from.empty() || !request.until.empty()) {
    throw InputError("--from and --until are for a single run. For an ensemble, choose one --time");
  }
  const TimeAxis times(TimeAxis(first).start(), inventory.snapshot_times.times_s());
  const MapId map{request.variable, times.find(request.time)};
  return {[files = snapshot_files(inventory), map](const BandVisitor& visit) {
            for_each_member_band(files, {MapGroup{map}},
                                 [&](std::span<Band> bands) { visit(bands.front()); });
          },
          inventory.used.size(), "member",
          fmt::format("of {} members at {}", inventory.used.size(),
                      date_text(times.date_at(times.seconds()[*map.record]))),
          add_member_axis(inventory, nullptr, layout)};
}

EofSamples records_of_one_run(const EofRequest& request, const OutputReader& file, FileLayout& layout) {
  if (!request.time.empty()) {
    throw InputError(
        "the EOFs of a single run are over time. Choose a period with --from and --until, not a --time");
  }
  const TimeAxis times(file);
  const auto& seconds = times.seconds();
  const auto first = std::ranges::lower_bound(
      seconds, times.seconds_at(request.from.empty() ? "first" : request.from, "--from"));
  const auto end = std::upper_bound(first, seconds.end(), times.seconds_at(request.until, "--until"));
  const RecordRange records{static_cast<std::size_t>(first - seconds.begin()),
                            static_cast<std::size_t>(end - first)};
  add_time_axis(layout, times.start());
  return {[&file, name = request.variable, records](const BandVisitor& visit) {
            for_each_record_band(file, name, records, visit);
          },
          records.count,
          record_dimension,
          fmt::format("over {} times", records.count),
          "",
          {first, end}};
}

/// The map's axes, their coordinate reference system and the bed, which pictures need.
void add_place_of_map(FileLayout& layout, const OutputReader& file, const std::vector<std::string>& axes) {
  const FileLayout whole = unpacked_layout(file);
  std::ranges::copy_if(whole.dimensions, std::back_inserter(layout.dimensions),
                       [&](const FileDimension& one) { return std::ranges::count(axes, one.name) > 0; });
  for (FileVariable variable : whole.variables) {
    if (variable.dimensions == axes || variable.name == crs_name ||
        (variable.dimensions.size() == 1 && std::ranges::count(axes, variable.name) > 0)) {
      variable.values = with_fill_in_gaps(file.read(variable.name));
      layout.variables.push_back(std::move(variable));
    }
  }
  if (const auto settings = settings_if_readable(file)) {  // earlier formats have none
    add_crs(layout, Grid(*settings));
  }
}

void add_eofs(FileLayout& layout, const ResultVariable& source, const EofSamples& samples, const Eofs& eofs) {
  const std::string& y = source.dimensions[1];
  const std::string& x = source.dimensions[2];
  const StoredType type = source.type == StoredType::float64 ? StoredType::float64 : StoredType::float32;
  std::vector<double> numbers(eofs.patterns.rows);
  std::iota(numbers.begin(), numbers.end(), 1);
  layout.dimensions.push_back({"mode", numbers.size()});
  layout.variables.push_back(
      {"mode", StoredType::int32, {"mode"}, described("number of the mode", "1"), false, numbers});

  FileVariable patterns{source.name + "_eof",
                        type,
                        {"mode", y, x},
                        described("EOF of " + source.long_name, source.units),
                        true,
                        with_fill_in_gaps(eofs.patterns.values)};
  patterns.attributes["comment"] =
      "the change that goes with one standard deviation of the mode's coefficient";
  record_meaning(patterns, source.name, Statistic::eof);
  FileVariable mean{
      source.name + "_mean",       type, {y, x}, described("mean of " + source.long_name, source.units), true,
      with_fill_in_gaps(eofs.mean)};
  record_meaning(mean, source.name, Statistic::mean);
  FileVariable coefficients{source.name + "_pc",
                            StoredType::float64,
                            {samples.dimension, "mode"},
                            described("coefficient of the EOF", "1")};
  if (!samples.coordinates.empty()) {
    coefficients.attributes["coordinates"] = samples.coordinates;
  }
  layout.variables.insert(layout.variables.end(), {patterns, mean, coefficients});
  layout.variables.push_back({"explained_variance",
                              StoredType::float64,
                              {"mode"},
                              described("share of the variance, weighted by area", "1"),
                              false,
                              eofs.explained_variance});
}

}  // namespace

void write_eof_file(const EofRequest& request, Reporter& reporter) {
  require_place_for(eof_product, request.output, {request.input});
  std::optional<MemberInventory> inventory;
  if (const auto folder = ensemble_folder_of(request.input)) {
    inventory = list_member_files(*folder);
    warn_of_left_out(*inventory, "EOFs", reporter);
  }
  const OutputReader file(inventory ? snapshot_files(*inventory).paths.front() : request.input);
  const ResultVariable& variable = varying_map(file, request.variable);
  FileLayout layout;
  const EofSamples samples = inventory ? members_at_one_time(request, *inventory, file, layout)
                                       : records_of_one_run(request, file, layout);
  if (constexpr std::size_t most = 8000; samples.count < 2 || samples.count > most) {
    throw InputError("EOFs take from 2 to {} members or records, and here there are {}", most, samples.count);
  }

  Device device(request.device);
  ProductSum product(device, variable.type == StoredType::float64 ? Precision::float64 : Precision::float32);
  const Eofs eofs = find_eofs(samples.source, row_areas_of(file, variable), request.modes, product);

  layout.attributes =
      provenance(file.text("title"), file.text("swsim_config"), device.info().name, file.number("time_step"));
  layout.attributes["history"] = "swsim eof";
  layout.attributes[eof_product.attribute] = samples.description;
  add_place_of_map(layout, file, {variable.dimensions[1], variable.dimensions[2]});
  add_eofs(layout, variable, samples, eofs);
  OutputWriter writer(request.output, layout);
  if (!inventory) {
    writer.write(record_dimension, std::span(samples.times));
  }
  writer.write(variable.name + "_pc", std::span(eofs.coefficients.values));
  if (inventory) {
    write_member_labels(*inventory, writer);
  }
  writer.close();
  commit_files({request.output});

  std::string shares;
  for (const double share : eofs.explained_variance) {
    shares += fmt::format(" {:.3g}%", 100 * share);
  }
  reporter.note(fmt::format("Wrote {} EOFs of {} {} to {}\nShares of the variance:{}", eofs.patterns.rows,
                            variable.name, samples.description, request.output.string(), shares));
}

}  // namespace swsim
