#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace swsim {

/// Makes a value once for all equal recipes, and forgets it when nobody holds it any more. It keeps the
/// latest value alive itself, so that members which are set up and released one at a time still share it.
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
