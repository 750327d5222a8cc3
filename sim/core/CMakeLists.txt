pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n>=69 icu-uc)
find_package(Boost REQUIRED CONFIG)
find_package(date REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
swsim_library(core PUBLIC fmt::fmt PRIVATE PkgConfig::muparser PkgConfig::icu Boost::headers date::date ${CSV_LIBRARY}
              ${CMAKE_DL_LIBS})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SWSIM_VERSION="${PROJECT_VERSION}")
