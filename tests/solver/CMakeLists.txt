swsim_test(solver swsim_test_ocean)
add_dependencies(test_solver swsim)

# Apart, so that test_solver also runs on machines without Oclgrind.
add_test(NAME oclgrind COMMAND test_solver "[oclgrind]")
