#include "sim/fields/field_source.hpp"

#include <array>
#include <mutex>
#include <utility>

namespace swsim {

struct FieldSource::RecentFrames {
  std::function<SharedField(double)> compute;
  std::mutex mutex;
  std::array<std::pair<double, SharedField>, 2> frames;  ///< the newer first
};

FieldSource::FieldSource(Field steady) : steady_(std::make_shared<const Field>(std::move(steady))) {}

FieldSource::FieldSource(std::function<SharedField(double)> compute)
    : recent_(std::make_unique<RecentFrames>()) {
  recent_->compute = std::move(compute);
}

FieldSource::~FieldSource() = default;

SharedField FieldSource::at(double time_s) const {
  if (!varies()) {
    return steady_;
  }
  const std::scoped_lock lock(recent_->mutex);
  auto& frames = recent_->frames;
  for (const auto& [frame_s, field] : frames) {
    if (field && frame_s == time_s) {
      return field;
    }
  }
  frames[1] = std::exchange(frames[0], {});
  frames[0] = {time_s, recent_->compute(time_s)};
  return frames[0].second;
}

SharedSource changed(const SharedSource& source, const std::function<Field(const Field&)>& change) {
  if (!source->varies()) {
    return std::make_shared<FieldSource>(change(*source->at(0)));
  }
  return std::make_shared<FieldSource>(
      [source, change](double time_s) { return std::make_shared<const Field>(change(*source->at(time_s))); });
}

}  // namespace swsim
