#include "sim/io/output/growing_file.hpp"

#include <algorithm>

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

GrowingFile::GrowingFile(std::filesystem::path path) : path_(std::move(path)) {
  const OutputReader file(path_);
  header_checksum_ = checksum_of_header(file.layout());
  record_count_ = file.record_count();
}

bool GrowingFile::check() {
  if (!damage_.empty()) {
    return false;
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

bool GrowingFile::append(const Record& records) {
  if (!check()) {
    return false;
  }
  std::size_t bytes = 0;
  for (const auto& variable : records) {
    bytes += std::visit([](auto span) { return span.size_bytes(); }, span_of(variable.second));
  }
  try {
    OutputWriter file(path_, bytes);
    for (const auto& [name, values] : records) {
      file.write(name, span_of(values), record_count_);
    }
    file.close();
  } catch (const MachineError&) {
    if (check()) {
      throw;
    }
    return false;
  }
  if (const auto times = records.find(record_dimension); times != records.end()) {
    record_count_ += std::get<Field>(times->second).size();
  }
  if (constexpr std::size_t worth_a_flush = 128 << 10; bytes >= worth_a_flush) {
    begin_flush(path_);
  }
  return true;
}

bool GrowingFile::finish(const Revision& last) {
  if (check() && has_hole(OutputReader(path_))) {
    damage_ = cut_short;
  }
  if (damage_.empty()) {
    revise_file(path_, last);
  }
  return damage_.empty();
}

}  // namespace swsim
