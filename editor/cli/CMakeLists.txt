find_package(CLI11 2 REQUIRED)

add_executable(waysmith
  arguments.cpp
  bake.cpp
  console.cpp
  convert.cpp
  info.cpp
  main.cpp
  map_options.cpp
  path.cpp
  scen.cpp)
target_include_directories(waysmith PRIVATE ${PROJECT_SOURCE_DIR}/editor)
target_compile_definitions(waysmith PRIVATE WAYSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(waysmith PRIVATE waysmith_host CLI11::CLI11)
target_precompile_headers(waysmith PRIVATE <QCoreApplication> <QJsonObject> <filesystem>)
add_dependencies(waysmith waysmith_plugins)
