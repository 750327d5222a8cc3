// All that swsim asks of ecCodes. The module beside this file implements it. Its functions may be called from
// any thread, and throw std::runtime_error with ecCodes's own words.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace swsim {

/// One field, with ecCodes's keys.
class GribKeys {
 public:
  virtual ~GribKeys() = default;

  /// Absent if the field lacks the key, or marks it as missing.
  virtual std::optional<double> number(const char* key) const = 0;
  /// Empty in that case.
  virtual std::string text(const char* key) const = 0;
  /// Of "values", with NaN in gaps, or of another array.
  virtual std::vector<double> numbers(const char* key) const = 0;
};

/// Where a field lies in its file. A message of edition 2 may hold several.
struct GribPlace {
  std::size_t offset = 0;
  int field = 0;
};

class EccodesLink {
 public:
  using Visitor = std::function<bool(GribPlace, const GribKeys&)>;

  virtual ~EccodesLink() = default;

  /// Calls `visit` for each field from `first` on, until it returns false.
  virtual void visit_fields(const std::string& path, GribPlace first, const Visitor& visit) const = 0;
};

}  // namespace swsim

extern "C" const swsim::EccodesLink* swsim_eccodes_link();
