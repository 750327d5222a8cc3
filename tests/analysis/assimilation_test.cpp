#include <random>

#include "sim/analysis/assimilate/bounded_update.hpp"
#include "sim/analysis/assimilate/kalman_transform.hpp"
#include "sim/ensemble/member_files.hpp"
#include "tests/analysis/channel.hpp"
#include "tests/support/catch.hpp"

namespace swsim {
namespace {

/// The textbook filter, on a mean and a full covariance. Readings with independent errors may come one by
/// one.
struct TextbookFilter {
  /// `members` has a row for each.
  explicit TextbookFilter(const Matrix& members, double inflation = 1)
      : mean(column_means(members)), covariance(mean.size(), mean.size()) {
    for (std::size_t n = 0; n < covariance.values.size(); ++n) {
      const std::size_t a = n / mean.size();
      const std::size_t b = n % mean.size();
      for (std::size_t member = 0; member < members.rows; ++member) {
        covariance(a, b) += (members(member, a) - mean[a]) * (members(member, b) - mean[b]) * inflation *
                            inflation / (members.rows - 1.0);
      }
    }
  }

  void observe(std::size_t element, double reading, double error) {
    const Matrix prior = covariance;
    const double innovation = reading - mean[element];
    for (std::size_t a = 0; a < mean.size(); ++a) {
      const double gain = prior(a, element) / (prior(element, element) + error * error);
      mean[a] += gain * innovation;
      for (std::size_t b = 0; b < mean.size(); ++b) {
        covariance(a, b) -= gain * prior(element, b);
      }
    }
  }

  std::vector<double> mean;
  Matrix covariance;
};

Matrix transformed(Matrix members, const EnsembleTransform& transform) {
  const Matrix gains = transform.increments(BoundedUpdate(members, {}, {}, 1).anomalies());
  std::ranges::transform(members.values, gains.values, members.values.begin(), std::plus{});
  return members;
}

struct ChannelEnsemble : test::ChannelShell {
  ChannelEnsemble() {
    REQUIRE(run("swsim channel.yaml --set 'ensemble={members: 6, vary: {parameters.first: {normal: [0.02, "
                "0.01]}, "
                "parameters.second: {normal: [0, 0.01]}}}'") == 0);
    folder.write("seen.csv",
                 "station,time "
                 "(s),water_level\nWest,1000,0.02\nWest,1100,\nWest,1200,7\nEast,500,-0.015\nEast,3000,0.01");
  }

