#include "sim/plot/plot.hpp"

#include <numeric>

#include "sim/io/output/output_paths.hpp"
#include "sim/plot/drawing/animation.hpp"
#include "sim/plot/drawing/figure_file.hpp"
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/figures/map_figure.hpp"
#include "sim/plot/figures/section_figure.hpp"
#include "sim/plot/figures/series_figure.hpp"

namespace swsim::plot {
namespace {

namespace fs = std::filesystem;

struct Picture {
  std::string bytes;
  std::string summary;
};

double magnification_for(const Request& request, Format format) {
  return request.magnification.value_or(usual_magnification(format));
}

std::string title_for(const Request& request, const OutputReader& file) {
  return request.title.value_or(file.text_attribute("title").value_or(""));
}

std::vector<std::string> names_of(const OutputReader& file,
                                  bool (*kind)(const OutputReader&, const ResultVariable&)) {
  std::vector<std::string> names;
  for (const ResultVariable& variable : file.variables()) {
    if (kind(file, variable)) {
      names.push_back(variable.name);
    }
  }
  return names;
}

[[noreturn]] void refuse_variable(const OutputReader& file, const std::string& name) {
  const auto line = [&](const std::string& heading, auto kind) {
    std::string text;
    for (const std::string& known : names_of(file, kind)) {
      text += " " + known;
    }
    return text.empty() ? text : "\n  " + heading + text;
  };
  throw InputError("{} has no map or time series '{}'. It has:{}{}", file.path().string(), name,
                   line("maps:", is_map), line("time series:", is_series));
}

/// NAME.diag.nc, when the request asks NAME.nc for time series that are there.
OutputReader open_input(const Request& request) {
  OutputReader file(request.input);
  const bool lacking = request.variables.empty() ? request.series || !request.time_axis.empty()
                                                 : !file.has(request.variables.front());
  const fs::path sibling = OutputPaths(request.input).series;
  if (lacking && names_of(file, is_series).empty() && fs::exists(sibling)) {
    OutputReader series(sibling);
    if (request.variables.empty() || has_series(series, request.variables.front())) {
      return series;
    }
  }
  return file;
}

/// The variable to map, or nothing when the figure is of time series.
std::optional<std::string> choose_map(const OutputReader& file, const Request& request) {
  std::vector<std::string> maps = names_of(file, is_map);
  if (request.variables.empty()) {
    if (maps.empty() || request.series || !request.members.empty() || !request.time_axis.empty()) {
      return std::nullopt;
    }
    if (!request.contours.empty()) {
      return request.contours;
    }
    if (request.drifters && file.has("depth")) {
      return "depth";
    }
    const auto varying = std::ranges::find_if(
        maps, [](const std::string& name) { return name != "depth" && name != "elevation"; });
    return varying == maps.end() ? maps.front() : *varying;
  }
  for (const std::string& name : request.variables) {
    if (std::ranges::count(maps, name) > 0 || (!maps.empty() && FloodVariable::meaning_of_name(name))) {
      if (request.variables.size() > 1 || request.series) {
        throw InputError("{} is a map, which takes a figure of its own: give it alone, without --series",
                         name);
      }
      return name;
    }
    if (!has_series(file, name)) {
      refuse_variable(file, name);
    }
  }
  return std::nullopt;
}

/// One record of a MapFigure or a SectionFigure, or as a GIF all of them. `make` takes the records.
Picture draw_records(const auto& make, const std::optional<TimeAxis>& times, const std::string& subject,
                     const Request& request, Format format) {
  std::vector<std::size_t> records{times ? times->find(request.time) : 0};
  if (format == Format::gif && times && request.time.empty()) {
    records.resize(times->seconds().size());
    std::iota(records.begin(), records.end(), 0);
  }
  const auto figure = make(records);
  if (format != Format::gif) {
    Canvas canvas(figure.size(), format, magnification_for(request, format));
    figure.draw(canvas, records.front());
    return {canvas.finish(), subject + (times ? " at " + time_caption(*times, records.front()) : "")};
  }
  Animation animation(figure.colours(), request.frames_per_second);
  for (const std::size_t record : records) {
    Canvas canvas(figure.size(), format, magnification_for(request, format));
    figure.draw(canvas, record);
    animation.add(canvas.raster());
  }
  return {animation.finish(),
          fmt::format("{} in {} frame{}", subject, records.size(), records.size() == 1 ? "" : "s")};
}

bool has_map_options(const Request& request) {
  return request.threshold || request.quantile || request.mode || !request.region.empty() || request.arrows ||
         request.drifters || !request.contours.empty() || !request.levels.empty() || request.tracks ||
         request.on_cells || !request.minus.empty() || !request.relief.empty();
}

Picture draw_series(const OutputReader& file, const Request& request, Format format) {
  if (format == Format::gif) {
    throw InputError("time series make a still figure: end its name in .png, .pdf or .svg");
  }
  if (!request.time.empty() || !request.range.empty() || has_map_options(request)) {
    throw InputError(
        "--time, --threshold, --quantile, --mode, --range, --region, --contours, --drifters, --tracks, "
        "--arrows, --minus, --relief and --cells are for maps, not for time series");
  }
  SeriesSet series = read_series(file, request);
  if (constexpr std::size_t most_panels = 60; series.panels.empty() || series.panels.size() > most_panels) {
    throw InputError("that makes {} panels, and a figure holds 1 to {}; choose some with --stations",
                     series.panels.size(), most_panels);
  }
  const SeriesFigure figure(std::move(series), title_for(request, file));
  Canvas canvas(figure.size(), format, magnification_for(request, format));
  figure.draw(canvas);
  return {canvas.finish(), "time series of " + file.path().string()};
}

Picture draw_section(const Request& request, Format format) {
  if (!request.variables.empty() || request.series || has_map_options(request)) {
    throw InputError(
        "--section draws the layers over the bed, and takes no --var, --series or option of maps");
  }
  const OutputReader file(request.input);
  const SectionSource source(file, request.section);
  const auto make = [&](const auto& records) {
    return SectionFigure(source, request, title_for(request, file), records);
  };
  return draw_records(make, source.surface().time_axis(), "section", request, format);
}

/// NAME.drifters.nc has no coast, so it is drawn as the drifters of NAME.nc.
Request over_snapshots(Request request) {
  const fs::path snapshots = output_stem(request.input).replace_extension(".nc");
  if (output_stem(request.input).extension() != drifters_suffix || !fs::exists(snapshots)) {
    throw InputError(
        "drifters are drawn from NAME.drifters.nc, on the coast of NAME.nc beside it. Give {} that name and "
        "that neighbour",
        request.input.string());
  }
  request.input = snapshots;
  request.drifters = true;
  return request;
}

Picture draw_picture(const Request& request, Format format, Reporter& reporter) {
  if (!request.section.empty()) {
    return draw_section(request, format);
  }
  const OutputReader file = open_input(request);
  const auto map = choose_map(file, request);
  if (!map) {
    return draw_series(file, request, format);
  }
  if (!request.members.empty() || !request.time_axis.empty()) {
    throw InputError("--members and --time-axis are for time series: add --series, or --var station_eta1");
  }
  if (request.contours.empty() && !request.levels.empty()) {
    throw InputError("--levels needs --contours V");
  }
  if (!request.contours.empty() && std::ranges::count(names_of(file, is_map), request.contours) == 0) {
    refuse_variable(file, request.contours);
  }
  const MapSource source(*map, request, reporter);
  const MapMarkers markers(source, request, reporter);
  const auto drifters = request.drifters ? std::make_unique<DrifterPaths>(file) : nullptr;
  const auto make = [&](const auto& records) {
    return MapFigure(source, markers, request, title_for(request, file), records, drifters.get());
  };
  const bool only_drifters = drifters && request.variables.empty() && request.contours.empty();
  Picture picture = draw_records(make, frame_times(source, drifters.get()),
                                 only_drifters ? "drifters" : source.name(), request, format);
  if (source.name() == "eta1_max" && source.meaning().is_of("eta1")) {
    picture.summary += ". In statistics from swsim 0.1 this is no peak over time: run `swsim stats` again";
  }
  return picture;
}

}  // namespace

std::string make_figure(const Request& request, Reporter& reporter) {
  const Format format = figure_format(request.output, {request.input, request.minus, request.relief});
  if (!Interval{0.25, 8}.holds(magnification_for(request, format)) ||
      !Interval{0.1, 50}.holds(request.frames_per_second)) {
    throw InputError("--scale must be from 0.25 to 8, and --fps from 0.1 to 50");
  }
  const Picture picture = draw_picture(
      holds_drifters(OutputReader(request.input)) ? over_snapshots(request) : request, format, reporter);
  save_figure(picture.bytes, request.output);
  return picture.summary;
}

}  // namespace swsim::plot
