add_executable(editor-tests
  baked_file_test.cpp
  breakpoint_test.cpp
  canvas_test.cpp
  capture_test.cpp
  control_faults.cpp
  document_test.cpp
  editing_test.cpp
  files_test.cpp
  fit_test.cpp floors_test.cpp
  import_test.cpp
  keys_test.cpp
  look_test.cpp
  main.cpp
  modes_test.cpp
  paint_test.cpp
  play_mode_test.cpp
  queries_test.cpp
  recovery_test.cpp
  search_mode_test.cpp
  ship_mode_test.cpp
  sight_mode_test.cpp
  spatial_mode_test.cpp
  stealth_job_test.cpp
  step_rules_test.cpp
  tabs_test.cpp
  tactics_test.cpp
  trace_test.cpp
  volume_mode_test.cpp
  why_test.cpp
  window_test.cpp)
target_link_libraries(editor-tests PRIVATE waysmith_test_files waysmith_test_monkey)
waysmith_tests(editor-tests editor baked breakpoints canvas capture document editing files fit floors keys look
  paint random-edits play recovery search ship sight spatial stealth step-rules tabs tactics traces volume why)
add_test(NAME editor.fit-doubled COMMAND editor-tests [fit])
set_tests_properties(editor.fit-doubled PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2)

# These two need a real X server: one with OpenGL, and one where Qt finds none.
find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
  set(on_screen ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24 -nolisten tcp"
    ${CMAKE_COMMAND} -E env WAYSMITH_SHOW_TESTS=1 QT_QPA_PLATFORM=xcb)
  add_test(NAME editor.opengl COMMAND ${on_screen} $<TARGET_FILE:editor-tests> [opengl])
  add_test(NAME editor.no-opengl
    COMMAND ${on_screen} QT_XCB_GL_INTEGRATION=none $<TARGET_FILE:editor-tests> [no-opengl])
  set_tests_properties(editor.opengl editor.no-opengl PROPERTIES RESOURCE_LOCK screen)
endif()
