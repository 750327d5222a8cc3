#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "sim/analysis/bands.hpp"
#include "sim/analysis/statistics/cell_statistics.hpp"
#include "tests/ensemble/basin.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;
using test::BasinShell;

namespace {

/// By cell and time: the values of the members that have one there.
std::vector<std::vector<double>> samples_by_cell(const BasinShell& shell, const std::string& name) {
  std::vector<std::vector<double>> samples;
  for (int number = 0; number < test::basin_members; ++number) {
    const auto values = shell.member("basin", number).read(name);
    samples.resize(values.size());
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      if (!std::isnan(values[cell])) {
        samples[cell].push_back(values[cell]);
      }
    }
  }
  return samples;
}

/// The textbook's two passes. NaN where the values are too few.
std::array<double, 4> mean_std_min_max(const std::vector<double>& values) {
  const double none = std::nan("");
  if (values.empty()) {
    return {none, none, none, none};
  }
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / values.size();
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return {mean, std::sqrt(squares / (values.size() - 1)), std::ranges::min(values), std::ranges::max(values)};
}

bool agree_as_floats(double stored, double exact) {
  return std::isnan(exact) ? std::isnan(stored) : std::abs(stored - exact) <= 1e-7 * std::abs(exact) + 1e-15;
}

}  // namespace

TEST_CASE("a small spread about a large mean survives") {
  CellSample sample;
  sample.assign(Field{1e9 + 1, 1e9 + 2, 1e9 + 3});
  CHECK(sample.standard_deviation() == 1);
  CHECK(sample.share_above(1e9 + 2) == 1.0 / 3);
}

TEST_CASE("dry members count against an exceedance, and rank below the wet ones in a quantile") {
  CellSample sample;
  sample.assign(Field{4, NAN, 1, NAN, 2});
  CHECK(sample.share_above(1.5) == 0.4);
  CHECK(sample.quantile(0.25, GapRank::unranked) == 1.5);
  CHECK(std::isnan(sample.quantile(0.4, GapRank::lowest)));
  CHECK(sample.quantile(0.5, GapRank::lowest) == 1);
  CHECK(sample.quantile(0.875, GapRank::lowest) == 3);
  CHECK(sample.quantile(0.5, GapRank::highest) == 4);
  CHECK(std::isnan(sample.quantile(0.6, GapRank::highest)));
}

TEST_CASE("a dry member counts with its surface on the ground and no current") {
  CellSample sample;
  sample.assign(Field{4, NAN, 3, NAN}, when_dry("eta1"), 1);
  CHECK(sample.mean() == 2.25);
  CHECK(sample.standard_deviation() == 1.5);
  CHECK((std::isnan(sample.minimum()) && sample.maximum() == 4));
  CHECK(std::isnan(sample.quantile(0.3, GapRank::lowest)));
  CHECK(sample.quantile(0.5, GapRank::lowest) == 2);
  CHECK(sample.share_above(0.5) == 0.5);

  sample.assign(Field{0.5, NAN}, when_dry("eta1_max"), 5);  // a barrier that only one member has
  CHECK_THAT(sample.mean(), WithinAbs(0.5, 1e-12));
  CHECK((std::isnan(sample.minimum()) && sample.maximum() == 0.5));

  sample.assign(Field{2, NAN}, when_dry("speed1_max"));
  CHECK((sample.mean() == 1 && sample.minimum() == 0));
  sample.assign(Field{2, NAN}, when_dry("vorticity1"));
  CHECK(sample.mean() == 2);
  sample.assign(Field{NAN, NAN}, when_dry("eta1"), 1);
  CHECK(std::isnan(sample.mean()));
}

