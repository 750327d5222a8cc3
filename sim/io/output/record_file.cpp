#include "sim/io/output/record_file.hpp"

#include <algorithm>
#include <fstream>

#include "sim/io/netcdf_length.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {
namespace {

/// A classic header pads names and text to four bytes.
std::size_t padded_size(const std::string& text) { return (text.size() + 3) / 4 * 4; }

/// The start of a classic file, at least to the end of its global attributes.
std::string leading_bytes(const OutputReader& file) {
  constexpr std::size_t room_for_dimensions = 4096;
  constexpr std::size_t room_for_a_number = 32;
  std::size_t size = room_for_dimensions;
  for (const auto& [name, value] : file.layout().attributes) {
    const auto* const text = std::get_if<std::string>(&value);
    size += name.size() + room_for_a_number + (text != nullptr ? text->size() : 0);
  }
  std::string bytes(size, '\0');
  std::ifstream(file.path(), std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

/// Whether a global attribute can change without shifting the header, and within one page of the file. A
/// kill can cut a write between two pages, and would leave a text that is half old and half new.
bool changes_in_one_stroke(const OutputReader& file, const std::string& name, const AttributeValue& before,
                           const AttributeValue& after) {
  const auto* const old_text = std::get_if<std::string>(&before);
  const auto* const new_text = std::get_if<std::string>(&after);
  if (old_text == nullptr || new_text == nullptr || padded_size(*old_text) != padded_size(*new_text)) {
    return false;
  }
  const auto header = leading_bytes(file);
  auto label = name;
  label.resize(padded_size(name) + 3);
  label += '\2';  // the type of text, which the length and then the text follow
  std::size_t first = header.find(label);
  const std::size_t text_at =
      header.find(*old_text, first == std::string::npos ? first : first + label.size());
  if (text_at == std::string::npos) {
    return false;
  }
  std::size_t last = text_at + padded_size(*old_text) - 1;
  if (old_text->size() == new_text->size()) {
    first = text_at + (std::ranges::mismatch(*old_text, *new_text).in1 - old_text->begin());
    last =
        text_at +
        (old_text->rend() - std::mismatch(old_text->rbegin(), old_text->rend(), new_text->rbegin()).first) -
        1;
  }
  constexpr std::size_t page_bytes = 4096;
  return first / page_bytes == last / page_bytes;
}

void copy_values(const OutputReader& from, OutputWriter& to, const FileVariable& variable,
                 std::size_t records) {
  constexpr std::size_t values_at_a_time = 1 << 20;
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

void append_records(const std::filesystem::path& path, const std::vector<NamedValues>& variables) {
  std::size_t bytes = 0;
  for (const auto& variable : variables) {
    bytes += std::visit([](auto span) { return span.size_bytes(); }, variable.values);
  }
  OutputWriter file(path, bytes);
  for (const auto& [name, values] : variables) {
    file.write(name, values, file.record_count());
  }
  file.close();
  if (constexpr std::size_t worth_a_flush = 128 << 10; bytes >= worth_a_flush) {
    begin_flush(path);
  }
}

void revise_file(const std::filesystem::path& path, const Revision& revision) {
  // After a power cut the header may count records that never reached the disk, so first drop the unwanted.
  const OutputReader old(path, OutputReader::Length::trusted);
  const bool classic = old.format() == OutputFormat::classic;
  const bool drops_records = revision.records.value_or(old.record_count()) != old.record_count();
  if (classic && drops_records) {
    set_record_count(path, *revision.records);
  }
  require_whole_classic_file(path);

  FileAttributes changes;
  bool in_place = old.format() == revision.format && (classic || !drops_records);
  for (const auto& [name, value] : revision.attributes) {
    const auto found = old.layout().attributes.find(name);
    const bool present = found != old.layout().attributes.end();
    if (!present || found->second != value) {
      changes[name] = value;
      in_place = in_place && classic && present && changes_in_one_stroke(old, name, found->second, value);
    }
  }
  if (!in_place) {
    revise_through_copy(old, revision);
  } else if (!changes.empty()) {
    OutputWriter file(path, 0);
    for (const auto& [name, value] : changes) {
      file.overwrite_attribute(name, std::get<std::string>(value));
    }
    file.close();
  }
}

}  // namespace swsim
