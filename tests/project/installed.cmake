# Installs everything, moves it, and uses it from outside: games in three languages, and a plugin.
# It is given SOURCE, BUILD, WORK, GENERATOR, COMPILER, LIBDIR and WAYSMITH.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# expect_walk(PROGRAM...): up to the gate, which shuts, and then round the wall.
function(expect_walk)
  string(JOIN "\n" walk "103.0 5.0 49.0" "105.0 5.0 49.0" "107.0 5.0 49.0" "107.0 5.0 47.0"
         "107.0 5.0 45.0" "109.0 5.0 45.0" "111.0 5.0 45.0" "11[13].0 5.0 47.0" "113.0 5.0 49.0" "")
  run(${ARGN} ${WORK}/courtyard.wsnav gate)
  if(NOT output MATCHES "^${walk}$")
    message(FATAL_ERROR "${ARGN} printed:\n${output}")
  endif()
endfunction()

# expect_shown(PAGE LANGUAGE FILE): one of the page's blocks in that language is part of the example.
function(expect_shown page language file)
  file(READ ${SOURCE}/docs/${page} text)
  file(READ ${examples}/${file} example)
  string(REGEX REPLACE "[ \n]+" " " example "${example}")
  while(text MATCHES "```${language}\n([^`]+)```(.*)")
    set(text "${CMAKE_MATCH_2}")
    string(REGEX REPLACE "[ \n]+" " " shown "${CMAKE_MATCH_1}")
    string(FIND "${example}" "${shown}" place)
    if(place GREATER_EQUAL 0)
      return()
    endif()
  endwhile()
  message(FATAL_ERROR "No ${language} code in ${page} is that of examples/${file}")
endfunction()

set(examples ${SOURCE}/examples)
set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER} --no-warn-unused-cli)
set(without_qt -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON)
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
run(${WAYSMITH} bake ${examples}/courtyard.wslevel -o ${WORK}/courtyard.wsnav)

set(home ${WORK}/moved)
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/installed)
file(RENAME ${WORK}/installed ${home})
run(desktop-file-validate ${home}/share/applications/waysmith.desktop)
run(${CMAKE_COMMAND} -E env WAYSMITH_MANUAL=${home}/share/doc/waysmith
    python3 -B ${SOURCE}/tests/docs/links_test.py)
run(${home}/bin/waysmith check ${examples}/courtyard.wslevel)
run(${home}/bin/waysmith convert ${home}/share/waysmith/samples/riverside-keep.wslevel ${WORK}/keep.tmx)

run(${configure} ${without_qt} -S ${examples} -B ${WORK}/game -DCMAKE_PREFIX_PATH=${home}
    "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror")
run(${CMAKE_COMMAND} --build ${WORK}/game)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${WORK}/game/walk-cpp ${WORK}/game/walk-c
     RESOLVED_DEPENDENCIES_VAR libraries)
if(libraries MATCHES "Qt")
  message(FATAL_ERROR "The examples link Qt: ${libraries}")
endif()

set(ENV{LD_LIBRARY_PATH} ${home}/${LIBDIR})
expect_walk(${WORK}/game/walk-cpp)
expect_walk(${WORK}/game/walk-c)
expect_walk(python3 ${examples}/walk.py)
expect_shown(shipping.md cpp walk.cpp)
expect_shown(shipping.md c walk.c)
expect_shown(shipping.md csharp Walk.cs) # bindings/csharp/test runs it.
expect_shown(shipping.md python walk.py)

run(${configure} -S ${examples}/plugin -B ${WORK}/plugin -DCMAKE_PREFIX_PATH=${home})
run(${CMAKE_COMMAND} --build ${WORK}/plugin)
set(ENV{WAYSMITH_PLUGIN_PATH} ${WORK}/plugin)
file(WRITE ${WORK}/cell.dng ".#.\r\n...\r\n")
run(${home}/bin/waysmith path ${WORK}/cell.dng --from 0,0 --to 2,0 --json)
string(JSON cost GET "${output}" cost)
if(NOT cost EQUAL 4)
  message(FATAL_ERROR "The outside plugin's map gave ${output}")
endif()
expect_shown(plugins.md cpp plugin/dungeon.cpp)
expect_shown(plugins.md cmake plugin/CMakeLists.txt)
