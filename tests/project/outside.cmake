# What the tests of outside projects share. Each is given SOURCE, WORK, GENERATOR, COMPILER and WAYSMITH.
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
