find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

swsim_library(ensemble PUBLIC swsim_config swsim_fields swsim_observers PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(swsim_ensemble SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})

set_source_files_properties(mpi/module.cpp PROPERTIES HEADER_FILE_ONLY ON) # no part of the library
add_subdirectory(mpi)
