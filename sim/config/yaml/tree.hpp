// YAML as plain values, with aliases and merge keys resolved and scalars left as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace swsim::config {

/// Node::line of a value that came from the command line.
inline constexpr int override_line = -1;

struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string text{};         ///< of a scalar
  std::vector<Node> items{};  ///< of a list or a map
  std::string key{};          ///< in its map
  int line = 0;               ///< from 1; 0 when there is none
  bool quoted = false;        ///< to be written in quotes, as free text is

  bool is_null() const { return kind == Kind::null; }
  bool is_scalar() const { return kind == Kind::scalar; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }

  /// A map's entry. A key with no value counts as absent.
  const Node* find(std::string_view name) const;

  /// Appends to a map, unless `value` is null.
  void add(std::string name, Node value);
};

Node word_node(std::string text);
Node text_node(std::string text);
Node list_node(std::vector<Node> items);
Node map_node();

std::string to_yaml(const Node& node);
std::string to_one_line(const Node& node);

}  // namespace swsim::config
