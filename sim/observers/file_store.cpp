#include "sim/observers/file_store.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/observers/forcing_checksums.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {
namespace {

/// Whether a sound checkpoint stands under the member's name that this run did not write.
bool has_foreign_checkpoint(const MemberOutput& output) {
  try {
    read_checkpoint_header(output.paths.checkpoint);
  } catch (const InputError&) {
    return false;
  }
  return last_write_time(output.paths.checkpoint) != output.checkpoint_written;
}

constexpr std::size_t threads_that_fill_a_disk = 8;

template <typename Write>
void write_in_parallel(std::size_t files, const Write& write) {
  tbb::task_arena(std::min(static_cast<int>(std::min(threads_that_fill_a_disk, files)),
                           tbb::this_task_arena::max_concurrency()))
      .execute([&] { tbb::parallel_for(std::size_t{0}, files, write); });
}

}  // namespace

void FileStore::write(const OutputStream& stream, const std::vector<Record>& by_slot) {
  write_in_parallel(by_slot.size(), [&](std::size_t slot) {
    if (!by_slot[slot].empty() && !members_[slot]->files.at(stream.name).append(by_slot[slot])) {
      lost_a_file_ = true;
    }
  });
}

void FileStore::checkpoint(const LeapfrogDriver& driver, BackgroundWriter& writer, Inputs inputs) {
  if (is_committing_.exchange(true)) {  // so that the run is never two checkpoints ahead of its files
    writer.wait();
    is_committing_ = true;
  }
  constexpr std::size_t most_bytes_a_job = 200 << 20;
  std::vector<Saved> job;
  std::size_t bytes = 0;
  const auto submit = [&] {
    // The plan has allowed for the batch's state, so the device need not wait for the writer to free it.
    writer.submit([this, members = std::exchange(job, {})] { stage(members); });
    bytes = 0;
  };
  SharedBed bed;
  SharedField depth_m;
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    auto* const output = members_[slot];
    if (output->failure || (output->resume_point.step >= driver.step() && !lost_a_file_)) {
      continue;
    }
    output->resume_point.forcing_checksums =
        inputs == Inputs::readable ? forcing_checksums(output->member, driver.step(), cadence_.step_s,
                                                       output->resume_point.forcing_checksums)
                                   : ForcingChecksums{};
    output->resume_point.step = driver.step();
    if (const SharedBed own = output->member.inputs->bed(); std::exchange(bed, own) != own) {
      depth_m = std::make_shared<const Field>(checkpoint_depth_m(output->member));
    }
    job.push_back({output, output->attributes, output->resume_point, depth_m, driver.save(slot)});
    for (const SavedArray& array : job.back().state) {
      bytes += std::visit([](const auto& values) { return std::span(values).size_bytes(); }, array.values);
    }
    if (bytes >= most_bytes_a_job || job.size() == 4 * threads_that_fill_a_disk) {
      submit();
    }
  }
  if (!job.empty()) {
    submit();
  }
  writer.submit([this] { commit_staged(); });
}

void FileStore::stage(const std::vector<Saved>& members) {
  for (const Saved& saved : members) {
    MemberOutput& output = *saved.output;
    auto& path = checkpoint_paths_.try_emplace(&output, output.paths.checkpoint).first->second;
    if (!std::ranges::all_of(output.files, [](auto& file) { return file.second.check(); })) {
      lost_a_file_ = true;
      create_directories(absolute(path).parent_path());
      if (has_foreign_checkpoint(output)) {
        path = OutputPaths(output.paths.with_suffix(".rescued")).checkpoint;
      }
    }
    staged_.push_back(&output);
  }
  write_in_parallel(members.size(), [&](std::size_t n) {
    const auto& [output, attributes, point, depth_m, state] = members[n];
    stage_checkpoint(checkpoint_paths_.at(output), attributes, cadence_, point, grid_, *depth_m, state);
  });
}

void FileStore::commit_staged() {
  std::vector<std::filesystem::path> checkpoints;
  std::vector<std::filesystem::path> records;
  for (auto* const output : std::exchange(staged_, {})) {
    checkpoints.push_back(checkpoint_paths_.at(output));
    output->checkpoint_written = last_write_time(staging_path(checkpoints.back()));
    for (const auto& [stream, file] : output->files) {
      if (file.damage().empty() && exists(file.path())) {
        records.push_back(file.path());
      }
    }
  }
  commit_files(checkpoints, records);
  is_committing_ = false;
}

void FileStore::require_intact() const {
  for (const auto* const output : members_) {
    const auto written = checkpoint_paths_.find(output);
    require_intact_files(*output,
                         written != checkpoint_paths_.end() ? written->second : output->paths.checkpoint);
  }
}

}  // namespace swsim
