add_executable(editor-tests
  breakpoint_test.cpp
  canvas_test.cpp
  document_test.cpp
  files_test.cpp
  main.cpp
  paint_test.cpp
  queries_test.cpp
  search_mode_test.cpp
  sight_mode_test.cpp
  spatial_mode_test.cpp
  why_test.cpp
  window_test.cpp)
target_link_libraries(editor-tests PRIVATE waysmith_test_files waysmith_test_driver)
waysmith_tests(editor-tests editor breakpoints canvas document files paint search sight spatial why)
