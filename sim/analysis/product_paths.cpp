#include "sim/analysis/product_paths.hpp"

#include "sim/analysis/statistics/ensemble_part.hpp"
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

}  // namespace swsim
