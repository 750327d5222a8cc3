#include "sim/config/problems.hpp"

#include <algorithm>

#include "sim/config/yaml/tree.hpp"
#include "sim/core/errors.hpp"

namespace swsim::config {
namespace {

bool within(std::string_view key, std::string_view section) {
  return key.starts_with(section) && (key.size() == section.size() || key[section.size()] == '.');
}

}  // namespace

void Problems::add(int line, const std::string& key, const std::string& message) {
  if (!full()) {
    problems_.push_back({line, key, message});
  }
}

void Problems::add(const std::string& key, const std::string& message) {
  std::string known = key;
  while (!lines_.contains(known) && known.find('.') != std::string::npos) {
    known.resize(known.rfind('.'));
  }
  add(lines_.contains(known) ? lines_.at(known) : 0, key, message);
}

bool Problems::clear_of(std::initializer_list<std::string_view> keys) const {
  return !full() && std::ranges::none_of(problems_, [&](const Problem& problem) {
    return std::ranges::any_of(
        keys, [&](std::string_view key) { return within(problem.key, key) || within(key, problem.key); });
  });
}

bool Problems::full() const { return problems_.size() >= 100; }

void Problems::throw_if_any() const {
  if (problems_.empty()) {
    return;
  }
  std::multimap<unsigned, std::string> by_line;  // unsigned, so that overrides come last
  for (const Problem& problem : problems_) {
    const std::string where = problem.line == override_line ? "--set "
                              : problem.line > 0            ? fmt::format("{}:{}: ", source_, problem.line)
                                                            : source_ + ": ";
    by_line.emplace(problem.line, fmt::format("{}{}{}{}", where, problem.key, problem.key.empty() ? "" : ": ",
                                              problem.message));
  }
  if (by_line.size() == 1) {
    throw InputError("{}", by_line.begin()->second);
  }
  std::string report =
      fmt::format("{}{} problems in the config:", full() ? "the first " : "", problems_.size());
  for (const auto& [line, text] : by_line) {
    report.append("\n  ").append(text);
  }
  throw InputError("{}", report);
}

}  // namespace swsim::config
