pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
find_package(GIF 5.1 REQUIRED)
swsim_library(plot PUBLIC swsim_maps PRIVATE swsim_fields PkgConfig::cairo GIF::GIF)
