pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
find_package(Boost REQUIRED CONFIG)
find_package(date REQUIRED)
find_package(Iconv REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
swsim_library(core PUBLIC fmt::fmt PRIVATE PkgConfig::muparser Boost::headers date::date Iconv::Iconv ${CSV_LIBRARY}
              ${CMAKE_DL_LIBS})
target_compile_definitions(swsim_core PRIVATE ONLY_C_LOCALE=1) # English month names, in either case
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SWSIM_VERSION="${PROJECT_VERSION}")
# GCC sees the unset number inside date::parse, which take_clock() never lets it use.
target_compile_options(swsim_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