TEST_CASE("statistics agree with two passes over the members' files") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml") == 0);
  const OutputReader statistics(shell.folder / "basin.nc");
  std::set<std::size_t> counts;
  for (const std::string name : {"eta1", "eta2", "u1", "hv2"}) {
    const auto samples = samples_by_cell(shell, name);
    const std::array stored{statistics.read(name + "_mean"), statistics.read(name + "_std"),
                            statistics.read(name + "_min"),
                            statistics.read(name + (name == "eta1" ? "_highest" : "_max"))};
    int wrong = 0;
    for (std::size_t cell = 0; cell < samples.size(); ++cell) {
      counts.insert(samples[cell].size());
      const auto exact = mean_std_min_max(samples[cell]);
      for (std::size_t n = 0; n < exact.size(); ++n) {
        wrong += agree_as_floats(stored.at(n).at(cell), exact.at(n)) ? 0 : 1;
      }
    }
    CAPTURE(name);
    CHECK(wrong == 0);
  }
  CHECK(counts.size() > 3);  // so some cells have a lower layer in only some members

  const auto samples = samples_by_cell(shell, "eta1");
  const auto shares = statistics.read("eta1_exceedance", {3, 1});
  const auto highest = statistics.read("eta1_quantile", {3, 2});  // 0.9 of five members is rank 3.6
  for (std::size_t cell = 0; cell < shares.size(); ++cell) {
    const auto& values = samples[3 * shares.size() + cell];
    const double above = std::ranges::count_if(values, [](double value) { return value > 0.01; });
    CHECK(agree_as_floats(shares[cell], above / values.size()));
    auto sorted = values;
    std::ranges::sort(sorted);
    CHECK(agree_as_floats(highest[cell], sorted.empty() ? NAN : std::lerp(sorted.at(3), sorted.at(4), 0.6)));
  }

  CHECK(statistics.read_labels("station_name") == std::vector<std::string>{"Shelf", "Deep"});
  CHECK(statistics.read("series_time") == shell.member("basin", 0, ".diag").read("time"));
  CHECK(statistics.read("station_eta1", {3}) == shell.member("basin", 3, ".diag").read("station_eta1"));
  CHECK(statistics.read("parameters_tau0")[3] ==
        shell.member("basin", 3).number_attribute("parameters_tau0"));

  CHECK_FALSE(statistics.has("eta1_max"));  // the members kept no peak
  CHECK_THAT(statistics.text_attribute("coordinates", "energy").value_or(""), mentions("physics_viscosity"));

  std::map<std::size_t, Field> in_bands;
  constexpr std::size_t three_rows_bytes = sizeof(double) * 3 * 14 * test::basin_members;
  for_each_member_band(
      snapshot_files(list_members(shell.folder / "basin")), {MapGroup{{"hv2", 1}}, MapGroup{{"hv2", 2}}},
      [&](std::span<Band> bands) {
        const Band& band = bands.front();
        CHECK(band.rows.count <= 3);
        Field& map = in_bands[band.map.record.value()];
        map.insert(map.end(), band.samples.row(4).begin(), band.samples.row(4).end());
      },
      three_rows_bytes);
  CHECK(in_bands[1] == shell.member("basin", 4).read("hv2", {1}));
  CHECK(in_bands[2] == shell.member("basin", 4).read("hv2", {2}));

  REQUIRE(shell.run("swsim stats basin/ -o again.nc") == 0);
  CHECK(OutputReader(shell.folder / "again.nc").read("hv2_std") == statistics.read("hv2_std"));
  CHECK(shell.run("swsim plot basin.nc --var eta1_exceedance -o map.png && "
                  "swsim plot basin.nc --series -o series.png") == 0);
}

TEST_CASE("swsim stats names the members that are missing, unfinished, unreadable or of another run") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml --members 0-3") == 0);
  REQUIRE(shell.run("truncate -s -100 basin/member_0000.nc && "
                    R"(LC_ALL=C sed -i 's/finished/partial\x00/' basin/member_0002.nc)") == 0);
  REQUIRE(shell.run("swsim stats basin --set 'ensemble.thresholds={u1: [0.5]}'") == 0);
  CHECK_THAT(shell.output, mentions("member 0: unreadable") && mentions("member 2: unfinished") &&
                               mentions("member 4: missing"));
  const OutputReader statistics(shell.folder / "basin.nc");
  CHECK(statistics.text_attribute("members_used") == "1,3");
  CHECK(statistics.text_attribute("members_missing") == "4");
  CHECK(statistics.has("u1_exceedance"));

  const auto refusal = [&](const std::string& command) {
    CHECK(shell.run(command) == 2);
    return shell.output;
  };
  CHECK_THAT(refusal("swsim stats basin --set physics.gravity=3"), mentions("would need a new run"));
  CHECK_THAT(refusal("swsim stats basin -o basin/member_0001.nc"), mentions("no ensemble statistics"));
  CHECK_THAT(refusal("swsim stats ."), mentions("no member files"));
  const auto with_odd_member = [&](const std::string& change) {
    return refusal("swsim basin.yaml -q --members 4 --overwrite --set " + change + " && swsim stats basin");
  };
  CHECK_THAT(with_odd_member("ensemble.seed=8"), mentions("member 4: ensemble.seed is 8, not 7"));
  CHECK_THAT(with_odd_member("time.step=60"), mentions("member 4: the step is 60 s"));
  CHECK_THAT(refusal("cp basin/member_0003.nc basin/member_0004.nc && swsim stats basin"),
             mentions("member 4: the file was not written under this number"));
}

