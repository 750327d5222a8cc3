swsim_test(tracks swsim_test_ocean swsim_checks swsim_io)
add_dependencies(test_tracks swsim)
