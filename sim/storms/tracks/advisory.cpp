// The text of a forecast/advisory (TCM) of the National Hurricane Center.
#include <regex>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/settings/cyclone_settings.hpp"
#include "sim/storms/tracks/formats.hpp"

namespace swsim::tracks {
namespace {

class AdvisoryReader {
 public:
  explicit AdvisoryReader(std::string name) : name_(std::move(name)) {}

  void read_line(const std::string& line, int number) {
    static const std::string place = R"(\s*([\d.]+[NS])\s+([\d.]+[EW]))";
    static const std::regex date(R"(^(\d{4})(?:Z| UTC) [A-Z]{3} ([A-Z]{3} +\d\d? \d{4}))");
    static const std::regex present(R"(CENTER LOCATED NEAR)" + place + R"( AT (\d\d)/(\d{4})Z)");
    static const std::regex earlier(R"(AT (\d\d)/(\d{4})Z CENTER WAS LOCATED NEAR)" + place);
    static const std::regex later(R"(^(?:FORECAST|OUTLOOK) VALID (\d\d)/(\d{4})Z(?:)" + place + ")?");
    const std::string origin = fmt::format("{}:{}", name_, number);
    std::smatch match;
    if (std::regex_search(line, match, date)) {
      if (sent_) {
        throw InputError("{}: a second advisory starts here; keep one", origin);
      }
      sent_ = date_at(match.format("$2 $1"), origin);
    } else if (rows_.empty() && std::regex_search(line, match, present)) {
      rows_.push_back({{time_of(match[3], match[4], origin), match[2], match[1]}, origin});
    } else if (!rows_.empty() && std::regex_search(line, match, earlier)) {
      synoptic_ = {{time_of(match[1], match[2], origin), match[4], match[3]}, origin};
    } else if (!rows_.empty() && std::regex_search(line, match, later)) {
      if (!match[3].matched && line.find_first_of("0123456789", match.length()) != std::string::npos) {
        throw InputError("{}: the position is not of the form 27.1N 92.1W", origin);
      }
      if (match[3].matched) {  // otherwise the storm has dissipated
        rows_.push_back({{time_of(match[1], match[2], origin), match[4], match[3]}, origin});
      }
    } else if (!rows_.empty()) {
      read_strength(line, rows_.back());
    }
  }

  /// Lead 0 is the synoptic time, usually three hours before the advisory's own. Only a position is given
  /// for it, so it takes the present strength.
  std::vector<TrackRow> rows(const TrackRequest& request) && {
    if (rows_.empty()) {
      throw InputError("{} is an advisory, but has no line 'CENTER LOCATED NEAR 26.3N 90.4W AT 12/0300Z'",
                       name_);
    }
    if (synoptic_ && synoptic_->cells[time_column] != rows_.front().cells[time_column]) {
      std::copy(rows_.front().cells.begin() + wind_column, rows_.front().cells.end(),
                synoptic_->cells.begin() + wind_column);
      rows_.insert(rows_.begin(), *synoptic_);
    }
    const Date issued = parse_date(rows_.front().cells[time_column]);
    if (request.issued.value_or(issued) != issued && request.issued != sent_) {
      throw InputError("{} is the forecast from {}; remove `issued`", name_, format_date(issued));
    }
    for (TrackRow& row : rows_) {
      row.issued = issued;
    }
    return std::move(rows_);
  }

 private:
  static void read_strength(const std::string& line, TrackRow& row) {
    static const std::regex wind(R"(^MAX (?:SUSTAINED WINDS|WIND)\s+(\d+) KT)");
    static const std::regex pressure(R"(MINIMUM CENTRAL PRESSURE\s+(\d+) MB)");
    static const std::regex radii(R"(^(34|50|64) KT\.+\s*(\d+)NE\s+(\d+)SE\s+(\d+)SW\s+(\d+)NW)");
    std::smatch match;
    if (std::regex_search(line, match, wind)) {
      row.cells[wind_column] = match.format("$1 kt");
    } else if (std::regex_search(line, match, pressure)) {
      row.cells[pressure_column] = match.format("$1 hPa");
    } else if (std::regex_search(line, match, radii)) {
      const std::size_t isotach = std::ranges::find(isotachs_kt, std::stoi(match[1])) - isotachs_kt.begin();
      for (std::size_t n = 0; n < 4; ++n) {
        row.cells.at(first_wind_radius_column + 4 * isotach + n) = match.str(n + 2) + " nmi";
      }
    }
  }

  /// Times give only the day of the month, so they are found around the advisory's own date.
  std::string time_of(const std::string& day, const std::string& clock, const std::string& origin) const {
    for (int later = -1; sent_ && later <= 10; ++later) {
      if (const std::string date = format_date(*sent_ + std::chrono::days{later}); date.substr(8, 2) == day) {
        return format_date(date_at(date.substr(0, 11) + clock, origin));
      }
    }
    throw InputError("{}: day {} is not within ten days of a heading such as '0300 UTC FRI SEP 12 2008'",
                     origin, day);
  }

  std::string name_;
  std::optional<Date> sent_;
  std::optional<TrackRow> synoptic_;
  std::vector<TrackRow> rows_;
};

}  // namespace

bool is_advisory_title(const CsvRecord& record) {
  return holds_any(record.cell(0), {"FORECAST/ADVISORY NUMBER"});
}

std::vector<TrackRow> advisory_rows(std::istream& text, const std::string& name,
                                    const TrackRequest& request) {
  AdvisoryReader reader(name);
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    reader.read_line(plain_symbols(line).substr(0, longest_matched_line), ++number);
  }
  return std::move(reader).rows(request);
}

}  // namespace swsim::tracks
