#include "sim/config/keys/field_keys.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/limits.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/formula.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

std::vector<std::vector<double>> read_weights(const std::vector<Node>& rows) {
  std::vector<std::vector<double>> weights;
  for (const Node& row : rows) {
    weights.push_back(read_numbers(row, {}));
    if (weights.back().size() != weights.front().size()) {
      throw InputError("row {} has {} weights and the first has {}; make all rows equally long",
                       weights.size(), weights.back().size(), weights.front().size());
    }
  }
  if (std::max(weights.size(), weights.front().size()) > max_kernel_side) {
    throw InputError("the kernel is over the limit of {} weights a side", max_kernel_side);
  }
  return weights;
}

Value filter_kernel(FilterSpec& filter) {
  const Value by_name = choice(filter.shape, {"shapiro", "gaussian"});
  const auto read = [&filter, by_name](const Node& node, const Place& place) {
    if (!node.is_list()) {
      by_name.read(node, place);
      return;
    }
    const bool full = read_items(node).front().is_list();
    filter.rows = read_weights(full ? node.items : std::vector{node});
    filter.shape = full ? FilterShape::full : FilterShape::separable;
  };
  const auto write = [&filter, by_name] {
    Node rows = list_node({});
    for (const auto& row : filter.rows) {
      rows.items.push_back(numbers_node(row));
    }
    if (filter.shape == FilterShape::separable) {
      return rows.items.at(0);
    }
    return filter.shape == FilterShape::full ? rows : by_name.write();
  };
  return {"shapiro, gaussian, or weights", read, write};
}

Value smooth_section(SmoothSpec& smooth) {
  Keys keys = filter_keys(smooth.filter);
  keys.push_back({"edge", choice(smooth.edge, {"reflect", "nearest", "wrap", "constant"}),
                  "what lies beyond the grid; reflect repeats the edge cell"});
  keys.push_back({"value",
                  number(smooth.edge_value, {std::nullopt}),
                  "the value beyond the grid",
                  "",
                  {"with edge: constant", [&smooth] { return smooth.edge == EdgeRule::constant; }}});
  return section(std::move(keys));
}

Value time_choice(FileField& file) {
  const Value by_name = choice(file.time, {"follow", "first", "last", "mean", "cycle"});
  const Value by_date = date(file.date);
  const auto read = [&file, by_name, by_date](const Node& node, const Place& place) {
    file.time = TimeChoice::date;
    (std::ranges::any_of(node.text, is_digit) ? by_date : by_name).read(node, place);
  };
  return {by_name.type + ", or a date", read,
          [&file, by_name, by_date] { return (file.time == TimeChoice::date ? by_date : by_name).write(); }};
}

Value accumulation(double& period_s) {
  const Value by_time = number(period_s, positive_time);
  const auto read = [&period_s, by_time](const Node& node, const Place& place) {
    if (lower_case(node.text) == "running") {
      period_s = HUGE_VAL;
    } else {
      by_time.read(node, place);
    }
  };
  return {"time, or running", read,
          [&period_s, by_time] { return std::isinf(period_s) ? word_node("running") : by_time.write(); }};
}

Value components(Components& target) {
  Value value = choice(target, {"auto", "earth", "grid"});
  value.write = [&target, write = value.write] { return target == Components::automatic ? Node{} : write(); };
  return value;
}

/// A FIELD written as a map, while it is read. It ends up as either a formula or a file.
struct FieldDraft {
  std::string formula;
  FileField file;
  std::optional<SmoothSpec> smooth;
  bool from_file = false;
};

/// `dimension` is that of `fill`; without it, any unit will do.
Value field_map(FieldDraft& draft, std::optional<Dimension> dimension) {
  FileField& file = draft.file;
  const Condition with_file{"with file", [&draft] { return draft.from_file; }};
  const std::string found = "found from the file";
  return section({
      {"formula",
       free_text(draft.formula),
       "a number or a formula",
       required,
       {"without file", [&draft] { return !draft.from_file; }}},
      {"file", input_paths(file.paths),
       "NetCDF, GRIB, GeoTIFF or another raster; a list or a wildcard joins a series in time, or tiles",
       "none", with_file},
      {"variable", free_text(file.variable), "needed when the file has several candidates", found, with_file},
      {"units", free_text(file.units), "replaces the variable's own units", found, with_file},
      {"axes",
       section({{"x", free_text(file.x_axis), "name of the eastward axis", found},
                {"y", free_text(file.y_axis), "name of the northward axis", found},
                {"time", free_text(file.time_axis), "name of the time axis", found}}),
       "which axis is which", "", with_file},
      {"time", time_choice(file),
       "follow the file's dates, take one record or the mean, or cycle a climatology", "", with_file},
      {"member", optional_section(file.member, [](int& index) { return count(index, 0, 1'000'000); }),
       "an index along the file's ensemble axis", "none", with_file},
      {"scale", optional_section(file.scale, [](double& factor) { return number(factor, {}); }),
       "multiplies the values", "1", with_file},
      {"fill", optional_section(file.fill, [dimension](double& value) { return number(value, {dimension}); }),
       "the value wherever the file has none, or does not reach", "none", with_file},
      {"crs", free_text(file.crs), "the map projection of the file's axes, as EPSG:32615 or a PROJ string",
       found, with_file},
      {"components", components(file.components),
       "whether a vector's components point east and north, or along the file's axes", found, with_file},
      {"accumulation", optional_section(file.accumulation_s, accumulation),
       "the time over which each record of an accumulated stress or rain was summed", found, with_file},
      {"smooth", optional_section(draft.smooth, smooth_section),
       "a convolution of the field at cell centres"},
  });
}

