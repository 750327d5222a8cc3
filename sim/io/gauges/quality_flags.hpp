// What agencies' quality flags mean.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace swsim {

/// Whether a name has a word such as "qc" or "flag".
bool names_quality_flag(std::string_view name);

/// Whether words such as "good_data", "Approved" or "suspect" let a reading be used. Absent if they are not
/// known.
std::optional<bool> is_usable_by_words(std::string_view meaning);

/// The flags of one column or variable that has no legend.
class QualityFlags {
 public:
  /// For high-water marks, "poor" is only a grade of accuracy.
  explicit QualityFlags(std::string name, bool of_marks = false);

  /// Empty if a reading with this flag can be used. Throws InputError if the flag is not understood.
  const std::string& reason_to_reject(const std::string& flag);

 private:
  std::optional<bool> is_usable(const std::string& flag);
  std::optional<bool> is_usable_by_code(double code);

  std::string name_;
  bool of_marks_;
  std::map<std::string, std::string> reasons_;  ///< by flag
  bool has_zero_ = false;
  bool has_good_code_ = false;
};

/// As "flagged bad_data in SLEV_QC".
std::string flag_reason(const std::string& flag, const std::string& name);

[[noreturn]] void refuse_flag(const std::string& flag, const std::string& name);

}  // namespace swsim
