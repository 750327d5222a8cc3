#include "sim/io/output/growing_file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/io/output/checksum.hpp"
#include "sim/io/output/durable_files.hpp"

namespace swsim {
namespace {

constexpr const char* cut_short = "cut short or damaged";

/// Of all that stays the same while records are added.
std::string checksum_of_header(const FileLayout& layout) {
  Checksum sum;
  for (const auto& attribute : layout.attributes) {
    std::visit([&sum](const auto& content) { sum.add(content); }, attribute.second);
  }
  for (const auto& variable : layout.variables) {
    sum.add(variable.name);
    sum.add(static_cast<int>(variable.type));
    sum.add(static_cast<double>(layout.value_count(variable)));
  }
  return sum.text();
}

/// A file that is cut in the middle of a write grows back to its length, with zeros in place of the loss.
bool has_hole(const OutputReader& file) {
  const auto times_s = file.has(record_dimension) ? file.read<double>(record_dimension) : Field{};
  return std::ranges::adjacent_find(times_s, std::greater_equal<>()) != times_s.end();
}

}  // namespace

GrowingFile::Stamp GrowingFile::Stamp::of(const std::filesystem::path& file) {
  struct stat status {};
  return stat(file.c_str(), &status) == 0
             ? Stamp{status.st_ino, status.st_size,
                     status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec}
             : Stamp{};
}

GrowingFile::GrowingFile(std::filesystem::path path, const FileLayout& layout)
    : path_(std::move(path)),
      intact_(Stamp::of(staging_path(path_))),
      appender_(layout),
      header_checksum_(checksum_of_header(layout)) {}

GrowingFile::GrowingFile(const OutputReader& file) : GrowingFile(file.path(), file.layout()) {
  intact_ = Stamp::of(path_);
  record_count_ = file.record_count();
}

bool GrowingFile::check() {
  if (!damage_.empty()) {
    return false;
  }
  if (const Stamp now = Stamp::of(path_); std::exchange(intact_, now) == now && now != Stamp{}) {
    return true;
  }
  try {
    const OutputReader file(path_);
    if (file.record_count() != record_count_ || checksum_of_header(file.layout()) != header_checksum_) {
      damage_ = "replaced or edited";
    }
  } catch (const InputError&) {
    std::error_code ignored;
    damage_ = exists(path_, ignored) ? cut_short : "removed";
  }
  return damage_.empty();
}

void GrowingFile::write(const Record& records, std::size_t bytes) {
  if (intact_.bytes == end_of_records_ && appender_.can_append(records)) {
    appender_.append(path_, record_count_, records, end_of_records_);
    return;
  }
  OutputWriter file(path_, bytes);
  for (const auto& [name, values] : records) {
    file.write(name, span_of(values), record_count_);
  }
  file.close();
}

bool GrowingFile::append(const Record& records) {
  if (!check()) {
    return false;
  }
  const std::size_t bytes = bytes_in(records);
  try {
    write(records, bytes);
  } catch (const MachineError&) {
    intact_ = {};
    if (check()) {
      throw;
    }
    return false;
  }
  if (const auto times = records.find(record_dimension); times != records.end()) {
    const std::size_t added = std::get<Field>(times->second).size();
    record_count_ += added;
    // A file grows by less if it had room from dropped records, and otherwise only if another program wrote
    // too.
    if (const Stamp now = Stamp::of(path_);
        now.inode == intact_.inode &&
        now.bytes - intact_.bytes == static_cast<std::int64_t>(added) * appender_.record_bytes()) {
      intact_ = now;
      end_of_records_ = now.bytes;
    }
  }
  if (constexpr std::size_t worth_a_flush = 128 << 10; bytes >= worth_a_flush) {
    begin_flush(path_);
  }
  return true;
}

bool GrowingFile::finish(const Revision& last) {
  if (!check()) {
    return false;
  }
  if (const OutputReader file(path_, OutputReader::Length::trusted); has_hole(file)) {
    damage_ = cut_short;
  } else {
    revise_file(file, last);
  }
  return damage_.empty();
}

}  // namespace swsim
