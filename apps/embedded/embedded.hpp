// What the build puts into the program, so that it needs no checkout.
#pragma once

#include <span>
#include <string_view>

namespace swsim::embedded {

struct File {
  std::string_view path;  ///< from the top of the checkout, as "configs/double_gyre.yaml"
  std::string_view bytes;
};

/// The example configs, their data and the Slurm scripts, sorted by path.
std::span<const File> example_files();

/// "unknown" if the source was not a git checkout.
std::string_view commit();

/// Names and versions of the libraries that the program was built with, a line each.
std::string_view libraries();

}  // namespace swsim::embedded
