// The past of a forecast: its members step it once, and the next cycle starts from its end.
#pragma once

#include <fstream>

#include "sim/observers/member_output.hpp"
#include "sim/observers/record_store.hpp"
#include "sim/run/request.hpp"

namespace swsim {

/// Whether nothing tells the members apart before the forecast begins.
bool members_have_one_past(const Settings& settings);

/// NAME.past.checkpoint.nc, of NAME.nc.
std::filesystem::path past_checkpoint(const std::filesystem::path& snapshot_file);

/// Whether the request branches from a forecast, and has a later one. Throws InputError if the earlier
/// forecast was an ensemble that has not kept its past.
bool is_next_cycle(const RunRequest& request);

/// Takes the records of one member as it steps the past, and hands them and its state on to all.
class SharedPast : public RecordStore {
 public:
  /// The records wait in a file that has no name. It lies in the folder of the member's own.
  explicit SharedPast(const MemberOutput& first);

  void write(const OutputStream& stream, const std::vector<Record>& by_slot) override;
  /// When the member has reached `step`.
  void close(const MemberOutput& first, Step step, SavedState state);

  /// Sets a member at the end of the past.
  void hand_state_to(MemberOutput& output) const;
  void hand_records_to(RecordStore& store, std::size_t members);

 private:
  struct Array {
    std::string name;
    Precision precision;
    std::size_t count;
  };

  void require_sound_file() const;

  std::filesystem::path folder_;
  std::fstream file_;
  std::vector<std::pair<const OutputStream*, std::vector<Array>>> contents_;
  std::shared_ptr<const SavedState> state_;
  ResumePoint end_;
  RunExtremes extremes_;
  std::optional<std::string> warnings_;
};

}  // namespace swsim
