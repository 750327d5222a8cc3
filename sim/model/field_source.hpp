#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "sim/model/grid.hpp"

namespace swsim {

/// A field that lies between two others, such as a file's records. `after` may be null when its weight is 0.
struct Blend {
  SharedField before;
  SharedField after{};
  double weight_after = 0;
};

/// What a field that varies is made from, before any smoothing: the records of files, or a formula.
struct FieldOrigin {
  /// From the last at or before the start to the first at or after the end, in seconds since the start.
  std::vector<double> record_times_s{};
  std::function<std::uint64_t(std::size_t record)> record_checksum{};
  std::function<double(CellIndex, double time_s)> formula{};
};
using SharedOrigin = std::shared_ptr<const FieldOrigin>;

/// A field as a function of seconds since the start, and of nothing else. Safe to share between threads.
class FieldSource {
 public:
  explicit FieldSource(Field steady);
  /// Calls to `compute` never overlap.
  explicit FieldSource(std::function<Blend(double)> compute, SharedOrigin origin = nullptr);
  ~FieldSource();

  bool varies() const { return recent_ != nullptr; }

  /// Null for a steady field.
  const SharedOrigin& origin() const { return origin_; }

  /// Keeps the last two frames, since the members of a batch ask for the same ones in turn.
  SharedField at(double time_s) const;
  /// The same, with the records that it lies between still apart.
  Blend blend_at(double time_s) const;

 private:
  struct RecentFrames;
  SharedField steady_;
  SharedOrigin origin_;
  std::unique_ptr<RecentFrames> recent_;
};

using SharedSource = std::shared_ptr<const FieldSource>;

/// `source` with `change` applied to each record. `change` must be linear, but for a constant.
SharedSource changed(const SharedSource& source, const std::function<Field(const Field&)>& change);

}  // namespace swsim
