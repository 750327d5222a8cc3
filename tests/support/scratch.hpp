// Files and messages for tests to inspect.
#pragma once

#include <filesystem>
#include <string>

#include "sim/core/reporter.hpp"

namespace swsim::test {

/// The checkout: $SWSIM_SOURCE_DIR, or the one that the tests were built from.
std::filesystem::path source_folder();

std::string contents_of(const std::filesystem::path& file);

/// An empty folder that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  std::filesystem::path write(const std::filesystem::path& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

/// Keeps what it is told, a line a message.
struct RecordingReporter : Reporter {
  void note(const std::string& message) override { notes += message + '\n'; }
  void warn(const std::string& message) override { warnings += message + '\n'; }

  std::string notes;
  std::string warnings;
};

}  // namespace swsim::test
