# One library a folder. A folder may include only those listed before it.
function(swsim_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
  add_library(swsim_${name} STATIC ${sources})
  target_include_directories(swsim_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(swsim_${name} ${ARGN})
endfunction()

find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

foreach(folder
    core
    model
    device
    parallel
    io
    storms
    config
    fields
    defaults
    checks
    solver
    observers
    ensemble
    analysis
    run
    bench
    maps
    plot)
  add_subdirectory(${folder})
endforeach()
