#include "sim/observers/member_output.hpp"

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
                       *output->member.inputs->depth(), nullptr);
      staged.push_back(output->paths.checkpoint);
    }
  }
  commit_files(staged);
}

FileLayout with_attributes_of(const MemberOutput& output, FileLayout layout) {
  layout.attributes = output.attributes;
  layout.attributes[status_attribute] = status_partial;
  return layout;
}

void stage_snapshots_of(const MemberOutput& output, const Grid& grid) {
  OutputWriter file(output.paths.snapshots,
                    with_attributes_of(output, snapshot_layout(output.member.settings, grid)));
  file.write("depth", std::span(*output.member.inputs->depth()));
  file.close();
}

void stage_series_of(const MemberOutput& output, const Grid& grid) {
  const auto& settings = output.member.settings;
  const auto layout = series_layout(settings, grid, output.station_cells, *output.member.inputs->depth());
  stage_series_file(output.paths.series, with_attributes_of(output, layout), settings.output.stations);
}

void reopen_records(const MemberOutput& output, const std::filesystem::path& file, std::size_t records) {
  const auto config =
      padded_config(std::get<std::string>(output.attributes.at("swsim_config")),
                    OutputReader(file, OutputReader::Length::trusted).text("swsim_config").size());
  revise_file(file, {.attributes = {{status_attribute, status_partial},
                                    {"title", output.attributes.at("title")},
                                    {"swsim_config", config}},
                     .records = records});
}

}  // namespace

void open_output(OutputBatch members, const Grid& grid, const Cadence& cadence) {
  write_first_checkpoints(members, grid, cadence);
  std::vector<std::filesystem::path> staged;
  for (const auto* const output : members) {
    if (output->kept_snapshots > 0) {
      reopen_records(*output, output->paths.snapshots, output->kept_snapshots);
    } else {
      stage_snapshots_of(*output, grid);
      staged.push_back(output->paths.snapshots);
    }
    if (output->kept_series_rows > 0) {
      reopen_records(*output, output->paths.series, output->kept_series_rows);
    } else {
      stage_series_of(*output, grid);
      staged.push_back(output->paths.series);
    }
  }
  commit_files(staged);
}

void close_output(const MemberOutput& output) {
  const Revision last{{{status_attribute, output.failure ? status_unstable : status_finished}},
                      output.member.settings.output.format};
  revise_file(output.paths.series, last);
  revise_file(output.paths.snapshots, last);
}

}  // namespace swsim
