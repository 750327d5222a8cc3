file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*.yaml
     ${PROJECT_SOURCE_DIR}/configs/slurm/*.sbatch ${PROJECT_SOURCE_DIR}/data/*.*)
add_custom_command(
  OUTPUT examples.cpp
  COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} "-Dfiles=${examples}" -P
          ${CMAKE_CURRENT_SOURCE_DIR}/write_examples.cmake
  DEPENDS ${examples} write_examples.cmake
  COMMENT "Embedding the examples"
  VERBATIM)

find_package(PkgConfig REQUIRED)
find_package(GIF QUIET)
set(libraries "CLI11 ${CLI11_VERSION}" "giflib ${GIF_VERSION}")
foreach(module cairo fmt muparser netcdf netcdf-cxx4 OpenCL yaml-cpp)
  pkg_check_modules(listed_${module} QUIET ${module})
  if(listed_${module}_FOUND)
    list(APPEND libraries "${module} ${listed_${module}_VERSION}")
  endif()
endforeach()
if(MPI_C_COMPILER OR MPI_CXX_COMPILER)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(MPI_C_FOUND)
  list(APPEND libraries "MPI ${MPI_C_VERSION}")
endif()
list(SORT libraries CASE INSENSITIVE)

# Runs at every build, and touches its small file only when the commit has changed.
add_custom_target(
  swsim_provenance
  COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} "-Dlibraries=${libraries}" -P
          ${CMAKE_CURRENT_SOURCE_DIR}/write_provenance.cmake
  BYPRODUCTS provenance.cpp
  COMMENT "Noting the commit"
  VERBATIM)

add_library(swsim_embedded STATIC examples.cpp provenance.cpp)
add_dependencies(swsim_embedded swsim_provenance)
target_include_directories(swsim_embedded PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(swsim_embedded PRIVATE -Wno-overlength-strings)
set_target_properties(swsim_embedded PROPERTIES UNITY_BUILD OFF)
