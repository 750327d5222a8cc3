#pragma once

#include <atomic>

#include "sim/observers/member_output.hpp"
#include "sim/observers/record_store.hpp"

namespace swsim {

/// Writes the records and checkpoints of a batch to its members' own files, which must be open by then.
class FileStore : public RecordStore {
 public:
  FileStore(OutputBatch members, const Grid& grid, const Cadence& cadence)
      : members_(members), grid_(grid), cadence_(cadence) {}

  void write(const OutputStream& stream, const std::vector<Record>& by_slot) override;
  bool keeps_checkpoints() const override { return true; }
  void checkpoint(const LeapfrogDriver& driver, BackgroundWriter& writer, Inputs inputs) override;
  bool has_lost_a_file() const override { return lost_a_file_; }
  void require_intact() const override;

 private:
  /// What a member's checkpoint holds.
  struct Saved {
    MemberOutput* output;
    FileAttributes attributes;
    ResumePoint point;
    SharedField depth_m;
    SavedState state;
  };

  std::atomic<bool> is_committing_ = false;  ///< a checkpoint
  // These two run on the writer's thread.
  void stage(const std::vector<Saved>& members);
  void commit_staged();

  OutputBatch members_;
  const Grid& grid_;
  const Cadence& cadence_;
  std::atomic<bool> lost_a_file_ = false;
  std::vector<MemberOutput*> staged_;
  std::map<const MemberOutput*, std::filesystem::path> checkpoint_paths_;
};

}  // namespace swsim
