#include "sim/core/wildcards.hpp"

#include <glob.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// An index, a checksum or a description that lies beside a data file, under nearly its name.
bool is_sidecar(const std::filesystem::path& file) {
  return is_one_of(lower_case(file.extension().string()),
                   {".idx", ".index", ".inv", ".gbx9", ".ncx4", ".md5", ".sha256", ".xml", ".ovr", ".prj",
                    ".tfw", ".hdr"});
}

}  // namespace

std::vector<std::filesystem::path> matching_files(const std::filesystem::path& pattern) {
  // The leading parts that exist are plain names, even if a folder is called "run [2]".
  std::filesystem::path so_far;
  std::filesystem::path escaped;
  for (const auto& part : pattern) {
    std::string name = part;
    so_far /= part;
    if (std::error_code failed; exists(so_far, failed)) {
      for (const std::string_view escape : {"\\\\", "\\[", "\\*", "\\?"}) {
        name = replace_all(name, escape.substr(1), escape);
      }
    }
    escaped /= name;
  }
  glob_t found{};
  std::vector<std::filesystem::path> files{pattern};
  if (glob(escaped.c_str(), GLOB_NOSORT, nullptr, &found) == 0) {
    files.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  if (!std::ranges::all_of(files, is_sidecar)) {
    std::erase_if(files, is_sidecar);
  }
  std::ranges::sort(files, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

std::vector<std::filesystem::path> matching_files(const std::vector<std::filesystem::path>& patterns) {
  std::vector<std::filesystem::path> files;
  std::set<std::filesystem::path> seen;
  for (const auto& pattern : patterns) {
    std::ranges::copy_if(matching_files(pattern), std::back_inserter(files),
                         [&](const auto& file) { return seen.insert(file).second; });
  }
  return files;
}

}  // namespace swsim
