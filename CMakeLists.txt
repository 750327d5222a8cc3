cmake_minimum_required(VERSION 3.22)
project(swsim VERSION 0.2.0 DESCRIPTION "Two-layer shallow-water ocean simulator" LANGUAGES C CXX)

option(SWSIM_WERROR "Treat compiler warnings as errors" OFF)
option(SWSIM_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0) # a unity build has one translation unit a target

# Contraction would make host-side set-up differ between processors.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off $<$<BOOL:${SWSIM_WERROR}>:-Werror>)

add_subdirectory(kernels)
add_subdirectory(sim)
add_subdirectory(apps)
add_subdirectory(apps/packaging)
if(SWSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
