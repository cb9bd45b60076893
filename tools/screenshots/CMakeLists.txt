add_executable(screenshots EXCLUDE_FROM_ALL guides.cpp main.cpp palette.cpp reader.cpp)
target_link_libraries(screenshots PRIVATE waysmith_test_driver)
waysmith_optimise_lightly(screenshots)