/// What the numbers and formulas of one key may hold.
struct FieldKind {
  Dimension dimension;
  Timing timing;
  bool knows_depth = true;
};

FieldSpec read_expression(const std::string& text, FieldKind kind, const Place& place) {
  if (dimension_of(text)) {
    return {parse_quantity(text, kind.dimension), std::nullopt};
  }
  if (is_one_of(
          std::filesystem::path(lower_case(text)).extension().string(),
          {".nc", ".nc4", ".cdf", ".tif", ".tiff", ".asc", ".grd", ".grb", ".grb2", ".grib", ".grib2"})) {
    throw InputError("{} is not a formula; to read a file, write {{file: NAME}}", excerpt(text));
  }
  auto variables = formula_variables(on_sphere(place.settings), kind.timing);
  if (kind.knows_depth && !place.settings.parameters.contains("depth")) {
    variables.emplace_back("depth");
  }
  [[maybe_unused]] const Formula compiles(text, variables, place.settings.parameters);
  return {FormulaField{text}, std::nullopt};
}

FieldSpec read_field(const Node& node, FieldKind kind, const Place& place) {
  if (!node.is_map()) {
    return read_expression(read_scalar(node), kind, place);
  }
  if (node.items.size() == 1 && node.items.front().key.find('?') != std::string::npos) {
    throw InputError("put quotes around a formula that holds ': '");
  }
  FieldDraft draft;
  draft.from_file = node.find("file") != nullptr;
  field_map(draft, kind.dimension).read(node, place);
  FieldSpec spec{draft.file, std::nullopt};
  if (!draft.from_file && place.problems.clear_of({place.inside("formula").key})) {
    spec = read_expression(draft.formula, kind, place);
  }
  spec.smooth = draft.smooth;
  return spec;
}

Node write_field(const FieldSpec& spec, Dimension dimension) {
  FieldDraft draft;
  draft.smooth = spec.smooth;
  if (const auto* file = std::get_if<FileField>(&spec.source)) {
    draft.file = *file;
    draft.from_file = true;
    return field_map(draft, dimension).write();
  }
  const auto* formula = std::get_if<FormulaField>(&spec.source);
  const Node short_form =
      formula != nullptr ? text_node(formula->text) : number_node(std::get<double>(spec.source), {dimension});
  draft.formula = short_form.text;
  return spec.smooth ? field_map(draft, dimension).write() : short_form;
}

Value field_value(OptionalField& target, FieldKind kind) {
  const Dimension dimension = kind.dimension;
  return {.type = "FIELD: " + describe({dimension}),
          .read = [&target, kind](const Node& node,
                                  const Place& place) { target = read_field(node, kind, place); },
          .write = [&target, dimension] { return target ? write_field(*target, dimension) : Node{}; },
          .number = target ? std::get_if<double>(&target->source) : nullptr,
          .measure = {dimension},
          .field = target ? &*target : nullptr};
}

}  // namespace

Value input_paths(std::vector<std::filesystem::path>& paths) {
  const auto read = [&paths](const Node& node, const Place& place) {
    paths.clear();
    for (const Node& item : read_items(node)) {
      input_path(paths.emplace_back()).read(item, place);
    }
  };
  const auto write = [&paths] {
    Node list = list_node({});
    for (auto& path : paths) {
      list.items.push_back(input_path(path).write());
    }
    return paths.size() > 1 ? list : (paths.empty() ? text_node("") : list.items.front());
  };
  return {"path, or a list of them", read, write};
}

Value field(OptionalField& target, Dimension dimension, Timing timing) {
  return field_value(target, {dimension, timing});
}

Value relief_field(OptionalField& target, std::vector<FieldSpec>& overlays) {
  constexpr FieldKind kind{Dimension::length, Timing::fixed, false};
  const Value base = field_value(target, kind);
  Value value = base;
  value.type += "; or a list of FIELDs";
  value.read = [&overlays, base, kind](const Node& node, const Place& place) {
    const auto items = node.is_list() ? read_items(node) : std::vector{node};
    base.read(items.front(), node.is_list() ? place.inside("0") : place);
    overlays.clear();
    for (std::size_t n = 1; n < items.size(); ++n) {
      overlays.push_back(read_field(items[n], kind, place.inside(std::to_string(n))));
    }
  };
  value.write = [&target, &overlays, base] {
    Node list = list_node({base.write()});
    for (const FieldSpec& overlay : overlays) {
      list.items.push_back(write_field(overlay, Dimension::length));
    }
    return target && !overlays.empty() ? list : list.items.front();
  };
  return value;
}

Keys filter_keys(FilterSpec& filter) {
  return {
      {"kernel", filter_kernel(filter), "the filter"},
      {"order",
       count(filter.order, 1, 32),
       "n in the response 1 − sin²ⁿ(kΔ/2) along each axis",
       "",
       {"with kernel: shapiro", [&filter] { return filter.shape == FilterShape::shapiro; }}},
      {"sigma",
       number(filter.sigma_cells, {Dimension::none, {0.01, 125}}),
       "standard deviation, in cells",
       "",
       {"with kernel: gaussian", [&filter] { return filter.shape == FilterShape::gaussian; }}},
  };
}

Value blank_field_map() {
  thread_local FieldDraft blank;
  return field_map(blank, std::nullopt);
}

std::vector<std::string> formula_variables(bool spherical, Timing timing) {
  using Names = std::vector<std::string>;
  Names names = spherical ? Names{"lon", "lat"} : Names{"x", "y", "Lx", "Ly"};
  if (timing == Timing::varying) {
    names.emplace_back("t");
  }
  return names;
}

}  // namespace swsim::config
