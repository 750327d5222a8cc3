#include "sim/core/formula.hpp"

#include <array>
#include <numbers>

#include "tests/support/catch.hpp"

using namespace swsim;

TEST_CASE("formulas follow the usual arithmetic") {
  const auto [text, value] = GENERATE(table<std::string, double>({{"-x^2", -4},
                                                                  {"2^y^2", 512},
                                                                  {"x**y", 8},
                                                                  {"a * x − 1d-1", 0.9},
                                                                  {"1_000 / x", 500},
                                                                  {"log(exp(y))", 3},
                                                                  {"log10(1e3)", 3},
                                                                  {"mod(-1, y)", 2},
                                                                  {"floor(-a)", -1},
                                                                  {"hypot(y, 4)", 5},
                                                                  {"atan2(x, 0)", std::numbers::pi / 2},
                                                                  {"cos (pi)", -1},
                                                                  {"max(x, y, 1)", 3},
                                                                  {"x < y && y <= 3 ? 7 : 8", 7},
                                                                  {"(x > 1) == (y > 1)", 1},
                                                                  {"x * -y", -6},
                                                                  {"sin(radians(30))", 0.5},
                                                                  {"tanh(1e3) +\n sech(0)", 2}}));
  CAPTURE(text);
  CHECK_THAT(Formula(text, {"x", "y"}, {{"a", 0.5}}).evaluate(std::array{2.0, 3.0}), WithinRel(value, 1e-14));
}

TEST_CASE("a formula survives a move, and knows the names that it uses") {
  Formula first("tau * x", {"x", "t"}, {{"tau", 2}, {"unused", 1}});
  Formula moved = std::move(first);
  CHECK(moved.evaluate(std::array{4.0, 0.0}) == 8);
  CHECK(moved.uses("x"));
  CHECK(moved.uses("tau"));
  CHECK_FALSE(moved.uses("t"));
  CHECK_FALSE(moved.uses("unused"));
}

TEST_CASE("a bad formula is refused with its cure") {
  const auto [text, cure] =
      GENERATE(table<std::string, std::string>({{"x = 1", "=="},
                                                {"0,5 * x", "with a point"},
                                                {"(0,5) * x", "formula"},
                                                {"0 < x < 1", "&&"},
                                                {"z + 1", "'z' is unknown here; use x"},
                                                {"2 x", "with *"},
                                                {"sin(x", "brackets"},
                                                {"x)", "unexpected"},
                                                {"\"x\"", "unexpected"},
                                                {"", "empty"},
                                                {"1e999", "finite"},
                                                {std::string(max_formula_length + 1, '1'), "limit"}}));
  CHECK_THROWS_WITH(Formula(text, {"x"}, {}), mentions(cure));
}
