#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace swsim::config {

/// Gathers what is wrong with a config, so that one run reports all of it. Keys are dotted.
class Problems {
 public:
  /// Each message starts with `source`, which is usually the file's name.
  explicit Problems(std::string source) : source_(std::move(source)) {}

  void add(int line, const std::string& key, const std::string& message);
  /// At the line of `key`, or of the nearest section around it.
  void add(const std::string& key, const std::string& message);
  void note_line(const std::string& key, int line) { lines_[key] = line; }

  /// Whether `keys`, their subkeys and their sections are all free of problems, so their values can be
  /// trusted.
  bool clear_of(std::initializer_list<std::string_view> keys) const;

  /// True once so many are recorded that further ones are dropped.
  bool full() const;

  /// Throws one InputError that lists the problems by line, if there are any.
  void throw_if_any() const;

 private:
  struct Problem {
    int line;
    std::string key;
    std::string message;
  };

  std::string source_;
  std::vector<Problem> problems_;
  std::map<std::string, int> lines_;
};

}  // namespace swsim::config
