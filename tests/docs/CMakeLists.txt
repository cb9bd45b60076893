include(snippets.cmake)

set(snippets ${CMAKE_CURRENT_BINARY_DIR}/snippets)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
# The code of these two is that of the examples, as tests/project checks.
list(FILTER pages EXCLUDE REGEX "/docs/(plugins|shipping)\\.md$")
waysmith_cut_snippets(${snippets} ${CMAKE_CURRENT_SOURCE_DIR}/snippets_test.cpp ${pages})

add_executable(snippets-test ../core/main.cpp snippets_test.cpp)
target_link_libraries(snippets-test PRIVATE waysmith_test_runner)
target_include_directories(snippets-test PRIVATE ${snippets})
target_compile_definitions(snippets-test PRIVATE WAYSMITH_WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME docs.snippets COMMAND snippets-test --warn NoAssertions)

foreach(check commands flags levels links pictures)
  add_test(NAME docs.${check}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${check}_test.py $<TARGET_FILE:waysmith>)
endforeach()

# Each builds the core, so the two compilers share the recipes between them.
foreach(way "clone;gcc" "git;clang")
  list(GET way 0 recipe)
  add_test(NAME docs.recipe-${recipe}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/recipes_test.py $<TARGET_FILE:waysmith> ${way})
  set_tests_properties(docs.recipe-${recipe} PROPERTIES COST 1000)
endforeach()

add_executable(read-levels read_levels.cpp)
target_link_libraries(read-levels PRIVATE waysmith::core)
# Debian's jsonschema is for the system's Python, which need not be the first on the path.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME docs.schema
  COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py $<TARGET_FILE:read-levels>
          ${PROJECT_BINARY_DIR}/wslevel.schema.json)
