#include "sim/observers/member_output.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/model/flooding.hpp"

namespace swsim {
namespace {

void write_first_checkpoints(OutputBatch members, const Grid& grid, const Cadence& cadence) {
  std::vector<std::filesystem::path> staged;
  for (const auto* const output : members) {
    if (output->resume_point.step == 0 || output->branches()) {
      create_directories(absolute(output->paths.checkpoint).parent_path());
      stage_checkpoint(output->paths.checkpoint, output->attributes, cadence, output->resume_point, grid,
                       checkpoint_depth_m(output->member),
                       output->branches() ? read_checkpoint_state(output->restart_file) : SavedState{});
      staged.push_back(output->paths.checkpoint);
    }
  }
  commit_files(staged);
}

FileLayout stage_stream(const OutputStream& stream, const MemberOutput& output, const Grid& grid,
                        const KeptRecords& kept) {
  const auto path = output.paths.with_suffix(stream.suffix);
  FileLayout layout = stream.layout(output, grid);
  add_crs(layout, grid);
  layout.attributes.insert(output.attributes.begin(), output.attributes.end());
  layout.attributes[status_attribute] = status_partial;
  std::optional<OutputReader> old;
  if (kept.count > 0) {
    old.emplace(path, OutputReader::Length::trusted);
    for (auto& variable : layout.variables) {
      variable.has_gaps |=
          variable.has_records() && (!old->has(variable.name) || old->variable(variable.name).has_gaps);
    }
  }
  OutputWriter file(path, layout);
  stream.write_constants(output, grid, file);
  if (old) {
    copy_records(*old, kept.count, file, layout, kept.new_positions);
  }
  file.close();
  return layout;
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

void MemberOutput::store_warnings(const std::vector<std::string>& warnings) {
  for (std::string line : warnings) {
    std::ranges::replace(line, '\n', ' ');
    auto& stored = std::get<std::string>(attributes[warnings_attribute]);
    if (('\n' + stored + '\n').find('\n' + line + '\n') == std::string::npos) {
      stored += (stored.empty() ? "" : "\n") + line;
    }
  }
}

Field checkpoint_depth_m(const Member& member) {
  const SharedBed bed = member.inputs->bed();
  return land_floods(member.settings) ? bed->depth_m : bed->rest_depths_m();
}

void open_output(OutputBatch members, const Grid& grid, const Cadence& cadence) {
  write_first_checkpoints(members, grid, cadence);
  std::vector<std::filesystem::path> staged;
  for (auto* const output : members) {
    for (const auto* const stream : output_streams(output->member.settings)) {
      const auto file = output->paths.with_suffix(stream->suffix);
      if (const KeptRecords& kept = output->kept_records[stream->name]; kept.count > 0 && !kept.widens) {
        reopen_records(*output, file, kept.count);
      } else {
        if (const FileLayout layout = stage_stream(*stream, *output, grid, kept); kept.count == 0) {
          output->files.try_emplace(stream->name, file, layout);
        }
        staged.push_back(file);
      }
    }
  }
  commit_files(staged);
  for (auto* const output : members) {
    output->checkpoint_written = last_write_time(output->paths.checkpoint);
    for (const auto* const stream : output_streams(output->member.settings)) {
      if (!output->files.contains(stream->name)) {
        output->files.try_emplace(stream->name, OutputReader(output->paths.with_suffix(stream->suffix)));
      }
    }
  }
}

void close_output(MemberOutput& output) {
  Revision last{{{status_attribute, output.failure ? status_unstable : status_finished}},
                output.member.settings.output.format};
  if (const auto warnings = output.attributes.find(warnings_attribute); warnings != output.attributes.end()) {
    last.attributes.insert(*warnings);
  }
  // The snapshots come last, since readers take their status for the whole run's.
  const auto streams = output_streams(output.member.settings);
  std::for_each(streams.rbegin(), streams.rend(), [&](const OutputStream* stream) {
    output.files.at(stream->name).finish(last);
    require_intact_files(output, output.paths.checkpoint);
  });
}

void require_intact_files(const MemberOutput& output, const std::filesystem::path& checkpoint) {
  for (const auto& [stream, file] : output.files) {
    if (file.damage().empty()) {
      continue;
    }
    const auto cure = checkpoint == output.paths.checkpoint
                          ? fmt::format(
                                "The state is saved in {}. Move away what is left of the file, and --resume "
                                "carries on in a new one",
                                checkpoint.string())
                          : fmt::format(
                                "{} is no longer this run's either, so the state is saved in {}. Carry on "
                                "with --branch from that file, under another name",
                                output.paths.checkpoint.string(), checkpoint.string());
    throw MachineError("cannot write {}: it was {} during the run. {}", file.path().string(), file.damage(),
                       cure);
  }
}

}  // namespace swsim
