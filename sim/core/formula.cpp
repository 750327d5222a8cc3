#include "sim/core/formula.hpp"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// muparser brings the trigonometric and hyperbolic functions, atan2, exp, sqrt, abs, sign, min and max.
void define_functions(mu::Parser& parser) {
  using One = double (*)(double);
  using Two = double (*)(double, double);
  parser.DefineFun<One>("log", std::log);  // base 10 in some releases of muparser
  parser.DefineFun<One>("floor", std::floor);
  parser.DefineFun<One>("ceil", std::ceil);
  parser.DefineFun<One>("round", std::round);
  parser.DefineFun<One>("erf", std::erf);
  parser.DefineFun<One>("erfc", std::erfc);
  parser.DefineFun<One>("sech", [](double a) { return 1 / std::cosh(a); });
  parser.DefineFun<One>("radians", [](double a) { return a * std::numbers::pi / 180; });
  parser.DefineFun<One>("degrees", [](double a) { return a * 180 / std::numbers::pi; });
  parser.DefineFun<Two>("pow", std::pow);
  parser.DefineFun<Two>("hypot", std::hypot);
  parser.DefineFun<Two>("mod", [](double a, double b) { return a - b * std::floor(a / b); });
}

struct ScannedFormula {
  std::string text;  ///< as muparser spells it
  std::set<std::string> names;
};

/// Removes an operator or bracket from `rest`. `compared` says, for each open bracket, whether the clause
/// being read already holds a comparison: muparser would take 0 < x < 1 as (0 < x) < 1, silently.
std::string_view take_symbol(std::string_view& rest, std::vector<bool>& compared) {
  const auto symbol =
      rest.substr(0, is_one_of(rest.substr(0, 2), {"<=", ">=", "==", "!=", "&&", "||"}) ? 2 : 1);
  if (symbol == "=") {
    throw InputError("a formula cannot assign; compare with ==");
  }
  if (symbol == "," && compared.size() == 1) {
    throw InputError("a comma may only part a function's arguments; write decimals with a point");
  }
  if (is_one_of(symbol, {"<", ">", "<=", ">=", "==", "!="})) {
    if (compared.back()) {
      throw InputError("comparisons cannot be chained; write a < x && x < b");
    }
    compared.back() = true;
  } else if (is_one_of(symbol, {"&&", "||", "?", ":", ","})) {
    compared.back() = false;
  } else if (symbol == "(") {
    compared.push_back(false);
  } else if (symbol == ")" && compared.size() > 1) {
    compared.pop_back();
  } else if (!is_one_of(symbol, {"+", "-", "*", "/", "^"})) {
    throw InputError("unexpected symbol at {}", excerpt(rest));
  }
  rest.remove_prefix(symbol.size());
  return symbol;
}

ScannedFormula scan_formula(const std::string& text) {
  const std::string plain = replace_all(replace_all(plain_symbols(text), "**", "^"), "π", "pi");
  ScannedFormula scanned;
  std::vector<bool> compared{false};
  for (std::string_view rest = plain; !rest.empty(); rest = trimmed(rest)) {
    if (is_digit(rest.front()) || rest.front() == '.') {
      const auto number = take_number(rest);
      if (!number) {
        throw InputError("no finite number at {}", excerpt(rest));
      }
      scanned.text += fmt::format("{} ", *number);
    } else if (is_name_character(rest.front())) {
      const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_name_character));
      rest.remove_prefix(name.size());
      scanned.names.insert(name);
      scanned.text += trimmed(rest).starts_with('(') ? name : name + ' ';
    } else {
      scanned.text += take_symbol(rest, compared);
    }
  }
  return scanned;
}

void refuse_unknown_names(const std::set<std::string>& names, const mu::Parser& parser) {
  for (const std::string& name : names) {
    if (parser.GetVar().contains(name) || parser.GetConst().contains(name) ||
        parser.GetFunDef().contains(name)) {
      continue;
    }
    std::string known;
    for (const auto& variable : parser.GetVar()) {
      known += variable.first + ", ";
    }
    for (const auto& constant : parser.GetConst()) {
      known += constant.first + ", ";
    }
    throw InputError("{} is unknown here; use {}or a function", excerpt(name), known);
  }
}

}  // namespace

std::vector<std::string> formula_functions() {
  mu::Parser parser;
  define_functions(parser);
  std::vector<std::string> names;
  for (const auto& function : parser.GetFunDef()) {
    names.push_back(function.first);
  }
  return names;
}

struct Formula::Parser {
  mu::Parser compiled;
  std::vector<double> values;  ///< `compiled` points into it
  std::set<std::string> names;
};

Formula::Formula(const std::string& text, const std::vector<std::string>& variables,
                 const std::map<std::string, double>& constants)
    : parser_(std::make_unique<Parser>()) {
  if (text.size() > max_formula_length) {
    throw InputError("the formula has {} characters and the limit is {}; give the field as a file",
                     text.size(), max_formula_length);
  }
  mu::Parser& compiled = parser_->compiled;
  parser_->values.resize(variables.size());
  try {
    const ScannedFormula scanned = scan_formula(text);
    parser_->names = scanned.names;
    define_functions(compiled);
    compiled.ClearConst();
    compiled.DefineConst("pi", std::numbers::pi);
    for (const auto& [name, value] : constants) {
      compiled.DefineConst(name, value);
    }
    for (std::size_t n = 0; n < variables.size(); ++n) {
      compiled.DefineVar(variables[n], &parser_->values[n]);
    }
    refuse_unknown_names(scanned.names, compiled);
    compiled.SetExpr(scanned.text);
    compiled.Eval();  // muparser compiles on first use
  } catch (const InputError& error) {
    throw InputError("in the formula {}: {}", excerpt(text), error.what());
  } catch (const mu::ParserError& error) {
    // muparser's positions refer to the rewritten formula, not to what the user typed.
    const std::string& message = error.GetMsg();
    throw InputError("in the formula {}: {}; check its brackets, and write each product with *",
                     excerpt(text),
                     message.substr(0, std::min(message.find(" found at "), message.find(" at "))));
  }
}

Formula::Formula(Formula&& other) noexcept = default;
Formula& Formula::operator=(Formula&& other) noexcept = default;
Formula::~Formula() = default;

bool Formula::uses(const std::string& name) const { return parser_->names.contains(name); }

double Formula::evaluate(std::span<const double> values) {
  std::copy_n(values.begin(), std::min(values.size(), parser_->values.size()), parser_->values.begin());
  return parser_->compiled.Eval();
}

}  // namespace swsim
