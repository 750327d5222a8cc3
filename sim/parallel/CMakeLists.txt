swsim_library(parallel PUBLIC swsim_device)

set_source_files_properties(mpi/module.cpp PROPERTIES HEADER_FILE_ONLY ON) # no part of the library
add_subdirectory(mpi)
