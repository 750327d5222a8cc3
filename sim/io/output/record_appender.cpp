// A record holds its variables end to end, in the order of the header, and in big-endian numbers.
#include "sim/io/output/record_appender.hpp"

#include <algorithm>

#include "sim/io/output/direct_writes.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {
namespace {

std::size_t records_in(const Record& records) { return std::get<Field>(records.at(record_dimension)).size(); }

}  // namespace

RecordAppender::RecordAppender(const FileLayout& layout) {
  for (const FileVariable& variable : layout.variables) {
    if (variable.has_records()) {
      columns_.push_back({variable.name, variable.type, layout.value_count(variable),
                          static_cast<std::size_t>(record_bytes_)});
      record_bytes_ += columns_.back().width * bytes_of(variable.type);
    }
  }
}

bool RecordAppender::can_append(const Record& records) const {
  constexpr std::size_t most_bytes = 16 << 20;
  if (records.size() != columns_.size() || !records.contains(record_dimension)) {
    return false;
  }
  const std::size_t count = records_in(records);
  return count * record_bytes_ <= most_bytes && std::ranges::all_of(columns_, [&](const Column& column) {
           const auto found = records.find(column.name);
           return found != records.end() && size_of(span_of(found->second)) == count * column.width;
         });
}

void RecordAppender::append(const std::filesystem::path& path, std::size_t earlier, const Record& records,
                            std::int64_t file_bytes) const {
  const std::size_t count = records_in(records);
  std::string bytes(count * record_bytes_, '\0');
  for (const Column& column : columns_) {
    std::visit(
        [&](const auto& values) {
          for (std::size_t n = 0; n < count; ++n) {
            store_values(column.type, std::span(values).subspan(n * column.width, column.width),
                         &bytes[n * record_bytes_ + column.offset]);
          }
        },
        records.at(column.name));
  }
  write_values(path, file_bytes, StoredType::text, std::span<const char>(bytes));
  set_record_count(path, earlier + count);
}

}  // namespace swsim
