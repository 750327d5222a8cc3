#include "sim/io/results/stored_warnings.hpp"

#include <fmt/format.h>

#include "sim/core/typed_text.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/output_reader.hpp"

namespace swsim {

void StoredWarnings::add_from(const FileAttributes& attributes) {
  const std::string text = text_in(attributes, warnings_attribute).value_or("");
  for (const std::string_view padded : split(text, '\n')) {
    if (const std::string line(trimmed(padded)); !line.empty() && seen_.insert(line).second) {
      lines_.push_back(line);
    }
  }
}

void StoredWarnings::store_in(FileAttributes& attributes) const {
  if (!lines_.empty()) {
    attributes[warnings_attribute] = fmt::to_string(fmt::join(lines_, "\n"));
  }
}

void StoredWarnings::repeat(Reporter& reporter) const {
  for (const std::string& line : lines_) {
    reporter.warn("from the run: " + line);
  }
}

}  // namespace swsim
