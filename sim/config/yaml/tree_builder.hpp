#pragma once

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>

#include <map>
#include <optional>

#include "sim/config/problems.hpp"
#include "sim/config/yaml/tree.hpp"

namespace swsim::config {

/// Makes a tree of bounded size from parser events. yaml-cpp's own tree has no bounds, keeps the first of two
/// equal keys and leaves merge keys alone. Throws YAML::ParserException where reading cannot go on.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& text, Problems& problems) : text_(text), problems_(problems) {}

  Node take_document() { return std::move(document_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override;
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override;
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override;
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override;
  void OnSequenceEnd() override;
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override;
  void OnMapEnd() override;

 private:
  /// A list or a map whose end has not come yet.
  struct Open {
    Node node;
    YAML::Mark mark;
    YAML::anchor_t anchor;
    std::optional<Node> key{};  ///< awaiting its value
    std::map<std::string, int> key_lines{};
    std::vector<Node> merged{};
    bool comma_between_digits = false;
    bool comma_before_space = false;
  };

  void open(Node node, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor);
  void close();
  void finish(Node node, const YAML::Mark& mark, YAML::anchor_t anchor);
  void add_entry(Open& map, Node key, Node value);
  void note_comma(const YAML::Mark& mark, const std::string& value);
  void count_against_limits(const Node& node, const YAML::Mark& mark, std::size_t depth);
  std::string open_key() const;

  const std::string& text_;
  Problems& problems_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchored_;
  Node document_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace swsim::config
