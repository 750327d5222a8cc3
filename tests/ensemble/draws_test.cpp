#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/ensemble/member_values.hpp"
#include "sim/ensemble/selection.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;

TEST_CASE("drawn values have the moments asked for, and keys are independent") {
  constexpr int count = 4000;
  EnsembleSettings ensemble;
  ensemble.vary = {{"a", {Distribution::normal, {10, 2}}},
                   {"b", {Distribution::normal, {0, 1}}},
                   {"c", {Distribution::uniform, {-1, 3}}}};
  double mean_a = 0;
  double square_a = 0;
  double product = 0;
  double mean_c = 0;
  double square_c = 0;
  int outside = 0;
  for (int number = 0; number < count; ++number) {
    auto values = member_values(ensemble, number);
    const double a = (values["a"] - 10) / 2;
    const double c = (values["c"] - 1) / std::sqrt(16.0 / 12);
    mean_a += a / count;
    square_a += a * a / count;
    product += a * values["b"] / count;
    mean_c += c / count;
    square_c += c * c / count;
    outside += values["c"] < -1 || values["c"] > 3 ? 1 : 0;
  }
  const double four_errors = 4 / std::sqrt(count);
  CHECK(std::abs(mean_a) < four_errors);
  CHECK(std::abs(square_a - 1) < std::sqrt(2) * four_errors);
  CHECK(std::abs(product) < four_errors);
  CHECK(std::abs(mean_c) < four_errors);
  CHECK(std::abs(square_c - 1) < std::sqrt(0.8) * four_errors);
  CHECK(outside == 0);
}

TEST_CASE("a draw follows from the seed, the key and the member alone") {
  EnsembleSettings ensemble;
  ensemble.members = 4;
  ensemble.vary["m"] = {Distribution::normal, {0, 1}};
  const double drawn = member_values(ensemble, 3).at("m");
  ensemble.members = 400;
  ensemble.vary["a"] = {Distribution::listed, {5, 6, 7, 8}};
  CHECK(member_values(ensemble, 3) == MemberValues{{"a", 8}, {"m", drawn}});
  ensemble.seed = std::uint64_t{1} << 40U;
  CHECK(member_values(ensemble, 3).at("m") != drawn);
}

TEST_CASE("members are chosen by list, shard and rank") {
  CHECK(select_members({}, 3) == MemberNumbers{0, 1, 2});
  CHECK(select_members({.members = "7, 0-2,1"}, 8) == MemberNumbers{0, 1, 2, 7});
  CHECK(select_members({.shard = "1/3"}, 8) == MemberNumbers{1, 4, 7});
  CHECK(select_members({.members = "2-7", .shard = "1/3"}, 8) == MemberNumbers{4, 7});
  CHECK(share_of_rank({1, 4, 7}, 0, 2) == MemberNumbers{1, 7});
  CHECK(share_of_rank({1, 4, 7}, 3, 5).empty());
  CHECK(member_list({0, 1, 2, 5, 7, 8}) == "0-2,5,7-8");

  for (const char* const list : {"", "8", "3-1", "-1", "1,", "1-2-3", "one", "0-99999999999"}) {
    CAPTURE(list);
    CHECK_THROWS_AS(select_members({.members = list}, 8), InputError);
  }
  for (const char* const shard : {"", "2", "2/2", "0/0", "/4", "-1/4", "1/4/2"}) {
    CAPTURE(shard);
    CHECK_THROWS_AS(select_members({.shard = shard}, 8), InputError);
  }
}
