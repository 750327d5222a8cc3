// Which members a process runs, and lists of them as people write them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace swsim {

/// In rising order, without repeats.
using MemberNumbers = std::vector<int>;

/// The command line's choice. Where both are given, a member must be in both.
struct Selection {
  std::optional<std::string> members{};  ///< "0-7,12"
  std::optional<std::string> shard{};    ///< "I/N": every Nth member, starting at I
};

/// Throws InputError.
MemberNumbers select_members(const Selection& selection, int member_count);

/// Dealt out in turn, so that the unfinished members of an earlier launch spread over the ranks too.
MemberNumbers share_of_rank(const MemberNumbers& members, int rank, int ranks);

/// "0-7,12", as --members takes it.
std::string member_list(const MemberNumbers& members);
/// "member 3" or "members 0-7,12".
std::string named_members(const MemberNumbers& members);

}  // namespace swsim
