// The maps and pictures that a forecast's users ask for first.
#pragma once

#include <filesystem>

#include "sim/core/reporter.hpp"

namespace swsim::plot {

/// The options of `swsim products`.
struct ProductsRequest {
  std::filesystem::path input;       ///< an ensemble's statistics
  std::filesystem::path relief{};    ///< in place of the run's
  std::filesystem::path observed{};  ///< gauges to draw with the stations' plumes
  bool must_draw_gauges = false;     ///< since the user named them
};

/// Writes them into the folder NAME.products, in place of earlier ones, and returns that. A product that the
/// statistics cannot give is left out with a warning.
std::filesystem::path write_products(const ProductsRequest& request, Reporter& reporter);

}  // namespace swsim::plot
