#include "sim/plot/drawing/figure_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>

#include "sim/analysis/product_paths.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::plot {
namespace {

std::filesystem::path staged_figure(const std::filesystem::path& output) { return output.string() + ".part"; }

}  // namespace

Format figure_format(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs) {
  static const std::map<std::string, Format> formats{
      {".png", Format::png}, {".gif", Format::gif}, {".pdf", Format::pdf}, {".svg", Format::svg}};
  const std::string ending = lower_case(output.extension().string());
  if (!formats.contains(ending)) {
    throw InputError("cannot tell a format from '{}': end it in .png, .gif, .pdf or .svg", output.string());
  }
  std::error_code unknown;
  const auto folder = output.parent_path();
  if (!folder.empty() && !is_directory(folder, unknown)) {
    throw InputError("there is no folder {} for the figure; make it first", folder.string());
  }
  constexpr Product any_results{"results", "swsim_format"};
  for (const auto& file : {output, staged_figure(output)}) {
    const auto is_file = [&](const std::filesystem::path& input) { return equivalent(input, file, unknown); };
    if (is_directory(file, unknown) || std::ranges::any_of(inputs, is_file) ||
        (is_regular_file(file, unknown) && any_results.is_in(file))) {
      throw InputError("{} is a folder, an input or a run's results; give the figure another name",
                       file.string());
    }
  }
  return formats.at(ending);
}

void save_figure(const std::string& bytes, const std::filesystem::path& output) {
  const std::filesystem::path staged = staged_figure(output);
  std::ofstream stream(staged, std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream || std::rename(staged.c_str(), output.c_str()) != 0) {
    const std::string cause = std::strerror(errno);
    std::remove(staged.c_str());
    throw MachineError("cannot write {}: {}", output.string(), cause);
  }
}

}  // namespace swsim::plot
