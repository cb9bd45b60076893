# Installs the core, builds game/ against it where Qt cannot be found, and asks it for a path.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
              -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON --no-warn-unused-cli)
file(REMOVE_RECURSE ${WORK})
run(${configure} -S ${SOURCE}/core -B ${WORK}/core-alone)
run(${CMAKE_COMMAND} --install ${BUILD} --component core --prefix ${WORK}/installed)
run(${configure} -S ${SOURCE}/tests/project/game -B ${WORK}/game -DCMAKE_PREFIX_PATH=${WORK}/installed)
run(${CMAKE_COMMAND} --build ${WORK}/game)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${WORK}/game/game RESOLVED_DEPENDENCIES_VAR libraries)
if(libraries MATCHES "Qt")
  message(FATAL_ERROR "The game links Qt: ${libraries}")
endif()

run(${WORK}/game/game ${SOURCE}/tests/data/version1.wsnav cart)
if(NOT output STREQUAL "0,0 0,1 1,2 2,2 3,2 4,2 5,2 cost 3.16569\n")
  message(FATAL_ERROR "The game printed: ${output}")
endif()
