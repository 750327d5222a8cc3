// Files as people save them, and what yaml-cpp gets wrong unaided.
#include "sim/core/typed_text.hpp"
#include "tests/config/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace swsim;
using namespace swsim::test;

TEST_CASE("line endings and encodings do not change a config") {
  const std::string clean = plane_config + "title: Météo\n";
  const std::string latin = plane_config + "title: M\xe9t\xe9o\n";
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char c : latin) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& text :
       {replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", "\r"), "\ufeff" + clean, latin, little,
        big, little.substr(2), big.substr(2), std::string(trimmed(clean)), "---\n" + clean + "...\n",
        clean + "---\n", "\t# note\n\u00a0\n" + clean}) {
    CAPTURE(text);
    CHECK(parsed(text) == parsed(clean));
  }
  CHECK(parsed(little).title == "Météo");
}

TEST_CASE("loose spellings give the same settings as clean ones") {
  const auto [loose, clean] = GENERATE(
      table<std::string, std::string>({{"grid.nx=1e3", "grid.nx=1000"},
                                       {"grid.nx=100.0", "grid.nx=100"},
                                       {"grid.nx=010", "grid.nx=10"},
                                       {"grid.dx=1_000", "grid.dx=1 KM"},
                                       {"grid.f0=−1d-4", "grid.f0=-0.0001"},
                                       {"grid.dx='5km'", "grid.dx=5000"},
                                       {"boundaries.coast=No_Slip", "boundaries.coast=no-slip"},
                                       {"bathymetry.keep_lakes=No", "bathymetry.keep_lakes=false"},
                                       {"time.start=2001-02-03 04:05Z", "time.start=2001-02-03T04:05:00"},
                                       {"output.variables=H1", "output.variables=[h1]"}}));
  CHECK(plane_with({loose}) == plane_with({clean}));
}

TEST_CASE("anchors and merge keys are expanded, and a map's own keys win") {
  CHECK(parsed(plane_config + "initial: &flow {u1: &u 0.5, u2: *u}\n"
                              "boundaries: {west: open, outside: {u2: 0, <<: [*flow, {u1: 9, v1: 2}]}}\n") ==
        parsed(plane_config + "initial: {u1: 0.5, u2: 0.5}\n"
                              "boundaries: {west: open, outside: {u1: 0.5, u2: 0, v1: 2}}\n"));
}

TEST_CASE("a no-break space may follow a key") {
  CHECK(parsed(plane_config + "physics:\u00a0\n  gravity:\u00a09\n").physics.gravity_m_s2 == 9);
  CHECK(parsed(plane_config + "title: 'a:\u00a0b'\n").title == "a:\u00a0b");
}

TEST_CASE("quoted text may run over indented lines") {
  CHECK(parsed(plane_config + "title: 'it''s\n  long'\n").title == "it's long");
  CHECK(parsed(plane_config + "title: |\n  \"open\n").title == "\"open\n");
}

TEST_CASE("what yaml-cpp would misread is refused at its line") {
  const auto [tail, message] = GENERATE(table<std::string, std::string>(
      {{"physics:\n  gravity: 1\n  gravity: 2", ":7: physics.gravity: duplicate key, first given on line 6"},
       {"physics:\n\tgravity: 1", ":6: 'gravity: 1' is indented with a tab"},
       {"physics:\n\u00a0\u00a0gravity: 1", ":6: 'gravity: 1' is indented with a no-break space"},
       {"physics: {gravity: .nan}", ":5: physics.gravity: '.nan' is not a finite number"},
       {"physics:\n  gravity: 9,81", ":6: physics.gravity: '9,81' has a comma"},
       {"physics: {gravity: 9,81}", ":5: physics.81: unknown key; write decimals with a point"},
       {"ensemble: {vary: {physics.viscosity: [0,5, 1,5]}}",
        ":5: ensemble.vary.physics.viscosity: this list seems"},
       {"physics: {gravity:9}", "space after a key"},
       {"---\nphysics: {gravity: 1}", ":6: a second document"},
       {"title: \"open\nphysics: {gravity: 1}\n", ":5: this quote is not closed"},
       {"title: 'open\nphysics: {gravity: 1} # the Moon'\n", ":5: this quote is not closed"},
       {"```", ":5: unknown token; remove what is not YAML"},
       {"title: !include other.yaml", ":5: the tag '!include'"},
       {"title: \"a\\0\"", ":5: a backslash"},
       {"title: a\x04", ":5: control character"},
       {"initial:\n  eta1: x < 1 ? 2 : 3", "put quotes around"},
       {"initial: {eta1: max(x, 0)}", "put quotes around"},
       {"initial: {<<: 3}", "<< takes a map"}}));
  CHECK_THROWS_WITH(parsed(plane_config + tail), mentions(message));
}

TEST_CASE("keys after an indented first line are not dropped") {
  CHECK_THROWS_WITH(parsed("  title: a\n" + plane_config), mentions(":2: a second document"));
}

TEST_CASE("input that would exhaust time or memory is refused") {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int n = 1; n < 12; ++n) {
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", n, n - 1);
  }
  CHECK_THROWS_WITH(parsed(bomb), mentions("aliases expanded"));
  CHECK_THROWS_WITH(parsed("a: &a [*a]"), mentions("inside its own anchor"));
  CHECK_THROWS_WITH(parsed(","), mentions("stray comma"));
  CHECK_THROWS_WITH(parsed(std::string(100'000, '[')), mentions("nesting"));
  CHECK_THROWS_WITH(parsed(std::string(4'000'001, '#')), mentions("over the limit"));
  CHECK_THROWS_WITH(load_config("/dev/zero"), mentions("over the limit"));
}

TEST_CASE("a config that cannot be read is named") {
  const ScratchFolder folder;
  CHECK_THROWS_WITH(load_config(folder / "absent.yaml"), mentions("absent.yaml: No such file"));
  CHECK_THROWS_WITH(load_config(folder.path()), mentions("Is a directory"));
  CHECK_THROWS_WITH(parsed(""), mentions("grid: missing"));
  CHECK_THROWS_WITH(parsed("just words"), mentions("expected keys"));
}
