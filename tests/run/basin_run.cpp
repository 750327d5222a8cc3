#include "tests/run/basin_run.hpp"

#include <fmt/core.h>

#include <memory>

namespace swsim::test {

Records records_of(const std::filesystem::path& file, bool with_powers) {
  const OutputReader result(file);
  const auto times_s = result.read("time");
  Records records;
  for (std::size_t record = 0; record < times_s.size(); ++record) {
    if (record > 0 && times_s[record] <= times_s[record - 1]) {
      FAIL(file << " holds the time " << times_s[record] << " twice, or out of order");
    }
    for (const auto& variable : result.variables()) {
      if (variable.dimensions.at(0) == "time" &&
          (with_powers || result.text_attribute("units", variable.name) != "W")) {
        const auto values = result.read(variable.name, {record});
        records[times_s[record]][variable.name] = std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)});
      }
    }
  }
  return records;
}

std::string first_difference(const Records& part, const Records& whole) {
  for (const auto& [time_s, variables] : part) {
    if (!whole.contains(time_s)) {
      return fmt::format("a record at {} s", time_s);
    }
    for (const auto& [name, bits] : variables) {
      if (whole.at(time_s).at(name) != bits) {
        return fmt::format("{} at {} s", name, time_s);
      }
    }
  }
  return "";
}

std::string with_fault(int signal, const Write& write) {
  return fmt::format(
      "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_LIBRARY_PATH='{}':$LD_LIBRARY_PATH "
      "LD_PRELOAD={} "
      "FAULT_SIGNAL={} FAULT_FILES='{}' FAULT_WRITE={}",
      swsim_program().parent_path().string(), SWSIM_FAULTS_LIBRARY, signal, write.files, write.number);
}

// The config was written for layers that do not mix.
BasinRun::BasinRun() {
  folder.write("basin.yaml",
               contents_of(source_folder() / "tests/run/format1/basin.yaml") + "mixing: {richardson: 0}\n");
}

int BasinRun::basin(const std::string& options, const std::string& prefix) {
  return run(prefix + " swsim basin.yaml " + options + "; exit $?");  // a death by signal N gives 128 + N
}

std::set<std::string> BasinRun::files() const {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    names.insert(entry.path().filename());
  }
  return names;
}

std::map<std::string, std::size_t> BasinRun::fingerprints() const {
  std::map<std::string, std::size_t> hashes;
  for (const auto& name : files()) {
    hashes[name] = is_regular_file(folder / name) ? std::hash<std::string>()(contents_of(folder / name)) : 0;
  }
  return hashes;
}

void BasinRun::take_output_of(const std::filesystem::path& other_folder) const {
  for (const char* const name : {"basin.nc", "basin.diag.nc", "basin.checkpoint.nc"}) {
    folder.write(name, contents_of(other_folder / name));
  }
}

void BasinRun::check_same_output(const BasinRun& other) const {
  check_whole_records(other);
  for (const char* const name : {"basin.nc", "basin.diag.nc"}) {
    CHECK(open(name).read("time") == other.open(name).read("time"));
    CHECK(open(name).text_attribute("swsim_status").value_or("") == "finished");
  }
}

void BasinRun::check_whole_records(const BasinRun& other, bool with_powers) const {
  for (const char* const name : {"basin.nc", "basin.diag.nc"}) {
    if (exists(folder / name)) {
      const auto difference = first_difference(records_of(folder / name, with_powers),
                                               records_of(other.folder / name, with_powers));
      CAPTURE(name, difference);
      CHECK(difference.empty());
      CHECK(exists(folder / "basin.checkpoint.nc"));
    }
  }
}

const BasinRun& unbroken() {
  static const auto finished = [] {
    auto run = std::make_unique<BasinRun>();
    REQUIRE(run->basin() == 0);
    return run;
  }();
  return *finished;
}

}  // namespace swsim::test
