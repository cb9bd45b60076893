add_library(waysmith_test_monkey STATIC hands.cpp monkey.cpp playground.cpp running_game.cpp)
target_link_libraries(waysmith_test_monkey PUBLIC waysmith_test_driver)
target_compile_options(waysmith_test_monkey PUBLIC ${unoptimised})

add_executable(monkey main.cpp)
target_link_libraries(monkey PRIVATE waysmith_test_monkey)

add_test(NAME monkey COMMAND monkey 20)
