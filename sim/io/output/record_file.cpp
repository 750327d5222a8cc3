#include "sim/io/output/record_file.hpp"

#include <algorithm>

#include "sim/core/typed_text.hpp"
#include "sim/io/netcdf_length.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {
namespace {

constexpr std::size_t values_at_a_time = 1 << 20;

/// Whether a global attribute can change without moving the rest of the header, and within one page of the
/// file. A kill can cut a write between two pages, which would leave a text that is half old and half new.
bool changes_atomically(const std::filesystem::path& path, const std::string& name, const std::string& before,
                        const std::string& after) {
  if (header_bytes(before.size()) != header_bytes(after.size())) {
    return false;
  }
  const std::size_t offset = classic_attribute_offset(path, name);
  std::size_t first = offset - 1;  // the last byte of the text's length
  std::size_t last = offset + header_bytes(before.size()) - 1;
  if (before.size() == after.size()) {
    first = offset + (std::ranges::mismatch(before, after).in1 - before.begin());
    last = offset + (before.rend() - std::mismatch(before.rbegin(), before.rend(), after.rbegin()).first) - 1;
  }
  constexpr std::size_t page_bytes = 4096;
  return first / page_bytes == last / page_bytes;
}

/// Of a classic file. Changes nothing, and returns false, unless each attribute can change atomically.
bool overwrite_attributes(const OutputReader& old, FileAttributes changes) {
  std::erase_if(changes, [&](const auto& change) {
    const auto found = old.layout().attributes.find(change.first);
    return found != old.layout().attributes.end() && found->second == change.second;
  });
  if (changes.empty()) {
    return true;
  }
  if (old.format() != OutputFormat::classic) {
    return false;
  }
  OutputWriter file(old.path(), 0);
  const bool atomic = std::ranges::all_of(changes, [&](const auto& change) {
    const auto before = old.text_attribute(change.first);
    const auto after = text_in(changes, change.first);
    return before && after && changes_atomically(old.path(), change.first, *before, *after);
  });
  for (const auto& [name, value] : atomic ? changes : FileAttributes{}) {
    file.overwrite_attribute(name, std::get<std::string>(value));
  }
  file.close();
  return atomic;
}

void copy_values(const OutputReader& from, OutputWriter& to, const FileVariable& variable,
                 std::size_t records) {
  const auto stride = std::max<std::size_t>(values_at_a_time / from.layout().value_count(variable), 1);
  const std::size_t end = variable.has_records() ? records : 1;
  for (std::size_t first = 0; first < end; first += stride) {
    const RecordRange range{first, std::min(stride, end - first)};
    if (variable.type == StoredType::text) {
      const auto text = from.read<char>(variable.name, range);
      to.write(variable.name, std::span(text), first);
    } else {
      to.write(variable.name, span_of(from.read_reals(variable.name, range)), first);
    }
  }
}

void revise_through_copy(const OutputReader& old, const Revision& revision) {
  auto layout = old.layout();
  for (const auto& [name, value] : revision.attributes) {
    layout.attributes[name] = value;
  }
  OutputWriter copy(old.path(), layout, revision.format);
  for (const auto& variable : layout.variables) {
    copy_values(old, copy, variable, revision.records.value_or(old.record_count()));
  }
  copy.close();
  commit_files({old.path()});
}

}  // namespace

void revise_file(const OutputReader& old, const Revision& revision) {
  // After a power cut the header may count records that never reached the disk, so first drop the unwanted.
  const std::filesystem::path& path = old.path();
  const bool classic = old.format() == OutputFormat::classic;
  const bool drops_records = revision.records.value_or(old.record_count()) != old.record_count();
  if (classic && drops_records) {
    set_record_count(path, *revision.records);
  }
  require_whole_classic_file(path);

  const bool same_storage = old.format() == revision.format && (classic || !drops_records);
  if (!same_storage || !overwrite_attributes(old, revision.attributes)) {
    revise_through_copy(old, revision);
  }
}

void copy_records(const OutputReader& from, std::size_t records, OutputWriter& to, const FileLayout& layout,
                  const std::vector<std::size_t>& new_positions) {
  for (const auto& variable : layout.variables) {
    if (!variable.has_records()) {
      continue;
    }
    const std::size_t width = layout.value_count(variable);
    const bool is_list =
        is_one_of(variable.dimensions.back(), {"station", "drifter"}) && !new_positions.empty();
    if (from.has(variable.name) && !is_list) {
      copy_values(from, to, variable, records);
      continue;
    }
    const auto stride = std::max<std::size_t>(values_at_a_time / width, 1);
    for (std::size_t first = 0; first < records; first += stride) {
      const RecordRange range{first, std::min(stride, records - first)};
      Field values(range.count * width, variable.type == StoredType::int32 ? 0 : fill_value);
      const Field old = from.has(variable.name) ? from.read<double>(variable.name, range) : Field{};
      for (std::size_t n = 0; n < old.size(); ++n) {
        values.at(n / new_positions.size() * width + new_positions[n % new_positions.size()]) = old[n];
      }
      to.write(variable.name, std::span<const double>(values), first);
    }
  }
}

}  // namespace swsim
