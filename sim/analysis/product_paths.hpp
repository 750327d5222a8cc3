// Where `stats`, `assimilate` and `eof` may write. None of them replaces an input or a file of a run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace swsim {

/// A kind of file that a command makes from results.
struct Product {
  const char* name;       ///< for messages, as "EOFs"
  const char* attribute;  ///< a global attribute that only such files have

  bool is_in(const std::filesystem::path& file) const;
};

inline constexpr Product statistics_product{"ensemble statistics", "members_used"};
inline constexpr Product update_product{"update by gauges", "assimilated_file"};
inline constexpr Product eof_product{"EOFs", "eof_samples"};

/// Throws InputError unless `file` is free or holds an earlier `product`, and is none of the `inputs`.
/// NAME.nc beside a folder NAME of members is kept for their statistics: only `own_folder` may claim it.
void require_place_for(const Product& product, const std::filesystem::path& file,
                       const std::vector<std::filesystem::path>& inputs,
                       const std::filesystem::path& own_folder = {});

/// NAME.products, for a forecast's maps and pictures.
std::filesystem::path products_folder(const std::filesystem::path& statistics);
/// An earlier forecast's must not pass for a later one's. Other files stay, and so does the product `spared`.
void remove_products(const std::filesystem::path& statistics, std::string_view spared = {});

}  // namespace swsim
