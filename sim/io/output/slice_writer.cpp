#include "sim/io/output/slice_writer.hpp"

#include "sim/io/netcdf_access.hpp"
#include "sim/io/output/durable_files.hpp"

namespace swsim {

struct SliceWriter::Handle {
  std::filesystem::path staged;
  NetcdfFile file{};
  std::multimap<std::string, netCDF::NcVar> variables{};  ///< looking one up in the file lists them all
};

SliceWriter::SliceWriter(std::filesystem::path path)
    : path_(std::move(path)), handle_(std::make_unique<Handle>(Handle{staging_path(path_)})) {
  writing(path_, [&] {
    handle_->file =
        NetcdfFile(new netCDF::NcFile(NetcdfName(handle_->staged).c_str(), netCDF::NcFile::write));
    handle_->variables = handle_->file->getVars();
  });
}

SliceWriter::~SliceWriter() {
  if (handle_) {
    std::error_code ignored;
    remove(handle_->staged, ignored);
  }
}

void SliceWriter::write(const std::string& name, std::size_t first, ValueSpan values) {
  writing(path_, [&] {
    const auto found = handle_->variables.find(name);
    const netCDF::NcVar variable = found != handle_->variables.end() ? found->second : netCDF::NcVar();
    std::vector<std::size_t> count{std::visit([](auto span) { return span.size(); }, values)};
    for (int axis = 1; axis < variable.getDimCount(); ++axis) {
      count.push_back(variable.getDim(axis).getSize());
      count.front() /= count.back();
    }
    std::vector<std::size_t> start(count.size());
    start.front() = first;
    std::visit([&](auto span) { variable.putVar(start, count, span.data()); }, values);
  });
}

void SliceWriter::close() {
  writing(path_, [&] {
    handle_->file->sync();  // closing alone would hide a failure to write the last block
    handle_->file->close();
  });
  handle_.reset();
}

}  // namespace swsim
