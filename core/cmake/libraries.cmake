# The libraries that the core is built with, as the target waysmith_libraries. All are used as
# headers only, so a game links nothing but the core.
option(WAYSMITH_USE_INSTALLED "Prefer installed libraries to the pinned ones" ON)
set(WAYSMITH_DOWNLOADS ${PROJECT_BINARY_DIR}/downloads CACHE PATH "Where the pinned archives are kept")

include(${CMAKE_CURRENT_LIST_DIR}/take_headers.cmake)
set(libraries ${PROJECT_BINARY_DIR}/libraries)

waysmith_take_headers(json INTO ${libraries} HEADERS nlohmann
  MARK nlohmann/json.hpp "version 3\\.(1[1-9]|[2-9][0-9])"
  URL https://github.com/nlohmann/json/archive/v3.11.3.tar.gz UNDER single_include
  SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
waysmith_take_headers(flatbuffers INTO ${libraries} HEADERS flatbuffers
  MARK flatbuffers/base.h "VERSION_MAJOR 2[2-5]|VERSION_MAJOR 2\n[^\n]*\n[^\n]*REVISION 8"
  URL https://github.com/google/flatbuffers/archive/v23.5.26.tar.gz UNDER include
  SHA256 1cce06b17cddd896b6d73cc047e36a254fb8df4d7ea18a46acf16c4c0cd3f3f3)
waysmith_take_headers(xxhash INTO ${libraries} HEADERS xxhash.h
  MARK xxhash.h "XXH_VERSION_MINOR +8"
  URL https://github.com/Cyan4973/xxHash/archive/v0.8.3.tar.gz
  SHA256 aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
waysmith_take_headers(utf8cpp INTO ${libraries} HEADERS utf8/core.h utf8/unchecked.h
  MARK utf8/unchecked.h "utf16to8"
  URL https://github.com/nemtrif/utfcpp/archive/v4.0.5.tar.gz UNDER source
  SHA256 ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)
if(WAYSMITH_CAPTURE AND NOT EMSCRIPTEN)
  waysmith_take_headers(asio INTO ${libraries} HEADERS asio
    MARK asio/version.hpp "ASIO_VERSION 10(2[2-9]|[3-9][0-9])"
    URL https://github.com/chriskohlhoff/asio/archive/asio-1-30-2.tar.gz UNDER asio/include
    SHA256 755bd7f85a4b269c67ae0ea254907c078d408cce8e1a352ad2ed664d233780e8)
endif()

add_library(waysmith_libraries INTERFACE)
target_include_directories(waysmith_libraries SYSTEM INTERFACE ${libraries} ${PROJECT_SOURCE_DIR}/schema)
