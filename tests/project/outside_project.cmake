# Installs the core, builds the examples against it where Qt cannot be found, and walks each one
# through a fresh bake. The guide's code must be the examples' own.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

set(examples ${SOURCE}/examples)
set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
              -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON --no-warn-unused-cli)
file(REMOVE_RECURSE ${WORK})
run(${configure} -S ${SOURCE}/core -B ${WORK}/core-alone)
run(${CMAKE_COMMAND} --install ${BUILD} --component core --prefix ${WORK}/installed)
run(${configure} -S ${examples} -B ${WORK}/game -DCMAKE_PREFIX_PATH=${WORK}/installed
    "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror")
run(${CMAKE_COMMAND} --build ${WORK}/game)
run(mcs -warnaserror -out:${WORK}/Walk.exe ${examples}/Walk.cs)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${WORK}/game/walk-cpp ${WORK}/game/walk-c
     RESOLVED_DEPENDENCIES_VAR libraries)
if(libraries MATCHES "Qt")
  message(FATAL_ERROR "The examples link Qt: ${libraries}")
endif()

run(${WAYSMITH} check ${examples}/courtyard.wslevel)
run(${WAYSMITH} bake ${examples}/courtyard.wslevel -o ${WORK}/courtyard.wsnav)
set(ENV{LD_LIBRARY_PATH} ${WORK}/installed/${LIBDIR})
# Up to the gate, which shuts, and then round the wall.
string(JOIN "\n" walk "103.0 5.0 49.0" "105.0 5.0 49.0" "107.0 5.0 49.0" "107.0 5.0 47.0"
       "107.0 5.0 45.0" "109.0 5.0 45.0" "111.0 5.0 45.0" "11[13].0 5.0 47.0" "113.0 5.0 49.0" "")
foreach(program "${WORK}/game/walk-cpp" "${WORK}/game/walk-c" "mono;${WORK}/Walk.exe"
                "python3;${examples}/walk.py")
  run(${program} ${WORK}/courtyard.wsnav gate)
  if(NOT output MATCHES "^${walk}$")
    message(FATAL_ERROR "${program} printed:\n${output}")
  endif()
endforeach()

file(READ ${SOURCE}/docs/shipping.md guide)
foreach(pair "cpp;walk.cpp" "c;walk.c" "csharp;Walk.cs" "python;walk.py")
  list(POP_FRONT pair language file)
  file(READ ${examples}/${file} example)
  string(REGEX MATCH "```${language}\n([^`]+)```" block "${guide}")
  string(REGEX REPLACE "[ \n]+" " " shown "${CMAKE_MATCH_1}")
  string(REGEX REPLACE "[ \n]+" " " example "${example}")
  string(FIND "${example}" "${shown}" place)
  if(block STREQUAL "" OR place LESS 0)
    message(FATAL_ERROR "The guide's ${language} code is not that of examples/${file}")
  endif()
endforeach()
