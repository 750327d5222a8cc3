find_package(nlohmann_json REQUIRED)
swsim_test(analysis swsim_analysis nlohmann_json::nlohmann_json)
add_dependencies(test_analysis swsim)
