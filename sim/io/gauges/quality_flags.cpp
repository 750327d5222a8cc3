#include "sim/io/gauges/quality_flags.hpp"

#include <fmt/format.h>

#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/heading.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

bool has_any_word(std::string_view text, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words_in(text),
                             [&](const std::string& word) { return is_one_of(word, wanted); });
}

}  // namespace

bool names_quality_flag(std::string_view name) {
  return has_any_word(name, {"flag", "flags", "qc", "qa", "qf", "qartod", "quality"});
}

std::optional<bool> is_usable_by_words(std::string_view meaning) {
  const std::string phrase = fmt::to_string(fmt::join(words_in(meaning), " "));
  if (holds_any(phrase,
                {"no qc", "no quality", "not evaluated", "not checked", "not applied", "not verified"})) {
    return true;
  }
  const bool is_bad =
      has_any_word(phrase, {"bad",          "fail",     "failed",  "suspect",    "suspicious", "doubtful",
                            "questionable", "spike",    "wrong",   "erroneous",  "error",      "invalid",
                            "reject",       "rejected", "missing", "improbable", "unusable",   "outlier",
                            "malfunction",  "exceeded", "poor",    "vp",         "detection",  "excess"});
  const bool is_good =
      has_any_word(phrase, {"good",         "ok",        "pass",        "passed",      "valid",   "verified",
                            "approved",     "accepted",  "provisional", "preliminary", "correct", "corrected",
                            "interpolated", "estimated", "inferred",    "changed",     "nominal", "excellent",
                            "fair",         "unknown",   "unchecked",   "raw",         "final",   "use",
                            "used",         "research",  "normal"}) ||
      is_one_of(phrase, {"p", "v", "a", "a e", "p e"});  // of NOAA and the USGS
  if (has_any_word(phrase, {"not", "no", "non"})) {
    return is_good && !is_bad ? std::optional(false) : std::nullopt;
  }
  return is_bad || is_good ? std::optional(!is_bad) : std::nullopt;
}

std::string flag_reason(const std::string& flag, const std::string& name) {
  return fmt::format("flagged {:.40} in {:.40}", flag, name);
}

void refuse_flag(const std::string& flag, const std::string& name) {
  throw InputError(
      "{} looks like a quality flag, and its value {} is not understood. `--column flag=` ignores all flags, "
      "and "
      "in a table `--where '{:.60}=VALUE'` keeps the good rows",
      excerpt(name), excerpt(flag), name);
}

QualityFlags::QualityFlags(std::string name, bool of_marks) : name_(std::move(name)), of_marks_(of_marks) {}

/// On the scale that the IOC, OceanSITES, QARTOD and GESLA share: 0 is unchecked, 1 good, 2 probably good, 3
/// suspect, 4 bad and 9 missing. OceanSITES adds 5 to 8 for changed, nominal and interpolated values.
std::optional<bool> QualityFlags::is_usable_by_code(double code) {
  const bool is_known_scale = is_one_of(heading_name(name_), {"valueqc", "slevqc"});
  const bool is_flag = has_any_word(name_, {"flag", "flags", "qc", "qa", "qf", "qartod"});
  has_zero_ = has_zero_ || code == 0;
  has_good_code_ = has_good_code_ || code == 1 || code == 2;
  // Elsewhere 0 beside 1 may be good beside bad, or the reverse.
  if (code != std::floor(code) || code < 0 || code > 9 || (!is_known_scale && has_zero_ && has_good_code_)) {
    return std::nullopt;
  }
  if (code > 4 && code < 9) {
    return is_known_scale ? std::optional(code != 6) : std::nullopt;
  }
  return is_flag || code < 2 ? std::optional(code < 3) : std::nullopt;
}

std::optional<bool> QualityFlags::is_usable(const std::string& flag) {
  const std::string word = lower_case(flag);
  if (is_one_of(word, {"", "-", "na", "nan", "none", "null"}) ||
      (of_marks_ && has_any_word(word, {"poor", "vp"}))) {
    return true;
  }
  const bool is_yes = is_one_of(word, {"1", "true", "yes", "y"});
  if (is_yes || is_one_of(word, {"0", "false", "no", "n"})) {
    if (has_any_word(name_, {"use", "valid", "good"})) {
      return is_yes;
    }
    if (has_any_word(name_, {"bad", "suspect", "flagged", "rejected", "outlier"})) {
      return !is_yes;
    }
  }
  std::string_view rest = word;
  const auto code = take_number(rest);
  return code && rest.empty() ? is_usable_by_code(*code) : is_usable_by_words(word);
}

const std::string& QualityFlags::reason_to_reject(const std::string& flag) {
  if (const auto known = reasons_.find(flag); known != reasons_.end()) {
    return known->second;
  }
  const auto usable = is_usable(flag);
  if (!usable) {
    refuse_flag(flag, name_);
  }
  return reasons_[flag] = *usable ? "" : flag_reason(flag, name_);
}

}  // namespace swsim
