#include "sim/ensemble/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

std::optional<int> whole_number_in(std::string_view text) {
  text = trimmed(text);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool read = error == std::errc{} && end == text.data() + text.size() && number >= 0;
  return read ? std::optional(number) : std::nullopt;
}

/// {3, 7} from "3-7" with the mark '-', and {3, 3} from "3".
std::optional<std::pair<int, int>> numbers_around(char mark, std::string_view text) {
  const auto at = text.find(mark);
  const auto before = whole_number_in(text.substr(0, at));
  const auto after = at == std::string_view::npos ? before : whole_number_in(text.substr(at + 1));
  return before && after ? std::optional(std::pair(*before, *after)) : std::nullopt;
}

std::vector<bool> listed_members(const std::string& list, int member_count) {
  std::vector<bool> listed(member_count);
  const std::string text = plain_symbols(list);
  for (const std::string_view item : split(text, ',')) {
    const auto range = numbers_around('-', item);
    if (!range || range->first > range->second) {
      throw InputError("--members: {} is neither a number nor a rising range. Write a list such as 0-7,12",
                       excerpt(item));
    }
    if (range->second >= member_count) {
      throw InputError("--members: there is no member {}. The {} members are numbered from 0 to {}",
                       range->second, member_count, member_count - 1);
    }
    std::fill(listed.begin() + range->first, listed.begin() + range->second + 1, true);
  }
  return listed;
}

}  // namespace

MemberNumbers select_members(const Selection& selection, int member_count) {
  const auto listed =
      selection.members ? listed_members(*selection.members, member_count) : std::vector(member_count, true);
  const auto shard_text = selection.shard.value_or("0/1");
  const auto shard = numbers_around('/', shard_text);
  if (!shard || shard->first >= shard->second) {
    throw InputError("--shard: {} is not I/N with I from 0 to N - 1, such as 0/4 or 3/4",
                     excerpt(shard_text));
  }
  MemberNumbers members;
  for (int number = 0; number < member_count; ++number) {
    if (listed[number] && number % shard->second == shard->first) {
      members.push_back(number);
    }
  }
  return members;
}

MemberNumbers share_of_rank(const MemberNumbers& members, int rank, int ranks) {
  MemberNumbers share;
  for (std::size_t n = rank; n < members.size(); n += ranks) {
    share.push_back(members[n]);
  }
  return share;
}

std::string member_list(const MemberNumbers& members) {
  std::vector<std::string> ranges;
  for (auto first = members.begin(); first != members.end();) {
    const auto gap = std::adjacent_find(first, members.end(), [](int a, int b) { return b != a + 1; });
    const auto last = gap == members.end() ? gap - 1 : gap;
    ranges.push_back(last == first ? std::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return fmt::to_string(fmt::join(ranges, ","));
}

std::string named_members(const MemberNumbers& members) {
  return (members.size() == 1 ? "member " : "members ") + member_list(members);
}

}  // namespace swsim
