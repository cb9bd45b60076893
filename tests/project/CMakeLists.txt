if(WAYSMITH_EDITOR)
  add_test(NAME project.installed COMMAND ${CMAKE_COMMAND}
    -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/installed
    -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
    -DWAYSMITH=$<TARGET_FILE:waysmith> -P ${CMAKE_CURRENT_SOURCE_DIR}/installed.cmake)

  # Here too, so that they meet the project's warnings and clang-tidy.
  add_library(example_walk OBJECT ${PROJECT_SOURCE_DIR}/examples/walk.cpp)
  target_link_libraries(example_walk PRIVATE waysmith::core)
  waysmith_plugin(example_plugin ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/examples/plugin/dungeon.cpp)

  add_executable(layering-test ../core/main.cpp layering_test.cpp)
  target_link_libraries(layering-test PRIVATE waysmith_test_runner)
  add_test(NAME project.layering COMMAND layering-test)
endif()

add_test(NAME project.no-tools-in-core COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
  -DCORE=$<TARGET_FILE:waysmith_core> -DTOOLS=$<TARGET_FILE:waysmith_tools>
  -P ${CMAKE_CURRENT_SOURCE_DIR}/no_tools_in_core.cmake)

add_test(NAME project.game-headers COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
  -DWORK=${CMAKE_CURRENT_BINARY_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/game_headers.cmake)
add_test(NAME project.pinned-library COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
  -DWORK=${CMAKE_CURRENT_BINARY_DIR}/pinned -P ${CMAKE_CURRENT_SOURCE_DIR}/pinned_library.cmake)
add_test(NAME project.schema
  COMMAND ${CMAKE_COMMAND} -DCHECK=ON -P ${PROJECT_SOURCE_DIR}/core/schema/generate.cmake)

add_executable(bake-digests bake_digests.cpp)
target_link_libraries(bake-digests PRIVATE waysmith_test_levels waysmith::c)
add_test(NAME core.digests COMMAND bake-digests)
