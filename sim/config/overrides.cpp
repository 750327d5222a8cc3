#include "sim/config/overrides.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/config/dotted_key.hpp"
#include "sim/config/limits.hpp"
#include "sim/config/yaml/yaml_reader.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

void set_line(Node& node, int line) {
  node.line = line;
  for (Node& item : node.items) {
    set_line(item, line);
  }
}

Node& entry_for(Node& parent, std::string_view name, int line) {
  if (parent.is_list() && parent.items.size() == layer_names.size() &&
      std::ranges::count(layer_names, name) > 0) {
    parent.kind = Node::Kind::map;  // the other layer keeps its value
    parent.items[0].key = layer_names[0];
    parent.items[1].key = layer_names[1];
  }
  if (parent.is_list() && is_digit(name.front())) {
    std::string_view digits = name;
    const double index = take_number(digits).value_or(0);
    if (!digits.empty() || index != std::floor(index) || index >= static_cast<double>(parent.items.size())) {
      throw InputError("the list has {} items, counted from 0; set it whole", parent.items.size());
    }
    return parent.items[static_cast<std::size_t>(index)];
  }
  if (!parent.is_map()) {
    Node old = std::exchange(parent, {.kind = Node::Kind::map, .key = parent.key, .line = line});
    if (old.is_scalar() && name == "smooth") {  // a FIELD in its short form
      parent.add("formula", std::move(old));
    }
  }
  const auto found = std::ranges::find(parent.items, name, &Node::key);
  return found != parent.items.end()
             ? *found
             : parent.items.emplace_back(Node{.key = std::string(name), .line = line});
}

}  // namespace

void set_in_tree(Node& root, std::string_view key, Node value, int line) {
  const auto path = path_of(key);
  set_line(value, line);
  Node* target = &root;
  for (const std::string_view name : path) {
    if (value.is_null() && !target->is_list() && target->find(name) == nullptr && name != path.back()) {
      return;  // nothing to remove, so do not create the section
    }
    target = &entry_for(*target, name, line);
  }
  value.key = target->key;
  *target = std::move(value);
}

void apply_override(Node& root, const std::string& assignment, Problems& problems) {
  const auto equals = assignment.find('=');
  const std::string key = with_layer_names(trimmed(std::string_view(assignment).substr(0, equals)));
  try {
    const auto path = path_of(key);
    const auto is_bad_name = [](std::string_view name) {
      return name.empty() || name.size() > max_name_bytes;
    };
    if (equals == std::string::npos || path.size() > max_nesting || std::ranges::any_of(path, is_bad_name) ||
        !is_utf8(key)) {
      throw InputError("write KEY=VALUE, as in physics.viscosity=100");
    }
    Problems value_problems("value");
    Node value = read_yaml(decode_text(trimmed(assignment.substr(equals + 1)), "value"), value_problems);
    value_problems.throw_if_any();
    set_in_tree(root, key, std::move(value), override_line);
  } catch (const InputError& error) {
    problems.add(override_line, key, error.what());
  }
}

}  // namespace swsim::config
