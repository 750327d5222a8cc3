#include "sim/run/tally.hpp"

#include <algorithm>

namespace swsim {

Outcome Tally::outcome() const {
  return members.empty() ? Outcome::finished : std::ranges::max(members, {}, &MemberTally::outcome).outcome;
}

MemberNumbers Tally::numbers_of(Outcome outcome) const {
  MemberNumbers numbers;
  for (const auto& member : members) {
    if (member.outcome == outcome) {
      numbers.push_back(member.number);
    }
  }
  return numbers;
}

MemberTally tally_of(const MemberOutput& output, const Timetable& timetable) {
  MemberTally tally{.number = output.member.number, .reached = output.bookmark.step};
  if (output.failure) {
    tally.outcome = Outcome::unstable;
    tally.reached = output.failure->step;
  } else if (output.bookmark.step < timetable.end) {
    tally.outcome = Outcome::stopped;
  }
  if (output.newest_row) {
    tally.has_budget = true;
    tally.volume_drift = output.newest_row->volume_drift;
    tally.entrained_volume_m3 = output.newest_row->diagnostics.entrained_volume_m3;
  }
  return tally;
}

Tally gather_tally(const Tally& own, Team& team) {
  Tally whole{team.gather(std::span(own.members)), {}};
  std::ranges::sort(whole.members, {}, &MemberTally::number);
  for (const auto& effort : team.gather(std::span(&own.effort, 1))) {
    whole.effort.cell_steps += effort.cell_steps;
    whole.effort.stepping_s = std::max(whole.effort.stepping_s, effort.stepping_s);
  }
  return whole;
}

}  // namespace swsim
