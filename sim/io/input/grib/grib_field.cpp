// Code numbers are those of the WMO's Manual on Codes (FM 92).
#include "sim/io/input/grib/grib_field.hpp"

#include <cmath>
#include <map>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// -1 if the field lacks the key.
int grib_code(const GribKeys& keys, const char* key) {
  return static_cast<int>(std::clamp(keys.number(key).value_or(-1), -2e9, 2e9));
}

bool is_edition_1(const GribKeys& keys) { return grib_code(keys, "edition") == 1; }

/// In edition 2 as "0.2.17", and in edition 1 as "2.124", with the table first.
std::string parameter_code(const GribKeys& keys) {
  return is_edition_1(keys)
             ? fmt::format("{}.{}", grib_code(keys, "table2Version"), grib_code(keys, "indicatorOfParameter"))
             : fmt::format("{}.{}.{}", grib_code(keys, "discipline"), grib_code(keys, "parameterCategory"),
                           grib_code(keys, "parameterNumber"));
}

/// NCEP's name, which its inventories and GDAL show. Empty for a parameter that no input is likely to use.
std::string ncep_name(const GribKeys& keys) {
  struct Parameter {
    const char* name;
    const char* in_edition_2;
    int in_edition_1;
  };
  static const std::vector<Parameter> parameters{
      {"ugrd", "0.2.2", 33},     {"vgrd", "0.2.3", 34},   {"wind", "0.2.1", 32},  {"uflx", "0.2.17", 124},
      {"vflx", "0.2.18", 125},   {"etss", "0.2.38", 0},   {"ntss", "0.2.37", 0},  {"etss", "0.2.62", 0},
      {"ntss", "0.2.63", 0},     {"pres", "0.3.0", 1},    {"prmsl", "0.3.1", 2},  {"mslet", "0.3.192", 130},
      {"mslma", "0.3.198", 129}, {"hgt", "0.3.5", 7},     {"prate", "0.1.7", 59}, {"apcp", "0.1.8", 61},
      {"uogrd", "10.1.2", 49},   {"vogrd", "10.1.3", 50}, {"dslm", "10.3.1", 82}, {"sshg", "10.3.195", 0},
      {"surge", "10.3.192", 0},  {"etsrg", "10.3.193", 0}};
  const std::string code = parameter_code(keys);
  const bool is_wmo_table = is_edition_1(keys) && grib_code(keys, "table2Version") < 128;
  const int number = is_wmo_table ? grib_code(keys, "indicatorOfParameter") : -1;
  const auto found = std::ranges::find_if(parameters, [&](const Parameter& parameter) {
    return code == parameter.in_edition_2 || (number > 0 && number == parameter.in_edition_1);
  });
  return found == parameters.end() ? "" : found->name;
}

std::string level_name(const GribKeys& keys) {
  static const std::map<std::string, std::string> abbreviations{
      {"surface", "SFC"},        {"heightAboveGround", "HTGL"}, {"meanSea", "MSL"},
      {"isobaricInhPa", "ISBL"}, {"isobaricInPa", "ISBL"},      {"hybrid", "HYBL"},
      {"sigma", "SIGL"},         {"depthBelowSea", "DBSL"},     {"heightAboveSea", "GPML"}};
  std::string kind = keys.text("typeOfLevel");
  if (is_one_of(kind, {"", "unknown"})) {
    kind = fmt::format("type{}",
                       keys.text(is_edition_1(keys) ? "indicatorOfTypeOfLevel" : "typeOfFirstFixedSurface"));
  }
  kind = abbreviations.contains(kind) ? abbreviations.at(kind) : kind;
  const auto surface = [&](const std::string& which) {
    return keys.number(("scaledValueOf" + which + "FixedSurface").c_str()).value_or(0) /
           std::pow(10, keys.number(("scaleFactorOf" + which + "FixedSurface").c_str()).value_or(0));
  };
  if (is_one_of(kind, {"SFC", "MSL"})) {
    return "0-" + kind;
  }
  const double first = is_edition_1(keys) ? keys.number("topLevel").value_or(keys.number("level").value_or(0))
                                          : surface("First");
  const double second = is_edition_1(keys) ? keys.number("bottomLevel").value_or(first) : surface("Second");
  return holds_any(kind, {"Layer"}) ? fmt::format("{:g}-{:g}-{}", first, second, kind)
                                    : fmt::format("{:g}-{}", first, kind);
}

