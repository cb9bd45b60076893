# Writes wsnav_generated.h from wsnav.fbs with flatc. The header is kept in the repository so that
# a game needs no flatc. With -DCHECK=ON, this only checks that it was made from today's schema.
set(schema ${CMAKE_CURRENT_LIST_DIR}/wsnav.fbs)
set(header ${CMAKE_CURRENT_LIST_DIR}/wsnav_generated.h)
file(SHA256 ${schema} hash)
set(heading "// Made by `./dev schema` from the wsnav.fbs whose SHA-256 is ${hash}.")

if(CHECK)
  file(STRINGS ${header} found REGEX "^// Made by")
  if(NOT found STREQUAL heading)
    message(FATAL_ERROR "${schema} has changed: run ./dev schema")
  endif()
  return()
endif()

execute_process(COMMAND flatc --cpp --scoped-enums -o ${CMAKE_CURRENT_LIST_DIR} ${schema}
  COMMAND_ERROR_IS_FATAL ANY)
file(READ ${header} text)
# flatc ties the header to its own version. cmake/libraries.cmake names those that it works with.
string(REGEX REPLACE "// Ensure the included flatbuffers[^;]*;\n\n" "" text "${text}")
file(WRITE ${header} "// clang-format off\n${heading}\n${text}")
