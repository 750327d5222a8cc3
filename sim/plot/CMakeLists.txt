pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
find_package(GIF 5.1 REQUIRED)
swsim_library(plot PUBLIC swsim_analysis PRIVATE PkgConfig::cairo GIF::GIF)
