// The folders of the library form layers, and each outside library has one home.
#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace {

namespace fs = std::filesystem;

constexpr auto folder_order = std::to_array<std::string_view>(
    {"kernels",       "sim/core",     "sim/model",    "sim/device",   "sim/parallel", "sim/io",
     "sim/storms",    "sim/config",   "sim/fields",   "sim/defaults", "sim/checks",   "sim/solver",
     "sim/observers", "sim/ensemble", "sim/analysis", "sim/run",      "sim/bench",    "sim/maps",
     "sim/plot",      "apps",         "tests"});

struct Home {
  std::string_view header;  ///< how its name starts
  std::string_view folder;
};

constexpr auto library_homes = std::to_array<Home>({{"boost/", "sim/core"},
                                                    {"csv.h", "sim/core"},
                                                    {"date/", "sim/core"},
                                                    {"yaml-cpp/", "sim/config"},
                                                    {"gdal", "sim/io"},
                                                    {"ogr", "sim/io"},
                                                    {"cpl_", "sim/io"},
                                                    {"netcdf", "sim/io"},
                                                    {"sim/io/netcdf_access", "sim/io"},
                                                    {"mpi.h", "sim/parallel"},
                                                    {"cairo", "sim/plot"},
                                                    {"gif_lib.h", "sim/plot"},
                                                    {"CL/", "sim/device"},
                                                    {"CLI/", "apps"}});

bool lies_in(const std::string& file, std::string_view folder) {
  return file.starts_with(std::string(folder) + "/");
}

/// The size of the order for a file in none of its folders.
std::size_t layer_of(const std::string& file) {
  const auto holds_it = [&](std::string_view folder) { return lies_in(file, folder); };
  return std::ranges::find_if(folder_order, holds_it) - folder_order.begin();
}

bool may_include(const std::string& file, const std::string& header) {
  const bool at_home = std::ranges::all_of(library_homes, [&](const Home& home) {
    return !header.starts_with(home.header) || lies_in(file, home.folder);
  });
  const bool ours = layer_of(header) < folder_order.size();
  return at_home && header.find("..") == std::string::npos && (!ours || layer_of(header) <= layer_of(file));
}

std::vector<std::string> includes_of(const fs::path& file) {
  std::vector<std::string> headers;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    const auto open = line.find_first_of("<\"");
    if (line.starts_with("#include") && open != std::string::npos) {
      headers.push_back(line.substr(open + 1, line.find_first_of(">\"", open + 1) - open - 1));
    }
  }
  return headers;
}

}  // namespace

TEST_CASE("the rule for includes tells right from wrong") {
  CHECK(may_include("sim/run/loop.cpp", "sim/core/errors.hpp"));
  CHECK(may_include("sim/io/results/file.cpp", "netcdf"));
  CHECK_FALSE(may_include("sim/core/errors.hpp", "sim/run/loop.hpp"));
  CHECK_FALSE(may_include("sim/core/errors.hpp", "../run/loop.hpp"));
  CHECK_FALSE(may_include("sim/solver/driver.cpp", "CL/opencl.hpp"));
  CHECK_FALSE(may_include("sim/plot/plot.cpp", "sim/io/netcdf_access.hpp"));
}

TEST_CASE("includes run one way, and each outside library stays in its folder") {
  const fs::path root = swsim::test::source_folder();
  const std::set<fs::path> endings{".cpp", ".hpp", ".cl", ".h"};
  int includes = 0;
  for (const char* top : {"kernels", "sim", "apps"}) {
    for (const auto& entry : fs::recursive_directory_iterator(root / top)) {
      if (!endings.contains(entry.path().extension())) {
        continue;
      }
      const std::string file = entry.path().lexically_relative(root);
      CAPTURE(file);
      CHECK(layer_of(file) < folder_order.size());
      for (const std::string& header : includes_of(entry.path())) {
        CAPTURE(header);
        CHECK(may_include(file, header));
        ++includes;
      }
    }
  }
  CHECK(includes > 100);
}