std::string process_over_time(const GribKeys& keys) {
  if (!is_edition_1(keys)) {
    static const std::map<int, std::string> names{{-1, ""}, {0, "mean"}, {1, "sum"}, {2, "max"}, {3, "min"}};
    const int process = grib_code(keys, "typeOfStatisticalProcessing");
    return names.contains(process) ? names.at(process) : fmt::format("process{}", process);
  }
  static const std::map<int, std::string> names{{0, ""},       {1, ""},       {10, ""},
                                                {2, "range"},  {3, "mean"},   {4, "sum"},
                                                {113, "mean"}, {123, "mean"}, {124, "sum"}};
  const int range = grib_code(keys, "timeRangeIndicator");
  return names.contains(range) ? names.at(range) : fmt::format("range{}", range);
}

bool has_ncep_extension(const GribKeys& keys) {
  return is_edition_1(keys) && grib_code(keys, "centre") == 7 && grib_code(keys, "identificationNumber") >= 0;
}

std::string process_over_members(const GribKeys& keys) {
  const std::string mars_type = keys.text("marsType");
  const int derived = grib_code(keys, "derivedForecast");
  const int ncep_product =
      has_ncep_extension(keys) && grib_code(keys, "type") >= 4 ? grib_code(keys, "productIdentifier") : -1;
  if (const int percentile = grib_code(keys, "percentileValue"); percentile >= 0) {
    return fmt::format("percentile{}", percentile);
  }
  if (grib_code(keys, "probabilityType") >= 0 || mars_type == "ep") {
    return "probability";
  }
  if (mars_type == "es" || (derived >= 2 && derived <= 4) || ncep_product > 2) {
    return "spread";
  }
  if (mars_type == "em" || derived == 0 || derived == 1 || ncep_product > 0) {
    return "ensmean";
  }
  const int generated = grib_code(keys, "typeOfGeneratingProcess");
  if (generated == 6 || generated == 7) {
    return "error";
  }
  return derived < 0 ? "" : fmt::format("derived{}", derived);
}

/// Code table 4 of edition 1 and 4.4 of edition 2 agree, but for the code of a second.
double later_by(double epoch_s, double count, int unit, const GribKeys& keys) {
  static const std::map<int, double> seconds{{0, 60},     {1, 3600}, {2, 86400}, {10, 10800}, {11, 21600},
                                             {12, 43200}, {13, 900}, {14, 1800}, {254, 1}};
  static const std::map<int, double> months{{3, 1}, {4, 12}, {5, 120}, {6, 360}, {7, 1200}};
  unit = unit == 13 && !is_edition_1(keys) ? 254 : unit;
  if (count == 0 || seconds.contains(unit)) {
    return count == 0 ? epoch_s : epoch_s + count * seconds.at(unit);
  }
  if (!months.contains(unit)) {
    throw InputError("its unit of time has the unknown code {}", unit);
  }
  const RecordDate date = RecordDate::from_epoch(epoch_s);
  return RecordDate{add_months(date.date, count * months.at(unit), date.calendar), date.calendar}.epoch_s();
}

double epoch_of(const GribKeys& keys, int year, const std::string& suffix) {
  const auto part = [&](const char* name) { return std::max(grib_code(keys, (name + suffix).c_str()), 0); };
  const std::string text = fmt::format("{:04}-{}-{} {}:{}:{}", year, part("month"), part("day"), part("hour"),
                                       part("minute"), part("second"));
  return static_cast<double>(parse_date(text).time_since_epoch().count());
}

