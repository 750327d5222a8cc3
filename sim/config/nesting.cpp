#include "sim/config/nesting.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/config.hpp"
#include "sim/config/dotted_key.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/output/map_window.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/model/grid.hpp"

namespace swsim::config {
namespace {

/// A config's tree, by dotted key.
class NestConfig {
 public:
  NestConfig(Node& root, int line) : root_(root), line_(line) {}

  const Node* find(std::string_view key) const {
    const Node* node = &root_;
    for (const std::string_view name : path_of(key)) {
      node = node != nullptr ? node->find(name) : nullptr;
    }
    return node;
  }

  /// Leaves alone a key that is given, and a section that is wrong for being no map.
  void set_default(std::string_view key, Node value) {
    Node* node = &root_;
    for (const std::string_view name : path_of(key)) {
      if (node->is_null()) {
        *node = {.kind = Node::Kind::map, .key = node->key, .line = line_};
      } else if (!node->is_map()) {
        return;
      }
      const auto found = std::ranges::find(node->items, name, &Node::key);
      node = found != node->items.end() ? &*found : &node->items.emplace_back(Node{.key = std::string(name)});
    }
    if (node->is_null()) {
      value.key = node->key;
      value.line = line_;
      *node = std::move(value);
    }
  }

  void refuse(std::string_view key, std::string_view reason) const {
    if (find(key) != nullptr) {
      throw InputError("{}; remove {}", reason, key);
    }
  }

