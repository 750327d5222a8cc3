#include "sim/config/yaml/yaml_reader.hpp"

#include <fmt/core.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>

#include "sim/config/yaml/tree_builder.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

/// Text pasted from a web page may have a no-break space after its key, which YAML takes for no space at all.
std::string with_space_after_key(std::string_view line) {
  constexpr std::string_view pasted = ":\u00a0";
  const auto key_end = line.find_first_of(":\"'#");
  std::string mended(line);
  return key_end != std::string_view::npos && line.substr(key_end).starts_with(pasted)
             ? mended.replace(key_end, pasted.size(), ": ")
             : mended;
}

/// yaml-cpp takes a no-break space for part of the key, which moves that key to the top level. Lines that
/// hold no content lose their indentation, whatever it is made of.
std::string checked_indentation(const std::string& text, Problems& problems) {
  std::string checked;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::string content = plain_symbols(line);
    const auto after_spaces = line.substr(std::min(line.find_first_not_of(' '), line.size()));
    const auto odd_spaces = {"\t", "\u00a0", "\u2009", "\u202f", "\u3000", "\u200b"};
    if (std::ranges::none_of(odd_spaces,
                             [&](const char* space) { return after_spaces.starts_with(space); })) {
      checked += with_space_after_key(line);
    } else if (!content.empty() && !content.starts_with('#')) {
      problems.add(number, "",
                   fmt::format("{} is indented with a {}; use ordinary spaces", excerpt(content),
                               after_spaces.starts_with('\t') ? "tab" : "no-break space"));
    }
    checked += '\n';
  }
  problems.throw_if_any();
  checked.pop_back();
  return checked;
}

std::string with_advice(const std::string& message) {
  if (message.starts_with("illegal map value") || message == YAML::ErrorMsg::END_OF_MAP ||
      message == YAML::ErrorMsg::END_OF_SEQ) {
    return message +
           "; line this key up with its neighbours, close any open quote, and put quotes around a value "
           "that holds ': '";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW || message == YAML::ErrorMsg::END_OF_SEQ_FLOW) {
    return message + "; close the bracket here or above, and put quotes around a formula inside brackets";
  }
  if (message.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || message == YAML::ErrorMsg::INVALID_HEX) {
    return message + "; put text that holds a backslash in single quotes";
  }
  if (message == YAML::ErrorMsg::UNKNOWN_TOKEN) {
    return message + "; remove what is not YAML here, or put quotes around a value that starts with a symbol";
  }
  return message;
}

Node only_document(const std::string& text, Problems& problems) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  TreeBuilder builder(text, problems);
  parser.HandleNextDocument(builder);
  Node document = builder.take_document();
  if (parser.HandleNextDocument(builder)) {
    // A closing "---" leaves one empty document. A stray comma yields empty documents for ever.
    const Node second = builder.take_document();
    if (!second.is_null() || parser.HandleNextDocument(builder)) {
      problems.add(
          second.line, "",
          "a second document starts here; remove the '---' or stray comma before it, and do not indent "
          "the file's first key");
      problems.throw_if_any();
    }
  }
  return document;
}

}  // namespace

Node read_yaml(const std::string& text, Problems& problems) {
  try {
    return only_document(checked_indentation(text, problems), problems);
  } catch (const YAML::Exception& error) {
    problems.add(error.mark.line + 1, "", with_advice(error.msg));
  }
  problems.throw_if_any();
  return {};
}

}  // namespace swsim::config
