#include "sim/model/field_source.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>

namespace swsim {
namespace {

SharedField mixed(const Blend& blend) {
  if (blend.weight_after == 0) {
    return blend.before;
  }
  Field field(blend.before->size());
  std::ranges::transform(*blend.before, *blend.after, field.begin(), [&](double before, double after) {
    return before + blend.weight_after * (after - before);
  });
  return std::make_shared<const Field>(std::move(field));
}

}  // namespace

struct FieldSource::RecentFrames {
  struct Frame {
    double time_s = 0;
    Blend blend{};
    SharedField mixture{};  ///< made when first asked for
  };

  Frame& find(double time_s) {
    for (Frame& frame : frames) {
      if (frame.blend.before && frame.time_s == time_s) {
        return frame;
      }
    }
    frames[1] = std::exchange(frames[0], {});
    frames[0] = {time_s, compute(time_s)};
    return frames[0];
  }

  std::function<Blend(double)> compute;
  std::mutex mutex;
  std::array<Frame, 2> frames;  ///< the newer first
};

FieldSource::FieldSource(Field steady) : steady_(std::make_shared<const Field>(std::move(steady))) {}

FieldSource::FieldSource(std::function<Blend(double)> compute, SharedOrigin origin)
    : origin_(std::move(origin)), recent_(std::make_unique<RecentFrames>()) {
  recent_->compute = std::move(compute);
}

FieldSource::~FieldSource() = default;

SharedField FieldSource::at(double time_s) const {
  if (!varies()) {
    return steady_;
  }
  const std::scoped_lock lock(recent_->mutex);
  auto& frame = recent_->find(time_s);
  if (!frame.mixture) {
    frame.mixture = mixed(frame.blend);
  }
  return frame.mixture;
}

Blend FieldSource::blend_at(double time_s) const {
  if (!varies()) {
    return {steady_};
  }
  const std::scoped_lock lock(recent_->mutex);
  return recent_->find(time_s).blend;
}

SharedSource changed(const SharedSource& source, const std::function<Field(const Field&)>& change) {
  if (!source->varies()) {
    return std::make_shared<FieldSource>(change(*source->at(0)));
  }
  using Results = std::map<SharedField, SharedField>;
  return std::make_shared<FieldSource>(
      [source, change, results = Results{}](double time_s) mutable {
        Blend blend = source->blend_at(time_s);
        std::erase_if(results, [&](const auto& held) {
          return held.first != blend.before && held.first != blend.after;
        });
        for (SharedField* const record : {&blend.before, &blend.after}) {
          if (*record) {
            SharedField& result = results[*record];
            result = result ? result : std::make_shared<const Field>(change(**record));
            *record = result;
          }
        }
        return blend;
      },
      source->origin());
}

}  // namespace swsim
