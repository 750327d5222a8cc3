#include "sim/fields/subgrid/terraces.hpp"

#include <map>
#include <numeric>

namespace swsim {
namespace {

using TerraceEnds = std::array<std::size_t, records::TERRACES>;

constexpr std::size_t most_ends = 41;

/// Where a terrace may end. They are closest among the lowest heights, where a channel lies.
const std::vector<std::size_t>& possible_ends(std::size_t count) {
  thread_local std::map<std::size_t, std::vector<std::size_t>> by_count;
  auto& ends = by_count[count];
  for (std::size_t n = 0; n < most_ends && (ends.empty() || ends.back() < count); ++n) {
    const auto end =
        static_cast<std::size_t>(std::nearbyint(std::pow(n * (1.0 / (most_ends - 1)), 1.5) * count));
    if (ends.empty() || end > ends.back()) {
      ends.push_back(end);
    }
  }
  return ends;
}

/// By least squares in the root of the height over the lowest. With too few heights, the last end is
/// repeated.
TerraceEnds best_ends(std::span<const double> sorted_m) {
  const auto& ends = possible_ends(sorted_m.size());
  const std::size_t last = ends.size() - 1;
  if (last < records::TERRACES) {
    return {ends[1], ends[last], ends[last]};
  }
  std::array<double, most_ends> sums{};
  for (std::size_t end = 1; end <= last; ++end) {
    sums.at(end) =
        std::accumulate(&sorted_m[ends[end - 1]], sorted_m.data() + ends[end], sums.at(end - 1),
                        [&](double sum, double height_m) { return sum + std::sqrt(height_m - sorted_m[0]); });
  }
  const auto gain = [&](std::size_t from, std::size_t to) {
    const double sum = sums[to] - sums[from];
    return sum * sum / static_cast<double>(ends[to] - ends[from]);
  };
  std::array<double, most_ends> of_first{};
  TerraceEnds best{};
  double best_gain = -HUGE_VAL;
  for (std::size_t second = 2; second < last; ++second) {
    of_first[second - 1] = gain(0, second - 1);
    std::pair of_two{-HUGE_VAL, std::size_t{0}};
    for (std::size_t first = 1; first < second; ++first) {
      const double both = of_first[first] + gain(first, second);
      of_two = both > of_two.first ? std::pair{both, first} : of_two;
    }
    if (const double all = of_two.first + gain(second, last); all > best_gain) {
      best_gain = all;
      best = {ends[of_two.second], ends[second], ends[last]};
    }
  }
  return best;
}

CellShape terraces_of(std::span<const double> sorted_m, const TerraceEnds& ends) {
  CellShape shape;
  const auto count = static_cast<double>(sorted_m.size());
  for (std::size_t n = 0; n < ends.size(); ++n) {
    shape.wet.at(n) = static_cast<double>(ends.at(n)) / count;
    shape.ground_m.at(n) = std::accumulate(sorted_m.data(), sorted_m.data() + ends.at(n), 0.0) / count;
  }
  return shape;
}

}  // namespace

CellShape fit_cell(Field heights_m, Field rim_m) {
  std::ranges::sort(heights_m);
  std::ranges::sort(rim_m);
  Field spread_m(heights_m.size());
  Field lower_m(heights_m.size());
  for (std::size_t n = 0; n < heights_m.size(); ++n) {
    spread_m[n] = rim_m[n * rim_m.size() / heights_m.size()];
    lower_m[n] = std::min(heights_m[n], spread_m[n]);
  }
  const TerraceEnds ends = best_ends(lower_m);
  CellShape shape = terraces_of(heights_m, ends);
  const CellShape of_rim = terraces_of(spread_m, ends);
  for (std::size_t n = 0; n + 1 < ends.size(); ++n) {
    shape.ground_m.at(n) = std::min(shape.ground_m.at(n), of_rim.ground_m.at(n));
  }
  return shape;
}

FaceShape fit_section(std::span<const double> sorted_m) {
  const auto [wet, ground_m] = terraces_of(sorted_m, best_ends(sorted_m));
  FaceShape face{{ground_m[0] / wet[0]}, {wet[0]}};
  for (std::size_t n = 1; n < wet.size(); ++n) {
    face.width.at(n) = wet.at(n) - wet.at(n - 1);
    face.sill_m.at(n) = face.width.at(n) > 0 ? (ground_m.at(n) - ground_m.at(n - 1)) / face.width.at(n)
                                             : face.sill_m.at(n - 1);
  }
  return face;
}

double room_of(const FaceShape& face, const CellShape& before, const CellShape& after) {
  constexpr double film_m = 1e-3;
  constexpr double most_room = 4;
  const auto [sill_m, second_m, third_m] = face.sill_m;
  double room = 1;
  for (const double level_m : {second_m, third_m, sill_m + 0.5, sill_m + 1, sill_m + 2, sill_m + 4}) {
    const double mean_m =
        (std::max(before.thickness_m(level_m), film_m) + std::max(after.thickness_m(level_m), film_m)) / 2;
    room = std::max(room, face.area_m(level_m) / mean_m);
  }
  return std::min(room, most_room);
}

}  // namespace swsim
