#include "sim/run/run_report.hpp"

#include <algorithm>

namespace swsim {

Outcome RunReport::outcome() const {
  return members.empty() ? Outcome::finished : std::ranges::max(members, {}, &MemberReport::outcome).outcome;
}

MemberNumbers RunReport::numbers_of(Outcome outcome) const {
  MemberNumbers numbers;
  for (const auto& member : members) {
    if (member.outcome == outcome) {
      numbers.push_back(member.number);
    }
  }
  return numbers;
}

MemberReport report_of(const MemberOutput& output, const Timetable& timetable) {
  MemberReport report{
      .number = output.member.number, .reached = output.resume_point.step, .halvings = output.halvings};
  if (output.failure) {
    report.outcome = Outcome::unstable;
    report.reached = output.failure->step;
  } else if (output.resume_point.step < timetable.end) {
    report.outcome = Outcome::stopped;
  }
  if (output.newest_row) {
    report.has_budget = true;
    report.volumes = output.newest_row->volumes;
    report.volume_drift = output.newest_row->volume_drift;
    report.entrained_volume_m3 = output.newest_row->diagnostics.entrained_volume_m3;
    report.entrained_share = output.extremes.entrained_share;
    report.smaller_layer = output.extremes.smaller_layer;
    report.peak_speed_m_s = output.extremes.peak_speed_m_s;
    report.flooded_area_m2 = output.extremes.flooded_area_m2;
  }
  return report;
}

RunReport gather_report(const RunReport& own, Communicator& communicator) {
  RunReport whole{communicator.gather(std::span(own.members)), {}};
  std::ranges::sort(whole.members, {}, &MemberReport::number);
  for (const auto& effort : communicator.gather(std::span(&own.effort, 1))) {
    whole.effort.cell_steps += effort.cell_steps;
    whole.effort.stepping_s = std::max(whole.effort.stepping_s, effort.stepping_s);
  }
  return whole;
}

}  // namespace swsim
