#pragma once

#include "sim/observers/background_writer.hpp"
#include "sim/observers/output_stream.hpp"

namespace swsim {

/// Whether the forcing can still be read, for a checkpoint's checksums of it.
enum class Inputs { readable, unreadable };

/// Where the records of one batch go: into the members' files, or straight into their statistics.
class RecordStore {
 public:
  virtual ~RecordStore() = default;

  virtual bool takes(const OutputStream& /*stream*/) const { return true; }
  /// Runs on the writer's thread. Each member has its records end to end. One that has failed may have fewer.
  virtual void write(const OutputStream& stream, const std::vector<Record>& by_slot) = 0;

  virtual bool keeps_checkpoints() const { return false; }
  /// `writer` has been given all records so far.
  virtual void checkpoint(const LeapfrogDriver& /*driver*/, BackgroundWriter& /*writer*/, Inputs /*inputs*/) {
  }
  /// Whether another program has removed, cut or replaced a file. The run should write a checkpoint and end.
  virtual bool has_lost_a_file() const { return false; }
  /// Once all is written. Throws MachineError if a file was lost.
  virtual void require_intact() const {}
};

}  // namespace swsim
