#include "sim/analysis/station_choice.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

[[noreturn]] void refuse_station(const std::filesystem::path& file, const std::vector<std::string>& names,
                                 std::string_view wanted) {
  constexpr std::size_t most_listed = 40;
  std::string listed;
  for (std::size_t n = 0; n < std::min(names.size(), most_listed); ++n) {
    listed += "\n  " + names[n];
  }
  if (names.size() > most_listed) {
    listed += fmt::format("\n  and {} more", names.size() - most_listed);
  }
  throw InputError("{} has no station '{}'. It has:{}", file.string(), wanted,
                   names.empty() ? " none" : listed);
}

}  // namespace

std::vector<std::size_t> choose_stations(const std::filesystem::path& file,
                                         const std::vector<std::string>& names,
                                         const std::vector<std::string>& lists) {
  std::vector<std::size_t> chosen(lists.empty() ? names.size() : 0);
  std::iota(chosen.begin(), chosen.end(), 0);
  std::map<std::string_view, std::size_t> indices;
  std::size_t most_commas = 0;
  for (std::size_t n = 0; n < names.size(); ++n) {
    indices.emplace(names[n], n);
    most_commas = std::max<std::size_t>(most_commas, std::ranges::count(names[n], ','));
  }
  for (std::string_view rest : lists) {
    do {
      // The longest name that the list starts with wins.
      std::size_t length = std::string_view::npos;
      std::size_t end = 0;
      for (std::size_t commas = 0; commas <= most_commas && end <= rest.size(); ++commas, ++end) {
        end = std::min(rest.find(',', end), rest.size());
        length = indices.contains(trimmed(rest.substr(0, end))) ? end : length;
      }
      if (length == std::string_view::npos) {
        refuse_station(file, names, rest.substr(0, rest.find(',')));
      }
      chosen.push_back(indices.at(trimmed(rest.substr(0, length))));
      rest.remove_prefix(std::min(length + 1, rest.size()));
    } while (!rest.empty());
  }
  return chosen;
}

}  // namespace swsim
