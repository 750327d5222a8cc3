// Changing a file of records between launches, in ways that a kill cannot leave half done.
#pragma once

#include <filesystem>
#include <optional>

#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {

struct Revision {
  FileAttributes attributes{};  ///< global ones to add or replace
  OutputFormat format = OutputFormat::classic;
  std::optional<std::size_t> records{};  ///< how many to keep; absent: all
};

/// Works in place where that is atomic, and otherwise through a copy.
void revise_file(const OutputReader& old, const Revision& revision);
inline void revise_file(const std::filesystem::path& path, const Revision& revision) {
  revise_file(OutputReader(path, OutputReader::Length::trusted), revision);
}

/// Copies the first records into a file with more variables, stations or drifters, which get gaps. `layout`
/// is that of `to`, and `new_positions` gives the index there of each old station or drifter.
void copy_records(const OutputReader& from, std::size_t records, OutputWriter& to, const FileLayout& layout,
                  const std::vector<std::size_t>& new_positions);

}  // namespace swsim
