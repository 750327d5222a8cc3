#include "sim/config/keys/varied_inputs.hpp"

#include <algorithm>

#include "sim/config/overrides.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/wildcards.hpp"
#include "sim/io/input/gridded_variable.hpp"
#include "sim/storms/tracks/track_file.hpp"

namespace swsim::config {
namespace {

constexpr std::string_view track_key = "forcing.cyclone.track";

/// "forcing.wind_u" and "file", of "forcing.wind_u.file".
std::pair<std::string, std::string> input_and_part(std::string_view key) {
  const auto dot = key.rfind('.');
  return {std::string(key.substr(0, dot)),
          std::string(dot == std::string_view::npos ? "" : key.substr(dot + 1))};
}

bool is_field_key(std::string_view key) {
  return std::ranges::count(input_table(), key, &InputInfo::key) > 0;
}

const Node* node_at(const Node& root, std::string_view key) {
  const Node* node = &root;
  for (const std::string_view name : split(key, '.')) {
    node = node != nullptr ? node->find(name) : nullptr;
  }
  return node;
}

std::vector<std::string> existing_matches(const std::filesystem::path& wildcard) {
  std::vector<std::string> files;
  for (const auto& file : matching_files(wildcard)) {
    if (std::error_code unreadable; exists(file, unreadable)) {
      files.push_back(file);
    }
  }
  return files;
}

Node techniques_of_deck(const Node& root, const std::filesystem::path& folder, const std::string& wildcard) {
  const Node* file = node_at(root, fmt::format("{}.file", track_key));
  const Node* issued = node_at(root, fmt::format("{}.issued", track_key));
  if (file == nullptr) {
    throw InputError("give the ATCF deck as {}.file", track_key);
  }
  Node list = list_node({});
  for (const std::string& technique : tracks::matching_techniques(
           folder / read_path(*file), wildcard,
           issued != nullptr ? std::optional(parse_date(read_scalar(*issued))) : std::nullopt)) {
    list.items.push_back(word_node(technique));
  }
  return list;
}

void fill_in(Node& root, const Node& varied, const std::filesystem::path& folder) {
  const std::string part = input_and_part(varied.key).second;
  Node first = part == "scale" ? word_node("1") : read_items(varied).front();
  const Node* given = node_at(root, varied.key);
  const bool repeats_wildcard = given != nullptr && varied.is_scalar() && given->text == varied.text;
  if (part == "member" || (given != nullptr && !repeats_wildcard)) {
    return;
  }
  if (part == "file" && varied.is_scalar()) {
    first = word_node(matching_files(folder / read_path(varied)).front());
  }
  set_in_tree(root, varied.key, std::move(first), varied.line);
}

/// A sweep of a drag coefficient needs no value of its own in the config, and stands in for a formula.
void fill_in_drag(Node& root, const Node& varied) {
  const auto input = std::ranges::find(input_table(), varied.key, &InputInfo::key);
  const Node* given = node_at(root, varied.key);
  if (input == input_table().end() || input->use != FieldUse::friction || varied.items.empty() ||
      (given != nullptr && !given->is_scalar())) {
    return;
  }
  const Node first = read_items(varied.is_list() ? varied : varied.items.front()).front();
  if (given == nullptr || !dimension_of(given->text)) {
    set_in_tree(root, varied.key, first, varied.line);
  }
}

std::vector<std::string> members_of_file(const FileField& field, bool spherical) {
  FileField first = field;
  first.member = 0;
  const auto variable = open_gridded(matching_files(field.paths).front(), first, {.spherical = spherical});
  std::vector<std::string> members(variable->info().members);
  std::ranges::generate(members, [index = 0]() mutable { return std::to_string(index++); });
  return members;
}

}  // namespace

bool chooses_input(std::string_view key) {
  const auto [input, part] = input_and_part(key);
  return input == track_key ? is_one_of(part, {"file", "storm", "issued", "technique", "agency"})
                            : is_field_key(input) && is_one_of(part, {"file", "variable", "member", "time"});
}

void fill_in_varied_inputs(Node& root, const std::filesystem::path& folder, Problems& problems) {
  const Node* vary = node_at(root, "ensemble.vary");
  std::vector<Node> entries = vary != nullptr ? vary->items : std::vector<Node>{};
  // In the order of the alphabet, so that a deck's `file` and `issued` are known before its `technique`.
  std::ranges::sort(entries, {}, &Node::key);
  for (Node& varied : entries) {
    const auto [input, part] = input_and_part(varied.key);
    const std::string own_key = "ensemble.vary." + varied.key;
    try {
      if (input == track_key && part == "technique" && varied.is_scalar()) {
        varied.items = techniques_of_deck(root, folder, varied.text).items;
        varied.kind = Node::Kind::list;
        set_in_tree(root, own_key, varied, varied.line);
      }
      const bool scales_file = part == "scale" && node_at(root, input + ".file") != nullptr;
      if (!varied.is_null() && (chooses_input(varied.key) || scales_file)) {
        fill_in(root, varied, folder);
      }
      fill_in_drag(root, varied);
    } catch (const InputError& error) {
      problems.add(varied.line, own_key, error.what());
    }
  }
  if (!entries.empty() && !problems.clear_of({"ensemble.vary"})) {
    problems.throw_if_any();  // the sections that were not filled in would only add false problems
  }
}

Variation read_input_variation(const Node& entry, const Place& place) {
  const auto [input, part] = input_and_part(entry.key);
  Settings& settings = place.settings;
  Variation variation;
  if (input == track_key) {
    if (settings.forcing.cyclone) {
      settings.forcing.cyclone->track_is_varied = true;
    }
  } else if (!settings.fields.from_file(input)) {
    if (place.problems.clear_of({input})) {
      throw InputError("{} is not read from a file; give {}.file", input, input);
    }
    return variation;
  } else if (part == "member" && lower_case(entry.text) == "all") {
    variation.texts =
        members_of_file(std::get<FileField>(settings.fields[input]->source), on_sphere(settings));
    return variation;
  }
  for (const Node& item : read_items(entry)) {
    std::filesystem::path path;
    if (part == "file") {
      input_path(path).read(item, place);
    }
    variation.texts.push_back(part == "file" ? path.string() : read_scalar(item));
  }
  if (part == "file" && entry.is_scalar()) {
    variation.matches =
        std::make_shared<const std::vector<std::string>>(existing_matches(variation.texts.front()));
  }
  return variation;
}

void set_varied_inputs(Settings& settings, const std::map<std::string, std::string>& texts,
                       Problems& problems) {
  const std::filesystem::path no_folder;  // the paths are absolute by now
  for_each_key(declare_config(settings), [&](const std::string& dotted, const Key& key) {
    Node input;
    for (const auto& [varied, text] : texts) {
      if (const auto [owner, part] = input_and_part(varied); owner == dotted) {
        input = input.is_null() ? key.value.write() : input;
        set_in_tree(input, part, text_node(text), 0);
      }
    }
    if (!input.is_null()) {
      std::erase_if(input.items, [](const Node& entry) { return entry.key == "rows"; });
      read_value(key.value, input, {problems, settings, no_folder, dotted});
    }
  });
}

}  // namespace swsim::config
