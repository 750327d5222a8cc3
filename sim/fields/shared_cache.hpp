#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace swsim {

/// Hands out one value for equal recipes while anyone holds it. It holds the latest itself, so that members
/// that come and go one at a time still share.
template <typename Recipe, typename Value>
class SharedCache {
 public:
  template <typename Make>
  std::shared_ptr<const Value> get(const Recipe& recipe, Make make) {
    for (const auto& [known, value] : entries_) {
      if (auto held = known == recipe ? value.lock() : nullptr) {
        return latest_ = held;
      }
    }
    latest_ = make();
    std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
    entries_.emplace_back(recipe, latest_);
    return latest_;
  }

 private:
  std::vector<std::pair<Recipe, std::weak_ptr<const Value>>> entries_;
  std::shared_ptr<const Value> latest_;
};

}  // namespace swsim
