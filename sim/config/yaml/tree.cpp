#include "sim/config/yaml/tree.hpp"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

/// Whether another reader of YAML could take the name for a number, a date or a flag.
bool needs_quotes(const std::string& name) {
  return name.empty() || is_digit(name.front()) ||
         std::string_view("+-.~=<").find(name.front()) != std::string_view::npos ||
         is_one_of(lower_case(name), {"true", "false", "yes", "no", "on", "off", "null"});
}

void emit(YAML::Emitter& out, const Node& node) {
  if (node.is_map()) {
    out << (node.items.empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const Node& entry : node.items) {
      out << YAML::Key << (needs_quotes(entry.key) ? YAML::DoubleQuoted : YAML::Auto) << entry.key
          << YAML::Value;
      emit(out, entry);
    }
    out << YAML::EndMap;
  } else if (node.is_list()) {
    out << (node.items.empty() || node.items.front().is_scalar() ? YAML::Flow : YAML::Block)
        << YAML::BeginSeq;
    for (const Node& item : node.items) {
      emit(out, item);
    }
    out << YAML::EndSeq;
  } else {
    out << (node.quoted ? YAML::DoubleQuoted : YAML::Auto) << node.text;
  }
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Node::key);
  return !is_map() || found == items.end() || found->is_null() ? nullptr : &*found;
}

void Node::add(std::string name, Node value) {
  if (!value.is_null()) {
    value.key = std::move(name);
    items.push_back(std::move(value));
  }
}

Node word_node(std::string text) { return {.kind = Node::Kind::scalar, .text = std::move(text)}; }
Node text_node(std::string text) {
  return {.kind = Node::Kind::scalar, .text = std::move(text), .quoted = true};
}
Node list_node(std::vector<Node> items) { return {.kind = Node::Kind::list, .items = std::move(items)}; }
Node map_node() { return {.kind = Node::Kind::map}; }

std::string to_yaml(const Node& node) {
  YAML::Emitter out;
  emit(out, node);
  return std::string(out.c_str()) + '\n';
}

std::string to_one_line(const Node& node) {
  if (!node.is_list() && !node.is_map()) {
    return node.quoted ? '"' + node.text + '"' : node.text;
  }
  std::vector<std::string> items;
  items.reserve(node.items.size());
  for (const Node& item : node.items) {
    items.push_back((node.is_map() ? item.key + ": " : "") + to_one_line(item));
  }
  const std::string inside = fmt::to_string(fmt::join(items, ", "));
  return node.is_map() ? '{' + inside + '}' : '[' + inside + ']';
}

}  // namespace swsim::config
