#include "sim/config/faults.hpp"

#include <algorithm>

#include "sim/config/tree.hpp"
#include "sim/core/errors.hpp"

namespace swsim::config {
namespace {

bool within(std::string_view key, std::string_view section) {
  return key.starts_with(section) && (key.size() == section.size() || key[section.size()] == '.');
}

}  // namespace

void Faults::add(int line, const std::string& key, const std::string& message) {
  if (!full()) {
    faults_.push_back({line, key, message});
  }
}

void Faults::add(const std::string& key, const std::string& message) {
  std::string known = key;
  while (!lines_.contains(known) && known.find('.') != std::string::npos) {
    known.resize(known.rfind('.'));
  }
  add(lines_.contains(known) ? lines_.at(known) : 0, key, message);
}

bool Faults::clear_of(std::initializer_list<std::string_view> keys) const {
  return !full() && std::ranges::none_of(faults_, [&](const Fault& fault) {
    return std::ranges::any_of(
        keys, [&](std::string_view key) { return within(fault.key, key) || within(key, fault.key); });
  });
}

bool Faults::full() const { return faults_.size() >= 100; }

void Faults::throw_if_any() const {
  if (faults_.empty()) {
    return;
  }
  std::multimap<unsigned, std::string> by_line;  // unsigned, so that overrides come last
  for (const Fault& fault : faults_) {
    const std::string where = fault.line == override_line ? "--set "
                              : fault.line > 0            ? fmt::format("{}:{}: ", source_, fault.line)
                                                          : source_ + ": ";
    by_line.emplace(fault.line,
                    fmt::format("{}{}{}{}", where, fault.key, fault.key.empty() ? "" : ": ", fault.message));
  }
  if (by_line.size() == 1) {
    throw InputError("{}", by_line.begin()->second);
  }
  std::string report = fmt::format("{}{} faults in the config:", full() ? "the first " : "", faults_.size());
  for (const auto& [line, text] : by_line) {
    report.append("\n  ").append(text);
  }
  throw InputError("{}", report);
}

}  // namespace swsim::config
