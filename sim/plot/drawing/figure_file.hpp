// Where a figure goes, and in which format.
#pragma once

#include <filesystem>

#include "sim/plot/drawing/canvas.hpp"

namespace swsim::plot {

/// By the ending. Throws InputError if it is unknown, or if the figure cannot go there or would replace an
/// input or a file of results.
Format figure_format(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

/// In pixels per point.
inline double usual_magnification(Format format) { return format == Format::png ? 2 : 1; }

/// An earlier figure survives a write that fails.
void save_figure(const std::string& bytes, const std::filesystem::path& output);

}  // namespace swsim::plot
