#include "sim/plot/drawing/figure_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::plot {

Format figure_format(const std::filesystem::path& output, const std::filesystem::path& input) {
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
  if (is_directory(output, unknown) || equivalent(input, output, unknown)) {
    throw InputError("{} is a folder or the input itself; give the figure another name", output.string());
  }
  return formats.at(ending);
}

void save_figure(const std::string& bytes, const std::filesystem::path& output) {
  const std::filesystem::path staged = output.string() + ".part";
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
