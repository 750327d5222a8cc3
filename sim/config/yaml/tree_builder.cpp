#include "sim/config/yaml/tree_builder.hpp"

#include <fmt/format.h>
#include <yaml-cpp/exceptions.h>

#include <utility>

#include "sim/config/limits.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

void refuse_custom_tag(const YAML::Mark& mark, const std::string& tag) {
  if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
    throw YAML::ParserException(mark, fmt::format("the tag {} means nothing here; remove it", excerpt(tag)));
  }
}

/// yaml-cpp lets a quote run on over the keys below it, to the next quote or the end of the file. A true
/// continuation line is indented further than the line on which the quote opens.
void refuse_open_quote(std::string_view text, const YAML::Mark& mark) {
  const auto start = text.find_first_of("\"'|>\n", mark.pos);  // past any anchor
  if (start == std::string_view::npos || (text[start] != '"' && text[start] != '\'')) {
    return;
  }
  const auto indent_at = [&](std::size_t line_start) {
    return text.find_first_not_of(' ', line_start) - line_start;
  };
  const char quote = text[start];
  const std::string_view escape = quote == '"' ? "\\" : "''";
  for (auto at = start + 1; at < text.size(); ++at) {
    if (text.substr(at).starts_with(escape)) {
      ++at;
    } else if (text[at] == quote) {
      return;
    } else if (text[at] == '\n' && !text.substr(at + 1).starts_with('\n') &&
               indent_at(at + 1) <= indent_at(mark.pos - mark.column)) {
      break;
    }
  }
  throw YAML::ParserException(mark, fmt::format("this quote is not closed; end the text with {}", quote));
}

}  // namespace

void TreeBuilder::OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) {
  Node node;
  count_against_limits(node, mark, open_.size());
  finish(std::move(node), mark, anchor);
}

void TreeBuilder::OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) {
  const auto found = anchored_.find(anchor);
  if (found == anchored_.end()) {
    throw YAML::ParserException(mark, "this alias lies inside its own anchor; write the value out");
  }
  count_against_limits(found->second, mark, open_.size());
  finish(found->second, mark, YAML::NullAnchor);
}

void TreeBuilder::OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                           const std::string& value) {
  refuse_custom_tag(mark, tag);
  if (tag == "?") {
    note_comma(mark, value);
  } else {
    refuse_open_quote(text_, mark);
  }
  if (value.find('\0') != std::string::npos || !is_utf8(value)) {
    throw YAML::ParserException(mark, "a backslash makes a character that is not text; use single quotes");
  }
  Node node = word_node(value);
  count_against_limits(node, mark, open_.size());
  finish(std::move(node), mark, anchor);
}

void TreeBuilder::OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                                  YAML::EmitterStyle::value /*style*/) {
  open(list_node({}), mark, tag, anchor);
}

void TreeBuilder::OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                             YAML::EmitterStyle::value /*style*/) {
  open(map_node(), mark, tag, anchor);
}

void TreeBuilder::OnSequenceEnd() {
  if (const Open& list = open_.back(); list.comma_between_digits && list.comma_before_space) {
    problems_.add(
        list.mark.line + 1, open_key(),
        "this list seems to hold a decimal comma; write decimals with a point, and a space after each comma");
  }
  close();
}

void TreeBuilder::OnMapEnd() {
  Open& map = open_.back();
  for (Node& source : map.merged) {
    for (Node& entry : source.items) {
      if (map.key_lines.emplace(entry.key, entry.line).second) {
        map.node.items.push_back(std::move(entry));
      }
    }
  }
  close();
}

void TreeBuilder::open(Node node, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
  refuse_custom_tag(mark, tag);
  count_against_limits(node, mark, open_.size());
  open_.push_back({std::move(node), mark, anchor});
}

void TreeBuilder::close() {
  Open closed = std::move(open_.back());
  open_.pop_back();
  finish(std::move(closed.node), closed.mark, closed.anchor);
}

void TreeBuilder::finish(Node node, const YAML::Mark& mark, YAML::anchor_t anchor) {
  node.line = mark.line + 1;
  if (anchor != YAML::NullAnchor) {
    count_against_limits(node, mark, 0);
    anchored_[anchor] = node;
  }
  if (open_.empty()) {
    document_ = std::move(node);
  } else if (Open& parent = open_.back(); parent.node.is_list()) {
    parent.node.items.push_back(std::move(node));
  } else if (parent.key) {
    add_entry(parent, *std::exchange(parent.key, std::nullopt), std::move(node));
  } else if (node.is_scalar() && node.text.size() <= max_name_bytes) {
    parent.key = std::move(node);
  } else {
    throw YAML::ParserException(
        mark,
        fmt::format("a key must be a name of at most {} bytes; look for a stray comma, colon or bracket",
                    max_name_bytes));
  }
}

void TreeBuilder::add_entry(Open& map, Node key, Node value) {
  if (key.text == "<<") {
    for (Node& source : value.is_list() ? std::move(value.items) : std::vector{std::move(value)}) {
      if (!source.is_map()) {
        throw YAML::ParserException(map.mark, "<< takes a map or a list of maps, as in <<: *name");
      }
      map.merged.push_back(std::move(source));
    }
    return;
  }
  const auto [first, is_new] = map.key_lines.emplace(key.text, key.line);
  if (!is_new) {
    const std::string section = open_key();
    problems_.add(key.line, section.empty() ? key.text : section + '.' + key.text,
                  fmt::format("duplicate key, first given on line {}; keep one of them", first->second));
    return;
  }
  value.key = std::move(key.text);
  value.line = key.line;
  map.node.items.push_back(std::move(value));
}

/// [0,5, 1,5] is valid YAML for four numbers. A list that mixes the two ways of spacing was meant to have
/// decimal commas.
void TreeBuilder::note_comma(const YAML::Mark& mark, const std::string& value) {
  if (open_.empty() || !open_.back().node.is_list() || open_.back().node.items.empty() || mark.pos < 2) {
    return;
  }
  Open& list = open_.back();
  const auto before = std::string_view(text_).substr(mark.pos - 2, 2);
  const auto has_point = [](const std::string& text) { return text.find('.') != std::string::npos; };
  list.comma_before_space |= before == ", ";
  list.comma_between_digits |= is_digit(before[0]) && before[1] == ',' && is_digit(value[0]) &&
                               !has_point(value) && !has_point(list.node.items.back().text);
}

void TreeBuilder::count_against_limits(const Node& node, const YAML::Mark& mark, std::size_t depth) {
  bytes_ += node.key.size() + node.text.size();
  if (++values_ > max_values || bytes_ > 4 * max_file_bytes) {
    throw YAML::ParserException(
        mark, fmt::format("with its aliases expanded the config is over the limit of {} values or {} bytes",
                          max_values, 4 * max_file_bytes));
  }
  if (depth > max_nesting) {
    throw YAML::ParserException(mark, fmt::format("nesting is over the limit of {} levels", max_nesting));
  }
  for (const Node& item : node.items) {
    count_against_limits(item, mark, depth + 1);
  }
}

std::string TreeBuilder::open_key() const {
  std::vector<std::string_view> names;
  for (const Open& level : open_) {
    if (level.key) {
      names.emplace_back(level.key->text);
    }
  }
  return fmt::to_string(fmt::join(names, "."));
}

}  // namespace swsim::config