 private:
  Node& root_;
  int line_;
};

/// Absent if the config's grid is wrong, which reading it will report.
std::optional<Grid> grid_of_nest(const NestConfig& nest) {
  Settings settings;
  Problems problems("");
  const Node* const grid = nest.find("grid");
  if (grid != nullptr) {
    read_value(grid_section(settings), *grid, {problems, settings, {}, "grid"});
  }
  return grid != nullptr && problems.clear_of({"grid"}) ? std::optional(Grid(settings)) : std::nullopt;
}

/// Where a config names no side, all are open, except those that the nest shares with its parent.
void choose_sides(NestConfig& nest, const Settings& parent) {
  constexpr std::array keys{"boundaries.west", "boundaries.east", "boundaries.south", "boundaries.north"};
  const auto grid = grid_of_nest(nest);
  if (!grid || std::ranges::any_of(keys, [&](const char* key) { return nest.find(key) != nullptr; })) {
    return;
  }
  const Grid outer(parent);
  const auto edges = [](const Grid& of) {
    return std::array{of.x_face(0), of.x_face(of.nx), of.y_face(0), of.y_face(of.ny)};
  };
  const auto is_shared = [&](std::size_t side) {
    const double apart = edges(*grid).at(side) - edges(outer).at(side);
    return std::abs(grid->spherical ? std::remainder(apart, 360.0) : apart) <
           (side < 2 ? grid->spacing.x : grid->spacing.y) / 2;
  };
  const BoundarySettings& sides = parent.boundaries;
  const std::array kinds{sides.west, sides.east, sides.south, sides.north};
  for (std::size_t side = 0; side < keys.size(); ++side) {
    const bool wall = is_shared(side) && kinds.at(side) == Side::wall;
    const bool periodic = is_shared(side) && is_shared(side ^ 1U) && kinds.at(side) == Side::periodic;
    nest.set_default(keys.at(side), word_node(wall ? "wall" : periodic ? "periodic" : "open"));
  }
}

void require_within_region(const NestConfig& nest, const Settings& parent) {
  const auto grid = grid_of_nest(nest);
  if (!grid || !parent.output.region || grid->spherical != Grid(parent).spherical) {
    return;
  }
  const Grid window = output_grid(parent, Grid(parent));
  for (const CellIndex corner : {CellIndex{0, 0}, {grid->nx - 1, grid->ny - 1}}) {
    Position place{grid->x_centre(corner.i), grid->y_centre(corner.j)};
    if (const double middle = window.x_face(window.nx / 2); grid->spherical) {
      place.x = middle + std::remainder(place.x - middle, 360.0);
    }
    if (!cell_in_window(place, window)) {
      throw InputError("the nest reaches {}, beyond the parent's output.region; widen that and run it again",
                       grid->describe(corner));
    }
  }
}

/// The members' folder, if the path names that or their statistics. Otherwise empty.
std::filesystem::path ensemble_behind(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!is_regular_file(path, unknown)) {
    return is_directory(output_stem(path), unknown) ? output_stem(path) : std::filesystem::path();
  }
  return OutputReader(path).text_attribute("members_used") ? output_stem(path) : std::filesystem::path();
}

void require_parent_member(const std::filesystem::path& members, int number) {
  if (std::error_code unknown; !exists(member_file(members, number), unknown)) {
    throw InputError("{} is missing; run all members of the parent, with `ensemble.keep: members`",
                     member_file(members, number).string());
  }
}

/// Member for member. With the same seed, a key that both ensembles vary alike has the same draws.
void pair_members(NestConfig& nest, const std::filesystem::path& members, const Settings& parent) {
  const int count = parent.ensemble ? parent.ensemble->members : 1;
  for (int number = 0; number < count; ++number) {
    require_parent_member(members, number);
  }
  if (const Node* const combine = nest.find("ensemble.combine");
      combine != nullptr && lower_case(combine->text) == "product") {
    throw InputError("each member follows one of the parent's; remove ensemble.combine");
  }
  nest.set_default("ensemble.members", word_node(std::to_string(count)));
  nest.set_default("ensemble.seed", word_node(std::to_string(parent.ensemble ? parent.ensemble->seed : 0)));
  for (const auto& flow : {input::initial, input::outside}) {
    for (const std::string_view key : {flow.eta1, flow.eta2, flow.u1, flow.v1, flow.u2, flow.v2}) {
      if (nest.find(key) != nullptr) {
        nest.set_default(fmt::format("ensemble.vary.{}.file", key), text_node(members / "member_*[0-9].nc"));
      }
    }
  }
}

void take_fields(NestConfig& nest, const OutputReader& file, const Settings& parent) {
  const bool has_sides = std::ranges::any_of(nest.find("boundaries")->items, [](const Node& entry) {
    return entry.is_scalar() && is_one_of(lower_case(entry.text), {"open", "level"});
  });
  for (const std::string name : {"eta1", "u1", "v1", "eta2", "u2", "v2"}) {
    const std::string reason = "the parent gives the initial condition and the outside";
    nest.refuse("initial." + name, reason);
    nest.refuse("boundaries.outside." + name, reason);
    const bool is_lower = name.ends_with('2');
    const bool whole_column = is_lower && parent.layers.count() == 1;
    if ((is_lower && nest.find("layers") == nullptr) || (whole_column && name == "eta2")) {
      continue;
    }
    const std::string variable = whole_column ? name.front() + std::string("1") : name;
    if (!file.has(variable)) {
      throw InputError("{} has no {}; give the parent's snapshots, with it among their output.variables",
                       file.path().string(), variable);
    }
    Node source = map_node();
    source.add("file", text_node(file.path()));
    source.add("variable", word_node(variable));
    if (has_sides) {
      nest.set_default("boundaries.outside." + name, source);
    }
    if (const Node* const start = nest.find("time.start"); start != nullptr && start->is_scalar()) {
      source.add("time", *start);
    }
    nest.set_default("initial." + name, source);
  }
  nest.refuse("initial.balance", "the parent gives the first velocities");
}

}  // namespace

void expand_parent(Node& config, const std::filesystem::path& folder, Problems& problems) {
  const Node* const given = NestConfig(config, 0).find("boundaries.parent");
  if (given == nullptr) {
    return;
  }
  const int line = given->line;
  NestConfig nest(config, line);
  try {
    const auto path = folder / read_path(*given);
    const auto members = ensemble_behind(path);
    if (!members.empty()) {
      require_parent_member(members, 0);
    }
    const OutputReader file(members.empty() ? path : member_file(members, 0));
    const Settings parent = settings_of_run(file);
    nest.set_default("time.start", word_node(format_date(parent.time.start)));
    if (parent.bathymetry.sea_level_m != 0) {  // the parent's heights count from it
      nest.set_default("bathymetry.sea_level",
                       number_node(parent.bathymetry.sea_level_m, {Dimension::length}));
    }
    require_within_region(nest, parent);
    choose_sides(nest, parent);
    take_fields(nest, file, parent);
    if (!members.empty()) {
      pair_members(nest, members, parent);
    }
  } catch (const InputError& error) {
    problems.add(line, "boundaries.parent", error.what());
  }
}

Value parent_key() {
  return {"path", [](const Node&, const Place&) {}, [] { return Node{}; }};
}

}  // namespace swsim::config
