#include "sim/io/gauges/netcdf_flags.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sim/core/heading.hpp"
#include "sim/io/input/netcdf/attributes.hpp"

namespace swsim {
namespace {

/// CF parts them by spaces, but some files use commas and put spaces within a meaning.
std::vector<std::string> flag_meanings(const netCDF::NcVar& variable) {
  const std::string text = attribute_words(variable, "flag_meanings");
  std::vector<std::string> meanings;
  for (const std::string_view meaning : split(text, holds_any(text, {","}) ? ',' : ' ')) {
    meanings.emplace_back(trimmed(meaning));
  }
  std::erase(meanings, "");
  return meanings;
}

/// They may be written as text.
std::vector<double> flag_numbers(const netCDF::NcVar& variable, const std::string& attribute) {
  std::vector<double> numbers;
  for (const std::string& word : words_in(attribute_words(variable, attribute))) {
    std::string_view digits = word;
    numbers.push_back(take_number(digits).value_or(NAN));
  }
  return numbers.empty() ? attribute_numbers(variable, attribute) : numbers;
}

}  // namespace

bool is_quality_flag_of(const netCDF::NcVar& candidate, const netCDF::NcVar& subject) {
  if (candidate == subject || candidate.getType() == netCDF::ncChar ||
      candidate.getType() == netCDF::ncString) {
    return false;
  }
  const std::string name = lower_case(candidate.getName());
  const std::string listed = replace_all(attribute_words(subject, "ancillary_variables"), ",", " ");
  const bool belongs = holds_any(' ' + listed + ' ', {' ' + name + ' '}) ||
                       name.starts_with(lower_case(subject.getName()) + '_') ||
                       (extended_dimensions(candidate) == extended_dimensions(subject) &&
                        std::ranges::all_of(words_in(name), names_quality_flag));
  const auto rejects = [](const std::string& meaning) { return !is_usable_by_words(meaning).value_or(true); };
  return belongs && (names_quality_flag(name + ' ' + attribute_words(candidate, "standard_name")) ||
                     std::ranges::any_of(flag_meanings(candidate), rejects));
}

FlagVariable::FlagVariable(const netCDF::NcVar& variable)
    : name_(variable.getName()),
      meanings_(flag_meanings(variable)),
      values_(flag_numbers(variable, "flag_values")),
      masks_(flag_numbers(variable, "flag_masks")),
      without_legend_(name_) {}

std::string FlagVariable::reason_by_legend(double code) const {
  const auto bits = [](double number) { return std::abs(number) < 1e18 ? std::llround(number) : 0; };
  bool is_explained = !masks_.empty();
  for (std::size_t n = 0; n < meanings_.size(); ++n) {
    const double masked = n < masks_.size() ? static_cast<double>(bits(code) & bits(masks_[n])) : code;
    if (n < values_.size() ? masked != values_[n] : n >= masks_.size() || masked == 0) {
      continue;
    }
    const auto usable = is_usable_by_words(meanings_[n]);
    if (!usable) {
      refuse_flag(meanings_[n], name_);
    }
    if (!*usable) {
      return flag_reason(meanings_[n], name_);
    }
    is_explained = true;
  }
  if (!is_explained) {
    refuse_flag(fmt::format("{}", code), name_);
  }
  return "";
}

const std::string& FlagVariable::reason_to_reject(double code) {
  if (std::isnan(code)) {
    return without_legend_.reason_to_reject("");
  }
  const auto [entry, is_new] = reasons_.try_emplace(code);
  if (is_new) {
    entry->second = meanings_.empty() ? without_legend_.reason_to_reject(fmt::format("{}", code))
                                      : reason_by_legend(code);
  }
  return entry->second;
}

}  // namespace swsim