TEST_CASE(
    "swsim stats reads a packed member right, and refuses one that was cut, flipped or is of a later "
    "format") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml && cp -r basin kept") == 0);
  const auto after = [&](const std::string& edit, const std::string& ending) {
    return shell.run(fmt::format(
        "cp kept/* basin && f=basin/member_000{} && {} && swsim stats basin -o edited.nc", ending, edit));
  };
  REQUIRE(after("ncatted -a _FillValue,,m,f,-32768 $f && ncpdq -4 -O $f $f", "1.nc") == 0);
  for (const auto& [name, step] : {std::pair{"eta1_mean", 1e-5}, std::pair{"depth", 0.02}}) {
    const auto plain = OutputReader(shell.folder / "basin.nc").read(name);
    CHECK(std::ranges::equal(
        OutputReader(shell.folder / "edited.nc").read(name), plain, [most = step](double a, double b) {
          return std::isnan(b) ? std::isnan(a) : std::abs(a - b) < most && (a == 0) == (b == 0);
        }));
  }
  for (const auto& [edit, file, cause] : std::vector<std::array<std::string, 3>>{
           {"ncks -O -d x,0,9 $f $f", "1.nc", "x has 10 points, not 14"},
           {"ncks -O -d x,0,9 $f $f", "0.nc", "member 0: its snapshots were edited"},
           {"ncpdq -O -a -y $f $f", "1.nc", "y has other coordinates"},
           {"ncpdq -O -a -time $f $f", "1.nc", "do not rise"},
           {"ncks -O -v eta1 $f $f", "1.nc", "no variable"},
           {"ncks -O -d station,0 $f $f", "1.diag.nc", "station has 1 points, not 2"},
           {"ncpdq -O -a -station $f $f", "0.diag.nc", "other variables or stations"},
           {"ncatted -a swsim_format,global,o,i,99 $f", "1.nc", "newer swsim"}}) {
    CAPTURE(edit);
    CHECK(after(edit, file) == 2);
    CHECK_THAT(shell.output, mentions(cause));
  }
}

TEST_CASE("members that were extended and members that ran straight through share their statistics") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml -o unbroken.nc") == 0);
  REQUIRE(shell.run("swsim basin.yaml --members 0,3 --set time.duration=150min") == 0);
  REQUIRE(shell.run("swsim basin.yaml --resume") == 0);
  CHECK_THAT(shell.output, mentions("4 snapshots and 7 times of the series that all have"));
  CHECK(shell.member("basin", 0).read("time").size() == 5);
  for (const char* const name : {"time", "hv2_std", "series_time", "energy", "station_eta1"}) {
    CAPTURE(name);
    CHECK(OutputReader(shell.folder / "basin.nc").read(name) ==
          OutputReader(shell.folder / "unbroken.nc").read(name));
  }

  REQUIRE(shell.run("swsim basin.yaml --resume --members 1 --set time.duration=8h") == 0);
  CHECK(shell.run("swsim stats basin") == 2);
  CHECK_THAT(shell.output, mentions("member 1: the end is at 8 h, not 6 h"));
}

TEST_CASE("--resume leaves the statistics of a finished ensemble alone, unless they are to change") {
  BasinShell shell;
  const std::string run = "swsim basin.yaml --resume --set output.format=netcdf4 ";
  const auto rewrites = [&](const std::string& options) {
    REQUIRE(shell.run(run + options) == 0);
    return test::count_in(shell.output, "Wrote statistics") > 0;
  };
  CHECK(rewrites("--set time.duration=4h"));
  CHECK(rewrites(""));
  CHECK(OutputReader(shell.folder / "basin.nc").read("time").back() == 6 * 3600);
  CHECK_FALSE(rewrites(""));
  CHECK_FALSE(rewrites("--set time.duration=4h"));
  CHECK(rewrites("--set 'ensemble.thresholds={u1: [0.5]}'"));
}

TEST_CASE("nothing of an overwritten run passes for the new one's") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml") == 0);
  shell.folder.write("basin.diag.nc", "of a single run");
  REQUIRE(shell.run("swsim basin.yaml --overwrite") == 0);
  CHECK_FALSE(exists(shell.folder / "basin.diag.nc"));

  REQUIRE(shell.run("swsim basin.yaml --overwrite --shard 0/2 --set 'ensemble.vary={parameters.tau0: "
                    "{uniform: [900, 901]}}'") == 3);
  CHECK_FALSE(exists(shell.folder / "basin.nc"));
  CHECK(shell.run("swsim stats basin") == 2);
  CHECK_THAT(shell.output, mentions("not of one ensemble. Against members 1,3"));

  shell.folder.write("basin.nc", "precious");
  REQUIRE(shell.run("swsim basin.yaml --overwrite --shard 0/2") == 0);
  CHECK(test::contents_of(shell.folder / "basin.nc") == "precious");
}

TEST_CASE("the size that a run announces counts the statistics") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml --set output.every=10min") == 0);
  const std::string announced = shell.output.substr(shell.output.find("60 min: ") + 8);
  REQUIRE(announced.substr(announced.find(' '), 3) == " MB");
  const double announced_kb = 1e3 * std::stod(announced);
  double data_kb = file_size(shell.folder / "basin.nc") / 1e3;
  for (int number = 0; number < test::basin_members; ++number) {
    data_kb += file_size(shell.member("basin", number).path()) / 1e3;
  }
  CHECK_THAT(announced_kb, WithinRel(data_kb, 0.15));  // headers are not counted
}
