#include "sim/plot/plot.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <numeric>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/plot/animation.hpp"
#include "sim/plot/map_figure.hpp"
#include "sim/plot/series_figure.hpp"

namespace swsim::plot {
namespace {

namespace fs = std::filesystem;

struct Picture {
  std::string bytes;
  std::string summary;
};

Format format_of(const fs::path& output) {
  static const std::map<std::string, Format> formats{
      {".png", Format::png}, {".gif", Format::gif}, {".pdf", Format::pdf}, {".svg", Format::svg}};
  const std::string ending = lower_case(output.extension().string());
  if (!formats.contains(ending)) {
    throw InputError("cannot tell a format from '{}': end it in .png, .gif, .pdf or .svg", output.string());
  }
  return formats.at(ending);
}

void check_destination(const Request& request) {
  std::error_code unknown;
  const fs::path folder = request.output.parent_path();
  if (!folder.empty() && !fs::is_directory(folder, unknown)) {
    throw InputError("there is no folder {} for the figure; make it first", folder.string());
  }
  if (fs::is_directory(request.output, unknown) || fs::equivalent(request.input, request.output, unknown)) {
    throw InputError("{} is a folder or the input itself; give the figure another name",
                     request.output.string());
  }
}

double magnification_for(const Request& request, Format format) {
  const double usual = format == Format::png ? 2 : 1;
  return request.magnification.value_or(usual);
}

std::string title_for(const Request& request, const ResultFile& file) {
  return request.title.value_or(file.text_attribute("title").value_or(""));
}

std::vector<std::string> names_of(const ResultFile& file,
                                  bool (*kind)(const ResultFile&, const ResultVariable&)) {
  std::vector<std::string> names;
  for (const ResultVariable& variable : file.variables()) {
    if (kind(file, variable)) {
      names.push_back(variable.name);
    }
  }
  return names;
}

[[noreturn]] void refuse_variable(const ResultFile& file, const std::string& name) {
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
ResultFile open_input(const Request& request) {
  ResultFile file(request.input);
  const bool lacking = request.variables.empty() ? request.series : !file.has(request.variables.front());
  const fs::path sibling = fs::path(request.input).replace_extension(".diag.nc");
  if (lacking && names_of(file, is_series).empty() && fs::exists(sibling)) {
    ResultFile series(sibling);
    if (request.variables.empty() || series.has(request.variables.front())) {
      return series;
    }
  }
  return file;
}

/// The variable to map, or nothing when the figure is of time series.
std::optional<std::string> choose_map(const ResultFile& file, const Request& request) {
  std::vector<std::string> maps = names_of(file, is_map);
  if (request.variables.empty()) {
    if (maps.empty() || request.series) {
      return std::nullopt;
    }
    const auto varying = std::ranges::find_if(maps, [](const std::string& name) { return name != "depth"; });
    return varying == maps.end() ? maps.front() : *varying;
  }
  for (const std::string& name : request.variables) {
    if (std::ranges::count(maps, name) > 0) {
      if (request.variables.size() > 1 || request.series) {
        throw InputError("{} is a map, which takes a figure of its own: give it alone, without --series",
                         name);
      }
      return name;
    }
    if (!file.has(name) || !is_series(file, file.variable(name))) {
      refuse_variable(file, name);
    }
  }
  return std::nullopt;
}

Picture draw_still_map(const MapSource& source, const Request& request, const std::string& title,
                       Format format) {
  const auto& timeline = source.timeline();
  const std::size_t record = timeline ? timeline->find(request.time) : 0;
  const MapFigure figure(source, request, title, {record});
  Canvas canvas(figure.size(), format, magnification_for(request, format));
  figure.draw(canvas, record);
  return {canvas.finish(), source.name() + (timeline ? " at " + timeline->caption(record) : "")};
}

Picture draw_animated_map(const MapSource& source, const Request& request, const std::string& title) {
  const auto& timeline = source.timeline();
  std::vector<std::size_t> records{timeline ? timeline->find(request.time) : 0};
  if (timeline && request.time.empty()) {
    records.resize(timeline->seconds().size());
    std::iota(records.begin(), records.end(), 0);
  }
  const MapFigure figure(source, request, title, records);
  Animation animation(figure.colours(), request.frames_per_second);
  for (const std::size_t record : records) {
    Canvas canvas(figure.size(), Format::gif, magnification_for(request, Format::gif));
    figure.draw(canvas, record);
    animation.add(canvas.raster());
  }
  return {animation.finish(),
          fmt::format("{} in {} frame{}", source.name(), records.size(), records.size() == 1 ? "" : "s")};
}

Picture draw_series(const ResultFile& file, const Request& request, Format format) {
  if (format == Format::gif) {
    throw InputError("time series make a still figure: end its name in .png, .pdf or .svg");
  }
  if (!request.time.empty() || request.threshold || !request.range.empty() || !request.region.empty() ||
      request.arrows) {
    throw InputError("--time, --threshold, --range, --region and --arrows are for maps, not for time series");
  }
  const SeriesFigure figure(read_series(file, request.variables, request.stations), title_for(request, file));
  Canvas canvas(figure.size(), format, magnification_for(request, format));
  figure.draw(canvas);
  return {canvas.finish(), "time series of " + file.path().string()};
}

Picture draw_picture(const Request& request, Format format) {
  const ResultFile file = open_input(request);
  const auto map = choose_map(file, request);
  if (!map) {
    return draw_series(file, request, format);
  }
  if (!request.stations.empty()) {
    throw InputError("--stations is for time series: add --series, or --var station_eta1");
  }
  const MapSource source(file, *map, request.threshold);
  const std::string title = title_for(request, file);
  return format == Format::gif ? draw_animated_map(source, request, title)
                               : draw_still_map(source, request, title, format);
}

/// An earlier figure survives a write that fails.
void save_picture(const std::string& bytes, const fs::path& output) {
  const fs::path draft = output.string() + ".part";
  std::ofstream stream(draft, std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream || std::rename(draft.c_str(), output.c_str()) != 0) {
    const std::string cause = std::strerror(errno);
    std::remove(draft.c_str());
    throw MachineError("cannot write {}: {}", output.string(), cause);
  }
}

}  // namespace

std::string make_figure(const Request& request) {
  const Format format = format_of(request.output);
  check_destination(request);
  if (!Range{0.25, 8}.holds(magnification_for(request, format)) ||
      !Range{0.1, 50}.holds(request.frames_per_second)) {
    throw InputError("--scale must be from 0.25 to 8, and --fps from 0.1 to 50");
  }
  const Picture picture = draw_picture(request, format);
  save_picture(picture.bytes, request.output);
  return picture.summary;
}

}  // namespace swsim::plot
