#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "sim/io/output/output_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

/// A folder with the configs that lie beside this file, and the torus's wind.
struct SlabShell : UserShell {
  SlabShell() {
    succeeds(fmt::format("cp '{}'/tests/slabs/*.yaml . && swsim wind.yaml", source_folder().string()));
  }

  void succeeds(const std::string& command) {
    const int status = run(command);
    INFO(command << '\n' << output);
    REQUIRE(status == 0);
  }

  /// Every number in every file of the run that is named `stem`, members' files among them.
  void check_same_bits(const std::string& stem, const std::string& other_stem) const {
    int compared = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      const std::string name = entry.path().lexically_relative(folder.path()).string();
      if (!(name.starts_with(stem + '.') || name.starts_with(stem + '/')) || !name.ends_with(".nc")) {
        continue;
      }
      const OutputReader own(entry.path());
      const OutputReader other(folder / (other_stem + name.substr(stem.size())));
      for (const auto& variable : own.variables()) {
        if (variable.type != StoredType::text) {
          INFO(name << ' ' << variable.name);
          const auto values = own.read(variable.name);
          const auto others = other.read(variable.name);
          CHECK(std::ranges::equal(std::as_bytes(std::span(values)), std::as_bytes(std::span(others))));
          ++compared;
        }
      }
    }
    CHECK(compared > 50);
  }
};

}  // namespace swsim::test
