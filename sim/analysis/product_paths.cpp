#include "sim/analysis/product_paths.hpp"

#include "sim/analysis/statistics/ensemble_part.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"

namespace swsim {

bool Product::is_in(const std::filesystem::path& file) const {
  try {
    return OutputReader(file).layout().attributes.contains(attribute);
  } catch (const InputError&) {
    return false;
  }
}

void require_place_for(const Product& product, const std::filesystem::path& file,
                       const std::vector<std::filesystem::path>& inputs,
                       const std::filesystem::path& own_folder) {
  const OutputPaths paths(file);
  require_writable(paths, inputs, {paths.with_suffix(means_suffix), paths.with_suffix(harmonics_suffix)});
  if (exists(file) && !product.is_in(file)) {
    throw InputError("{} exists and holds no {}. Move it, or choose another name with -o", file.string(),
                     product.name);
  }
  for (const auto& folder :
       {output_stem(file), output_stem(weakly_canonical(file))}) {  // a link has two names
    std::error_code unknown;
    if (is_directory(folder, unknown) && !equivalent(folder, own_folder, unknown) &&
        !(members_in(folder).empty() && members_in(folder, part_file).empty())) {
      throw InputError("{} is kept for the statistics of the ensemble in {}. Choose another name with -o",
                       file.string(), folder.string());
    }
  }
}

std::filesystem::path products_folder(const std::filesystem::path& statistics) {
  return output_stem(statistics) += ".products";
}

void remove_products(const std::filesystem::path& statistics, std::string_view spared) {
  std::error_code no_folder;
  for (const auto& entry :
       std::vector(std::filesystem::directory_iterator(products_folder(statistics), no_folder), {})) {
    const std::string name = entry.path().stem();
    if (name != spared && is_one_of(entry.path().extension().string(), {".nc", ".tif", ".png"}) &&
        (is_one_of(name, {"depth_10_percent", "earliest_arrival", "tracks", "stations", "gauges"}) ||
         (name.starts_with("chance_over_") && name.ends_with('m')))) {
      remove(entry.path());
    }
  }
}

}  // namespace swsim
