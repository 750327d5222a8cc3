pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)
swsim_library(config PUBLIC swsim_model swsim_storms PRIVATE swsim_io PkgConfig::yaml_cpp)
