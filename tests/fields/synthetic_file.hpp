// Small NetCDF files, described as values so that a test changes just the part that it is about.
#pragma once

#include <netcdf.h>

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace swsim::test {

using Numbers = std::vector<double>;

Numbers steps(double first, double step, int count);

struct NumberAttribute {
  nc_type type = NC_DOUBLE;
  Numbers values;
};

struct SyntheticVariable {
  std::vector<std::string> dimensions;
  Numbers values;
  nc_type type = NC_DOUBLE;
  std::map<std::string, std::string> texts;
  std::map<std::string, NumberAttribute> numbers;
};

class SyntheticFile {
 public:
  /// A dimension and its coordinate variable.
  SyntheticVariable& axis(const std::string& name, const Numbers& values, const std::string& units = "");

  /// `value` gets a point's coordinates, in the order of `dimensions`.
  SyntheticVariable& field(const std::string& name, const std::vector<std::string>& dimensions,
                           const std::string& units, const std::function<double(const Numbers&)>& value);

  void write(const std::filesystem::path& path) const;

  std::map<std::string, SyntheticVariable> variables;
  int format = NC_64BIT_OFFSET;  ///< NC_NETCDF4 also compresses, and stores text as NC_STRING
  std::string unlimited;

 private:
  int define(int file, const std::string& name, const SyntheticVariable& variable) const;

  std::map<std::string, Numbers> dimensions_;
};

}  // namespace swsim::test
