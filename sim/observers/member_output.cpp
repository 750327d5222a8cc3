#include "sim/observers/member_output.hpp"

#include <algorithm>

#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/output_writer.hpp"
#include "sim/io/output/record_file.hpp"

namespace swsim {
namespace {

void write_first_checkpoints(OutputBatch members, const Grid& grid, const Cadence& cadence) {
  std::vector<std::filesystem::path> staged;
  for (const auto* const output : members) {
    if (output->resume_point.step == 0) {
      create_directories(absolute(output->paths.checkpoint).parent_path());
      stage_checkpoint(output->paths.checkpoint, output->attributes, cadence, {}, grid,
                       checkpoint_depth_m(output->member), {});
      staged.push_back(output->paths.checkpoint);
    }
  }
  commit_files(staged);
}

void stage_stream(const OutputStream& stream, const MemberOutput& output, const Grid& grid) {
  FileLayout layout = stream.layout(output, grid);
  layout.attributes.insert(output.attributes.begin(), output.attributes.end());
  layout.attributes[status_attribute] = status_partial;
  OutputWriter file(output.paths.with_suffix(stream.suffix), layout);
  stream.write_constants(output, file);
  file.close();
}

void reopen_records(const MemberOutput& output, const std::filesystem::path& file, std::size_t records) {
  const auto config = padded_config(
      output.config, OutputReader(file, OutputReader::Length::trusted).text("swsim_config").size());
  revise_file(file, {.attributes = {{status_attribute, status_partial},
                                    {"title", output.attributes.at("title")},
                                    {"swsim_config", config}},
                     .records = records});
}

}  // namespace

Field checkpoint_depth_m(const Member& member) {
  const SharedBed bed = member.inputs->bed();
  return member.settings.physics.wet_dry ? bed->depth_m : bed->rest_depths_m();
}

void open_output(OutputBatch members, const Grid& grid, const Cadence& cadence) {
  write_first_checkpoints(members, grid, cadence);
  std::vector<std::filesystem::path> staged;
  for (const auto* const output : members) {
    for (const auto* const stream : output_streams(output->member.settings)) {
      const auto file = output->paths.with_suffix(stream->suffix);
      if (const auto kept = output->kept_records.find(stream->name);
          kept != output->kept_records.end() && kept->second > 0) {
        reopen_records(*output, file, kept->second);
      } else {
        stage_stream(*stream, *output, grid);
        staged.push_back(file);
      }
    }
  }
  commit_files(staged);
}

void close_output(const MemberOutput& output) {
  const Revision last{{{status_attribute, output.failure ? status_unstable : status_finished}},
                      output.member.settings.output.format};
  // The snapshots come last, since others take their status for the whole run's.
  const auto streams = output_streams(output.member.settings);
  std::for_each(streams.rbegin(), streams.rend(), [&](const OutputStream* stream) {
    revise_file(output.paths.with_suffix(stream->suffix), last);
  });
}

}  // namespace swsim
