add_executable(screenshots EXCLUDE_FROM_ALL
  film.cpp guides.cpp main.cpp palette.cpp reader.cpp running_game.cpp tour.cpp)
target_link_libraries(screenshots PRIVATE waysmith_test_driver cgif)
waysmith_optimise_lightly(screenshots)