/// The start and the end of the time that the field stands for.
std::pair<double, double> span_of_edition_1(const GribKeys& keys, double issued_s) {
  const auto after = [&](double count) {
    return later_by(issued_s, count, grib_code(keys, "indicatorOfUnitOfTimeRange"), keys);
  };
  const double p1 = grib_code(keys, "P1");
  const double p2 = grib_code(keys, "P2");
  switch (const int range = grib_code(keys, "timeRangeIndicator")) {
    case 0:
    case 1:
      return {after(p1), after(p1)};
    case 10:
      return {after(256 * p1 + p2), after(256 * p1 + p2)};
    case 2:
    case 3:
    case 4:
    case 5:
      return {after(std::min(p1, p2)), after(p2)};
    case 113:  // of a run of forecasts or analyses that lie P2 apart
    case 123:
    case 124:
      return {issued_s, after(p2 * std::max(grib_code(keys, "numberIncludedInAverage"), 0))};
    default:
      throw InputError("its time range indicator is {}, whose period swsim cannot tell", range);
  }
}

std::pair<double, double> span_of_edition_2(const GribKeys& keys, double issued_s) {
  const double from_s = later_by(issued_s, keys.number("forecastTime").value_or(0),
                                 grib_code(keys, "indicatorOfUnitOfTimeRange"), keys);
  if (grib_code(keys, "numberOfTimeRange") > 1) {
    const std::string end = "OfEndOfOverallTimeInterval";
    return {from_s, epoch_of(keys, grib_code(keys, ("year" + end).c_str()), end)};
  }
  return {from_s, later_by(from_s, keys.number("lengthOfTimeRange").value_or(0),
                           grib_code(keys, "indicatorOfUnitForTimeRange"), keys)};
}

RecordTime grib_time(const GribKeys& keys) {
  const double issued_s = epoch_of(keys, grib_code(keys, "dataDate") / 10'000, "");
  const auto [from_s, to_s] = (is_edition_1(keys) ? span_of_edition_1 : span_of_edition_2)(keys, issued_s);
  const std::string process = process_over_time(keys);
  const bool has_bounds = to_s > from_s && is_one_of(process, {"mean", "sum"});
  return {0, RecordDate::from_epoch(to_s),
          has_bounds ? std::optional(Period{from_s, to_s, to_s - from_s}) : std::nullopt, has_bounds,
          issued_s};
}

}  // namespace

std::string GribIdentity::name() const {
  std::string name = parameter;
  for (const std::string& part : {level, over_time, over_members}) {
    name += part.empty() ? "" : ':' + part;
  }
  return name;
}

GribIdentity identify_grib_field(const GribKeys& keys) {
  const std::string ncep = ncep_name(keys);
  GribIdentity identity{keys.text("shortName"), level_name(keys), process_over_time(keys),
                        process_over_members(keys)};
  if (is_one_of(identity.parameter, {"", "unknown", "~"})) {
    identity.parameter = ncep.empty() ? "var" + parameter_code(keys) : ncep;
  }
  auto& aliases = identity.aliases;
  aliases = {lower_case(identity.parameter), lower_case(keys.text("cfVarName")), ncep};
  if (is_one_of(ncep, {"ugrd", "vgrd"}) && identity.level == "10-HTGL") {
    aliases.insert(aliases.end(), {ncep.substr(0, 1) + "10", "10" + ncep.substr(0, 1)});
  }
  if (is_one_of(ncep, {"etss", "ntss"})) {
    aliases.emplace_back(ncep == "etss" ? "ewss" : "nsss");
  }
  if (aliases.front() == "msl" || is_one_of(ncep, {"prmsl", "mslma"}) ||
      (ncep == "pres" && identity.level == "0-MSL")) {
    aliases.insert(aliases.end(), {"msl", ncep == "mslma" ? "" : "prmsl"});
  }
  return identity;
}

GribField describe_grib_field(GribPlace place, const GribKeys& keys) {
  GribField field{place, keys.text("md5GridSection")};
  if (has_ncep_extension(keys)) {
    field.member = {grib_code(keys, "type"), grib_code(keys, "identificationNumber")};
  } else {
    field.member = {std::max({grib_code(keys, "number"), grib_code(keys, "perturbationNumber"), 0}),
                    grib_code(keys, "typeOfEnsembleForecast")};
  }
  try {
    field.time = grib_time(keys);
  } catch (const InputError& error) {  // which matters only if this field's dates are wanted
    field.time_fault = error.what();
  }
  return field;
}

}  // namespace swsim
