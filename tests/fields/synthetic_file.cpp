#include "tests/fields/synthetic_file.hpp"

#include <stdexcept>

namespace swsim::test {
namespace {

void must(int status) {
  if (status != NC_NOERR) {
    throw std::runtime_error(nc_strerror(status));
  }
}

}  // namespace

Numbers steps(double first, double step, int count) {
  Numbers values(count);
  for (int n = 0; n < count; ++n) {
    values[n] = first + n * step;
  }
  return values;
}

SyntheticVariable& SyntheticFile::axis(const std::string& name, const Numbers& values,
                                       const std::string& units) {
  dimensions_[name] = values;
  return field(name, {name}, units, [](const Numbers& at) { return at[0]; });
}

SyntheticVariable& SyntheticFile::field(const std::string& name, const std::vector<std::string>& dimensions,
                                        const std::string& units,
                                        const std::function<double(const Numbers&)>& value) {
  SyntheticVariable& variable = variables[name] = {dimensions, {}, NC_DOUBLE, {}, {}};
  if (!units.empty()) {
    variable.texts["units"] = units;
  }
  std::size_t size = 1;
  for (const auto& dimension : dimensions) {
    size *= dimensions_.at(dimension).size();
  }
  Numbers at(dimensions.size());
  for (std::size_t n = 0; n < size; ++n) {
    std::size_t rest = n;
    for (std::size_t d = dimensions.size(); d-- > 0;) {
      const Numbers& coordinates = dimensions_.at(dimensions[d]);
      at[d] = coordinates[rest % coordinates.size()];
      rest /= coordinates.size();
    }
    variable.values.push_back(value(at));
  }
  return variable;
}

int SyntheticFile::define(int file, const std::string& name, const SyntheticVariable& variable) const {
  std::vector<int> dimension_ids;
  for (const auto& dimension : variable.dimensions) {
    must(nc_inq_dimid(file, dimension.c_str(), &dimension_ids.emplace_back()));
  }
  int id = 0;
  must(nc_def_var(file, name.c_str(), variable.type, static_cast<int>(dimension_ids.size()),
                  dimension_ids.data(), &id));
  if (format == NC_NETCDF4 && !dimension_ids.empty()) {
    must(nc_def_var_deflate(file, id, 1, 1, 1));
  }
  for (const auto& [key, text] : variable.texts) {
    const char* letters = text.c_str();
    must(format == NC_NETCDF4 ? nc_put_att_string(file, id, key.c_str(), 1, &letters)
                              : nc_put_att_text(file, id, key.c_str(), text.size(), letters));
  }
  for (const auto& [key, number] : variable.numbers) {
    must(nc_put_att_double(file, id, key.c_str(), number.type, number.values.size(), number.values.data()));
  }
  return id;
}

void SyntheticFile::write(const std::filesystem::path& path) const {
  int file = 0;
  must(nc_create(path.c_str(), format, &file));
  for (const auto& [name, values] : dimensions_) {
    int id = 0;
    must(nc_def_dim(file, name.c_str(), name == unlimited ? NC_UNLIMITED : values.size(), &id));
  }
  std::map<std::string, int> ids;
  for (const auto& [name, variable] : variables) {
    ids[name] = define(file, name, variable);
  }
  must(nc_enddef(file));
  for (const auto& [name, variable] : variables) {
    std::vector<std::size_t> count;
    count.reserve(variable.dimensions.size());
    for (const auto& dimension : variable.dimensions) {
      count.push_back(dimensions_.at(dimension).size());
    }
    const std::vector<std::size_t> start(count.size());
    must(nc_put_vara_double(file, ids[name], start.data(), count.data(), variable.values.data()));
  }
  must(nc_close(file));
}

}  // namespace swsim::test
