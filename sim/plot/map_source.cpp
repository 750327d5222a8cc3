#include "sim/plot/map_source.hpp"

#include "sim/core/errors.hpp"
#include "sim/plot/lettering.hpp"

namespace swsim::plot {
namespace {

/// `lone_spacing` serves an axis of one cell, whose coordinate does not tell its width.
CellAxis cells_around(const std::vector<double>& centres, double lone_spacing) {
  const int count = static_cast<int>(centres.size());
  const double spacing = count > 1 ? (centres.back() - centres.front()) / (count - 1) : lone_spacing;
  return {{centres.front() - spacing / 2, centres.back() + spacing / 2}, count};
}

}  // namespace

int CellAxis::cell_at(double position) const {
  return static_cast<int>(std::clamp(edges.fraction(position) * count, 0.0, count - 1.0));
}

bool is_map(const ResultFile& file, const ResultVariable& variable) {
  const auto& dimensions = variable.dimensions;
  if (dimensions.size() < 2 || dimensions.size() > 4 || !file.has("depth")) {
    return false;
  }
  const bool along_x = dimensions.back().starts_with('x') || dimensions.back().starts_with("lon");
  return along_x && (dimensions.size() == 2 || TimeAxis::is_time(file, dimensions.front()));
}

MapSource::MapSource(const ResultFile& file, const std::string& name, std::optional<double> threshold)
    : file_(file),
      variable_(file.variable(name)),
      description_(axis_name(name, variable_.long_name)),
      on_sphere_(variable_.dimensions.back().starts_with("lon")) {
  if (variable_.dimensions.size() > 2) {
    timeline_.emplace(file, variable_.dimensions.front());
  }
  if (variable_.dimensions.size() == 4) {
    choose_threshold(threshold);
  } else if (threshold) {
    throw InputError("--threshold is for a variable that ends in _exceedance, not for {}", name);
  }
  depth_ = read_field(file.variable("depth"), {});
}

void MapSource::choose_threshold(std::optional<double> threshold) {
  const ResultVariable& axis = file_.variable(variable_.dimensions[1]);
  const std::vector<double> levels = file_.read(axis.name);
  const auto found = std::ranges::find_if(levels, [&](double level) {
    return !threshold || std::abs(level - *threshold) <= 1e-6 * std::abs(level);
  });
  if (found == levels.end()) {
    std::string listed;
    for (const double level : levels) {
      listed += fmt::format(" {:g}", level);
    }
    throw InputError("{} has no threshold {:g}; it has:{}", name(), threshold.value_or(0), listed);
  }
  level_ = found - levels.begin();
  const std::string mean = name().substr(0, name().rfind('_')) + "_mean";
  const std::string subject =
      name().starts_with("eta1") ? "the sea surface" : name().substr(0, name().rfind('_'));
  const std::string units = axis.units.empty() && file_.has(mean) ? file_.variable(mean).units : axis.units;
  description_ = fmt::format("probability that {} {} {} {}", subject,
                             name().starts_with("eta1_max") ? "has passed" : "is above", number_text(*found),
                             units_text(units));
}

bool MapSource::of_lower_layer() const { return name().find('2') != std::string::npos; }

std::string MapSource::caption(std::size_t record) const {
  std::string text = timeline_ ? timeline_->caption(record) : "";
  if (timeline_ && file_.has("member")) {
    const std::size_t members = file_.read("member").size();
    text += fmt::format(", {} member{}", members, members == 1 ? "" : "s");
  }
  return text;
}

Field MapSource::read_field(const ResultVariable& variable, const std::vector<std::size_t>& leading) const {
  const std::vector<double> x = file_.read(variable.dimensions.back());
  const std::vector<double> y = file_.read(variable.dimensions[variable.dimensions.size() - 2]);
  if (x.empty() || y.empty()) {
    throw InputError("{}: {} has no cells", file_.path().string(), variable.name);
  }
  // A plane starts at zero, and a sphere has one resolution.
  return {cells_around(x, on_sphere_ ? cells_around(y, 1).spacing() : 2 * x.front()),
          cells_around(y, on_sphere_ ? cells_around(x, 1).spacing() : 2 * y.front()),
          file_.read(variable.name, leading)};
}

Field MapSource::read(std::size_t record) const {
  std::vector<std::size_t> leading;
  if (timeline_) {
    leading.push_back(record);
  }
  if (level_) {
    leading.push_back(*level_);
  }
  Field field = read_field(variable_, leading);
  if (field.values.size() == depth_.values.size()) {
    std::ranges::transform(field.values, depth_.values, field.values.begin(),
                           [](double value, double depth) { return depth > 0 ? value : std::nan(""); });
  }
  return field;
}

Currents MapSource::read_currents(std::size_t record) const {
  const std::string layer = of_lower_layer() ? "2" : "1";
  for (const std::string& ending : {layer, layer + "_mean"}) {
    if (timeline_ && file_.has("u" + ending) && file_.has("v" + ending)) {
      return {read_field(file_.variable("u" + ending), {record}),
              read_field(file_.variable("v" + ending), {record})};
    }
  }
  if (!timeline_) {
    throw InputError("--arrows needs a variable that varies in time, and {} does not", name());
  }
  throw InputError("--arrows needs u{0} and v{0}, which {1} lacks; add them to output.variables", layer,
                   file_.path().string());
}

}  // namespace swsim::plot
