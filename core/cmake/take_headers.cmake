# waysmith_take_headers(NAME INTO FOLDER HEADERS PATH... MARK HEADER REGEX URL ADDRESS SHA256 HASH
#                       [UNDER FOLDER])
# copies a header-only library into a folder. A PATH is a file or a folder, as an #include names it.
#
# An installed copy serves if its HEADER matches REGEX. Otherwise the pinned archive is downloaded,
# in which UNDER is the folder of the headers.
#
# Headers suit every target, so a cross build may take the host's. They are copied, since the
# host's C library lies beside them and must stay off the include path.
function(waysmith_take_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "INTO;URL;SHA256;UNDER" "HEADERS;MARK")
  list(POP_FRONT library_MARK marked_header mark)
  if(WAYSMITH_USE_INSTALLED)
    find_path(waysmith_found ${marked_header} PATHS /usr/local/include /usr/include
      PATH_SUFFIXES ${name} VALIDATOR waysmith_has_mark NO_CACHE CMAKE_FIND_ROOT_PATH_BOTH)
  endif()
  if(NOT waysmith_found)
    waysmith_unpack_pinned(waysmith_found)
  endif()
  message(STATUS "Waysmith takes ${name} from ${waysmith_found}")

  foreach(path IN LISTS library_HEADERS)
    set(headers ${path})
    if(IS_DIRECTORY ${waysmith_found}/${path})
      file(GLOB_RECURSE headers RELATIVE ${waysmith_found}
        ${waysmith_found}/${path}/*.h* ${waysmith_found}/${path}/*.ipp)
    endif()
    foreach(header IN LISTS headers)
      configure_file(${waysmith_found}/${header} ${library_INTO}/${header} COPYONLY)
    endforeach()
  endforeach()
endfunction()

# The two below read the arguments of waysmith_take_headers.

function(waysmith_has_mark result folder)
  file(READ ${folder}/${marked_header} text)
  if(NOT text MATCHES "${mark}")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(waysmith_unpack_pinned result)
  cmake_path(GET library_URL FILENAME version)
  set(archive ${WAYSMITH_DOWNLOADS}/${name}-${version})
  if(NOT EXISTS ${archive})
    message(STATUS "Waysmith is downloading ${library_URL}")
    file(DOWNLOAD ${library_URL} ${archive}.part STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
    list(POP_FRONT status code cause)
    if(NOT code EQUAL 0)
      file(REMOVE ${archive}.part)
      message(FATAL_ERROR "Waysmith could not download ${name}: ${cause}. "
        "Install it, or save ${library_URL} as ${archive}")
    endif()
    file(RENAME ${archive}.part ${archive})
  endif()
  file(SHA256 ${archive} hash)
  if(NOT hash STREQUAL library_SHA256)
    message(FATAL_ERROR "${archive} is not the pinned ${name}: its SHA-256 is ${hash}, "
      "not ${library_SHA256}. Delete it to have it downloaded again.")
  endif()

  set(unpacked ${library_INTO}-pinned/${name}-${version})
  list(TRANSFORM library_HEADERS PREPEND "*/${library_UNDER}/" OUTPUT_VARIABLE patterns)
  string(REPLACE "//" "/" patterns "${patterns}")
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${unpacked} PATTERNS ${patterns})
  file(GLOB top LIST_DIRECTORIES true ${unpacked}/*)
  set(${result} ${top}/${library_UNDER} PARENT_SCOPE)
endfunction()
