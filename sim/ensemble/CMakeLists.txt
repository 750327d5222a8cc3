find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

swsim_library(ensemble PUBLIC swsim_config swsim_fields swsim_observers)
target_include_directories(swsim_ensemble SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
