#include "sim/ensemble/member_files.hpp"

#include <algorithm>
#include <charconv>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/ensemble/member_values.hpp"

namespace swsim {

std::filesystem::path snapshot_file(const Settings& settings, int number) {
  const auto& file = settings.output.file;
  if (!settings.ensemble) {
    return file;
  }
  if (output_stem(file) == file) {
    throw InputError(
        "an ensemble writes its statistics to NAME.nc and its members to the folder NAME, so {} must end in "
        ".nc. Change -o or output.file",
        file.string());
  }
  return member_file(output_stem(file), number);
}

MemberNumbers members_in(const std::filesystem::path& folder,
                         std::filesystem::path (*file_of)(const std::filesystem::path&, int)) {
  std::error_code error;
  MemberNumbers numbers;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    const auto digits = std::min(name.find_first_of("0123456789"), name.size());
    int number = 0;
    std::from_chars(name.data() + digits, name.data() + name.size(), number);
    if (name == file_of({}, number)) {
      numbers.push_back(number);
    }
  }
  if (error) {
    throw InputError("cannot read the folder {}: {}", folder.string(), error.message());
  }
  std::ranges::sort(numbers);
  return numbers;
}

std::string stored_name_of_key(const std::string& key) { return replace_all(key, ".", "_"); }

FileAttributes member_attributes(const EnsembleSettings& ensemble, int number) {
  FileAttributes attributes{{member_name, number}};
  for (const auto& [key, value] : member_values(ensemble, number)) {
    attributes[stored_name_of_key(key)] = value;
  }
  for (const auto& [key, text] : member_texts(ensemble, number)) {
    attributes[stored_name_of_key(key)] = text;
  }
  return attributes;
}

}  // namespace swsim
