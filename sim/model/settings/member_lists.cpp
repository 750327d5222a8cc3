#include "sim/model/settings/member_lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace swsim {
namespace {

/// Lists that step together, as the first of them stands for them.
struct ListGroup {
  std::string name;
  std::string first_key;
  std::size_t length;
};

std::string group_of(const EnsembleSettings& ensemble, const std::string& key) {
  const std::string& group = ensemble.vary.at(key).group;
  if (ensemble.combine == Combination::paired) {
    return "";
  }
  return group.empty() ? key : group;
}

std::vector<ListGroup> list_groups(const EnsembleSettings& ensemble) {
  std::vector<ListGroup> groups;
  for (const auto& [key, variation] : ensemble.vary) {
    const std::string name = group_of(ensemble, key);
    if (variation.distribution == Distribution::listed &&
        std::ranges::count(groups, name, &ListGroup::name) == 0) {
      groups.push_back({name, key, variation.list_length()});
    }
  }
  return groups;
}

}  // namespace

double members_in_lists(const EnsembleSettings& ensemble) {
  const auto groups = list_groups(ensemble);
  double count = groups.empty() ? 0 : 1;
  for (const ListGroup& group : groups) {
    count *= static_cast<double>(group.length);
  }
  return count;
}

std::size_t list_position(const EnsembleSettings& ensemble, const std::string& key, int member) {
  auto groups = list_groups(ensemble);
  std::size_t rest = member;
  for (const std::string own = group_of(ensemble, key); groups.back().name != own; groups.pop_back()) {
    rest /= groups.back().length;
  }
  return rest % groups.back().length;
}

std::map<std::string, std::string> list_problems(const EnsembleSettings& ensemble) {
  const auto groups = list_groups(ensemble);
  std::map<std::string, std::string> problems;
  for (const auto& [key, variation] : ensemble.vary) {
    if (variation.distribution != Distribution::listed) {
      continue;
    }
    const std::size_t length = variation.list_length();
    const char* const items = variation.matches ? "files" : "values";
    const ListGroup& group = *std::ranges::find(groups, group_of(ensemble, key), &ListGroup::name);
    if (variation.matches && length == 0) {
      problems["ensemble.vary." + key] = fmt::format("no file matches {}", variation.texts.front());
    } else if (ensemble.combine == Combination::paired && ensemble.members > 0 &&
               std::cmp_not_equal(length, ensemble.members)) {
      problems["ensemble.vary." + key] = fmt::format(
          "has {} {} for {} members; give one a member, or set `combine: product` to cross the lists", length,
          items, ensemble.members);
    } else if (ensemble.combine == Combination::product && length != group.length) {
      problems["ensemble.vary." + key] = fmt::format("has {} {}, but stays paired with {}, which has {}",
                                                     length, items, group.first_key, group.length);
    }
  }
  if (const double count = members_in_lists(ensemble);
      problems.empty() && count > 0 && std::fmod(ensemble.members, count) != 0) {
    problems["ensemble.members"] =
        fmt::format("the lists have {:.0f} combinations; remove this key, or give a multiple of that", count);
  }
  return problems;
}

}  // namespace swsim
