#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace swsim {

inline constexpr std::size_t max_formula_length = 4000;

/// The names of the functions that a formula may call.
std::vector<std::string> formula_functions();

/// An arithmetic expression of named variables and constants, `pi` among them. Not safe to share between
/// threads.
class Formula {
 public:
  /// Throws InputError for bad syntax or an unknown name.
  Formula(const std::string& text, const std::vector<std::string>& variables,
          const std::map<std::string, double>& constants);
  Formula(Formula&& other) noexcept;
  Formula& operator=(Formula&& other) noexcept;
  ~Formula();

  /// Whether the text mentions this variable or constant.
  bool uses(const std::string& name) const;

  /// `values` are in the order of the constructor's `variables`.
  double evaluate(std::span<const double> values);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace swsim