  /// For each member: West at 1000 s, East at 500 s, the last map in the 31st cell, Middle at 3000 s, and a
  /// parameter.
  Matrix states() const {
    Matrix all(6, 5);
    for (int number = 0; number < 6; ++number) {
      const OutputReader maps(member_file(folder / "channel", number));
      const OutputReader series(member_file(folder / "channel", number).replace_extension(".diag.nc"));
      std::ranges::copy(std::array{series.read("station_eta1", {10})[0], series.read("station_eta1", {5})[2],
                                   maps.read("eta1", {12})[30], series.read("station_eta1", {30})[1],
                                   maps.number("parameters_first")},
                        all.row(number).begin());
    }
    return all;
  }
};

}  // namespace

TEST_CASE("the transform gives the Kalman mean and covariance, with fewer or more readings than members") {
  const std::size_t count = GENERATE(3, 11);
  std::mt19937 generator(5);
  Matrix members(6, 12);
  std::ranges::generate(members.values, [&] { return std::normal_distribution()(generator); });
  const TextbookFilter prior(members);
  TextbookFilter expected = prior;
  ScaledReadings readings;
  for (std::size_t element = 0; element < count; ++element) {
    Matrix row(1, members.rows);
    for (std::size_t member = 0; member < members.rows; ++member) {
      row(0, member) = members(member, element) - prior.mean[element];
    }
    readings.append({row, {0.7 - prior.mean[element]}}, 4);
    expected.observe(element, 0.7, 0.5);
  }
  const Matrix updated = transformed(members, EnsembleTransform(readings));
  const TextbookFilter found(updated);
  CHECK_THAT(found.mean, Catch::Matchers::Approx(expected.mean).epsilon(0).margin(1e-13));
  CHECK_THAT(found.covariance.values,
             Catch::Matchers::Approx(expected.covariance.values).epsilon(0).margin(1e-13));
}

TEST_CASE("a local transform keeps only the directions that matter, however many the members are") {
  // Sixty readings see forty patterns, each half as strong as the one before.
  const std::size_t count = GENERATE(50, 200);
  std::mt19937 generator(5);
  const auto draw = [&] { return std::normal_distribution()(generator); };
  Matrix amounts(count, 40);
  Matrix patterns(40, 60);
  std::ranges::generate(amounts.values, draw);
  for (std::size_t n = 0; n < patterns.values.size(); ++n) {
    patterns.values[n] = std::ldexp(draw(), -static_cast<int>(n / 60));
  }
  Matrix seen = matrix_product(amounts, patterns);
  ScaledReadings readings{transposed(BoundedUpdate(seen, {}, {}, 1).anomalies()), std::vector<double>(60)};
  std::ranges::generate(readings.innovations, draw);

  const EnsembleTransform local(readings, 1e-3);
  CHECK(local.size() <= 14 * count);
  CHECK_THAT(column_means(transformed(amounts, local)),
             Catch::Matchers::Approx(column_means(transformed(amounts, EnsembleTransform(readings))))
                 .epsilon(0)
                 .margin(1e-3));
  CHECK_THAT(transformed(amounts, local).values,
             Catch::Matchers::Approx(transformed(amounts, EnsembleTransform(readings)).values)
                 .epsilon(0)
                 .margin(5e-3));
}

TEST_CASE("a gauge's weight has Gaspari and Cohn's values") {
  CHECK(localisation_weight(0, 100) == 1);
  CHECK_THAT(localisation_weight(50, 100), WithinAbs(5.0 / 24, 1e-12));
  CHECK_THAT(localisation_weight(50.0001, 100), WithinAbs(5.0 / 24, 1e-5));
  CHECK(localisation_weight(100, 100) == 0);
}

TEST_CASE("an update may flood or dry a member, and leaves no negative depth") {
  Matrix surface(3, 1);
  surface.values = {NAN, NAN, 2.6};
  BoundedUpdate update(surface, traits_of("eta1"), {{2}, 0.01}, 1);
  CHECK_THAT(update.anomalies()(2, 0), WithinAbs(0.4, 1e-12));
  surface.values = {2.005, 2.3, 1.9};
  update.finish();
  CHECK((std::isnan(surface(0, 0)) && surface(1, 0) == 2.3 && std::isnan(surface(2, 0))));

  Matrix depth(2, 1);
  depth.values = {0, 2};
  BoundedUpdate(depth, traits_of("flood_depth_max"), {}, 2).finish();
  CHECK(depth.values == std::vector<double>{0, 3});

  depth.values = {0.005, 0.02};
  BoundedUpdate(depth, traits_of("flood_depth_max"), {{}, 0.01}, 1).finish();
  CHECK(depth.values == std::vector<double>{0, 0.02});
}

TEST_CASE_METHOD(ChannelEnsemble, "assimilation follows the Kalman formula in maps, series and parameters") {
  const std::string untouched = test::contents_of(member_file(folder / "channel", 3));
  const std::string command = "swsim assimilate channel seen.csv --error 5mm --until 2000s -o after.nc";
  REQUIRE(run(command + " --inflation 1.2") == 0);
  CHECK_THAT(output, mentions("1 reading of 1 gauge (West) as missing, at 2020-01-01 00:18") &&
                         mentions("7 m at 2020-01-01 00:20") && mentions("Used 2 readings"));
  TextbookFilter expected(states(), 1.2);
  expected.observe(0, 0.02, 0.005);
  expected.observe(1, -0.015, 0.005);
  {
    const OutputReader after(folder / "after.nc");
    CHECK_THAT(after.read("eta1_mean", {12})[30], WithinAbs(expected.mean[2], 1e-8));
    CHECK_THAT(after.read("eta1_std", {12})[30], WithinAbs(std::sqrt(expected.covariance(2, 2)), 1e-8));
    Matrix others(6, 2);
    for (std::size_t member = 0; member < 6; ++member) {
      others(member, 0) = after.read("station_eta1", {member, 30})[1];
      others(member, 1) = after.read("parameters_first")[member];
    }
    const TextbookFilter found(others);
    CHECK_THAT(found.mean[0], WithinAbs(expected.mean[3], 1e-15));
    CHECK_THAT(found.mean[1], WithinAbs(expected.mean[4], 1e-15));
    CHECK_THAT(found.covariance(0, 1), WithinRel(expected.covariance(3, 4), 1e-10));
  }

  // The 31st cell of the gauges' row is 30 km from West. Nodes lie at every second cell, and it is one of
  // them.
  REQUIRE(run(command + " --stations West --radius 35km") == 0);
  TextbookFilter local(states());
  local.observe(0, 0.02, 0.005 / std::sqrt(localisation_weight(std::hypot(30, 1), 35)));
  const auto updated_m = OutputReader(folder / "after.nc").read("eta1_mean", {12});
  const auto prior_m = OutputReader(folder / "channel.nc").read("eta1_mean", {12});
  CHECK_THAT(updated_m[30], WithinAbs(local.mean[2], 1e-8));
  CHECK((updated_m[30] != prior_m[30] && updated_m[39] == prior_m[39]));
  CHECK((test::contents_of(member_file(folder / "channel", 3)) == untouched));

  CHECK(run(command + " --from 1500s") == 2);
  CHECK_THAT(output, mentions("no usable reading"));
  CHECK(run("swsim assimilate channel seen.csv --error 1 -o channel/member_0000.nc") == 2);
}

TEST_CASE_METHOD(ChannelEnsemble, "no command replaces its input or a file of a run") {
  const std::string update = "swsim assimilate --error 1 ";
  REQUIRE(run(update + "channel seen.csv -o after.nc && cp after.nc kept.nc && cp channel.nc copy.nc && "
                       "cp -r channel other && cp channel.nc other.nc && ln -s channel.nc link.nc && "
                       "cp channel/member_0000.nc run.png && cp run.png modes.nc.partial && "
                       "cp seen.csv seen.png && cp seen.csv new.nc.partial && cp seen.csv a.png.part") == 0);
  const std::string list = "find . -type f -exec cksum {} + | sort";
  REQUIRE(run(list) == 0);
  const std::string before = output;
  for (const std::string& command : std::vector<std::string>{
           update + "channel.nc seen.csv -o channel.nc", update + "channel seen.csv -o channel.nc",
           update + "channel seen.csv -o link.nc", update + "channel seen.csv -o copy.nc",
           update + "channel after.nc -o after.nc", update + "channel new.nc.partial -o new.nc",
           "swsim stats channel -o other.nc", "swsim stats other -o link.nc",
           "swsim eof channel --var eta1 -o channel.nc", "swsim eof modes.nc.partial --var eta1 -o modes.nc",
           "swsim plot channel.nc -o run.png", "swsim compare channel.nc seen.csv -o run.png",
           "swsim compare channel.nc seen.png -o seen.png", "swsim compare channel.nc a.png.part -o a.png"}) {
    CAPTURE(command);
    CHECK(run(command) == 2);
    CHECK_THAT(output, mentions("another name"));
  }
  REQUIRE(run(list) == 0);
  CHECK(output == before);
  CHECK(run("swsim stats channel && swsim stats channel -o copy.nc && " + update +
            "channel seen.csv -o kept.nc") == 0);
}

TEST_CASE_METHOD(ChannelEnsemble, "the warnings of runs are repeated once, and go into statistics") {
  REQUIRE(run(R"(ncatted -a warnings,global,o,c,'too coarse\ntoo fast' channel/member_0001.nc && )"
              R"(ncatted -a warnings,global,o,c,'too fast\ntoo deep\n' channel/member_0001.diag.nc && )"
              "ncatted -a warnings,global,o,c,'too fast' channel/member_0002.nc") == 0);
  for (const char* const command : {"swsim stats channel", "swsim compare channel.nc seen.csv",
                                    "swsim compare channel/member_0001.nc seen.csv",
                                    "swsim assimilate channel seen.csv --error 1 -o after.nc"}) {
    CAPTURE(command);
    REQUIRE(run(command) == 0);
    CHECK_THAT(output, mentions("too coarse") && mentions("too fast") && mentions("too deep"));
    CHECK(output.find("too fast") == output.rfind("too fast"));
  }
  for (const char* const name : {"channel.nc", "after.nc"}) {
    CHECK_THAT(OutputReader(folder / name).text("warnings"), mentions("too coarse\ntoo fast\ntoo deep"));
  }
}

}  // namespace swsim
