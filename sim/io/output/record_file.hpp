// Files that grow by records. Whenever the process dies, each record that such a file counts is whole.
#pragma once

#include <filesystem>
#include <optional>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

struct NamedValues {
  std::string name;
  ValueSpan values;
};

/// Adds the same number of records to each record variable of a classic file, which is open only meanwhile.
void append_records(const std::filesystem::path& path, const std::vector<NamedValues>& variables);

struct Revision {
  FileAttributes attributes{};  ///< global ones to add or replace
  OutputFormat format = OutputFormat::classic;
  std::optional<std::size_t> records{};  ///< how many to keep; absent: all
};

/// Brings a file to this state: in place where a kill cannot leave that half done, and otherwise through a
/// copy.
void revise_file(const std::filesystem::path& path, const Revision& revision);

}  // namespace swsim
