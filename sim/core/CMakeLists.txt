pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
swsim_library(core PUBLIC fmt::fmt PRIVATE PkgConfig::muparser)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SWSIM_VERSION="${PROJECT_VERSION}")
