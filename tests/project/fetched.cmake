# A game takes the core from a git URL, and gets no Qt, no tests and none of the project's flags.
include(${CMAKE_CURRENT_LIST_DIR}/outside.cmake)

# A repository of the files as they are now, committed or not.
set(git git -C ${WORK}/repository -c user.name=test -c user.email=test@example.invalid
    -c commit.gpgsign=false)
foreach(part CMakeLists.txt cmake core editor plugins tests)
  file(COPY ${SOURCE}/${part} DESTINATION ${WORK}/repository)
endforeach()
run(${git} init --quiet --initial-branch=main)
run(${git} add .)
run(${git} commit --quiet --message=Copy)

# The unity build is the game's own choice, here only to save time.
run(${configure} ${without_qt} -S ${examples}/fetched -B ${WORK}/game -DCMAKE_BUILD_TYPE=
    -DWAYSMITH_URL=file://${WORK}/repository -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CXX_FLAGS=
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
file(READ ${WORK}/game/compile_commands.json commands)
if(commands MATCHES " -W[a-z]+|waysmith-src/(tests|editor|plugins)")
  message(FATAL_ERROR "The game's build was given ${CMAKE_MATCH_0}")
endif()
run(${CMAKE_COMMAND} --build ${WORK}/game)
expect_walk(${WORK}/game/walk-cpp)
run(${CMAKE_COMMAND} --install ${WORK}/game --prefix ${WORK}/installed)
if(EXISTS ${WORK}/installed)
  message(FATAL_ERROR "Installing the game installs the core too")
endif()
expect_shown(library.md cmake fetched/CMakeLists.txt)
