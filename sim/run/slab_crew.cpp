#include "sim/run/slab_crew.hpp"

#include "sim/run/batch_loop.hpp"

namespace swsim {
namespace {

Discretisation discretisation_of(const RunPlan& plan, const Team& team) {
  return {plan.grid, plan.terms, plan.time_step(), {team, plan.cuts}};
}

void follow_batch(const Team& team, RunPlan& plan, Device& device, OutputBatch batch,
                  const std::function<void()>& meanwhile) {
  LeapfrogDriver driver(device, discretisation_of(plan, team), members_of(batch));
  const auto begin = [&] {
    set_state(driver, batch);
    if (plan.share.slabs_are_ranks &&
        driver.held_rows().count < plan.grid.ny) {  // threads share the first slab's fields
      plan.keep_only(batch, driver.held_rows());
    }
  };
  driver.follow(begin, meanwhile);
  if (plan.share.slabs_are_ranks) {
    plan.release_inputs(batch);
  }
}

void follow_batches(const Team& team, RunPlan& plan, Device& device, const std::function<void()>& meanwhile) {
  for (Bytes message; !(message = team.broadcast({})).empty();) {
    std::vector<MemberOutput*> batch;
    for (const std::size_t place : values_from<std::size_t>(message)) {
      batch.push_back(&plan.members.at(place));
    }
    try {
      follow_batch(team, plan, device, batch, meanwhile);
    } catch (const SharedError&) {  // NOLINT(bugprone-empty-catch): the first slab reports it
    }
  }
}

}  // namespace

Device open_slab_device(const Settings& settings, const WorkShare& share, int slab) {
  return Device(settings.compute.device, share.node, {slab, share.slabs_are_ranks ? 1 : share.slabs});
}

SlabCrew::SlabCrew(RunPlan& plan, Communicator& communicator) : plan_(plan) {
  const WorkShare& share = plan.share;
  if (share.slabs_are_ranks) {
    post_ = communicator.open_post(communicator.place().rank - share.slab);
    team_ = {post_.get(), share.slab, share.slabs};
  } else if (share.slabs > 1) {
    team_ = threads_
                .emplace(share.slabs,
                         [&plan](const Team& team) {
                           Device device = open_slab_device(plan.settings, plan.share, team.index);
                           follow_batches(team, plan, device, [] {});
                         })
                .lead();
  }
}

SlabCrew::~SlabCrew() {
  if (team_.leads()) {
    team_.broadcast({});
  }
}

Discretisation SlabCrew::begin(OutputBatch batch) const {
  std::vector<std::size_t> places;
  for (const MemberOutput* const output : batch) {
    places.push_back(output - plan_.members.data());
  }
  team_.broadcast(bytes_from(places));
  return discretisation_of(plan_, team_);
}

void SlabCrew::follow(Device& device, StopRequest& stop) const {
  try {
    follow_batches(team_, plan_, device, [&stop] { stop.requested(); });
  } catch (const std::exception& error) {
    post_->abandon(error.what());
  }
}

}  // namespace swsim
