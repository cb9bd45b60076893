# The core's headers, libraries, and CMake and pkg-config files. All may be moved once installed.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS waysmith_core waysmith_c EXPORT waysmith-core COMPONENT core
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/waysmith TYPE INCLUDE COMPONENT core)
install(FILES schema/wsnav.fbs DESTINATION ${CMAKE_INSTALL_DATADIR}/waysmith COMPONENT core)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/waysmith)
write_basic_package_version_file(waysmith-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT waysmith-core NAMESPACE waysmith:: DESTINATION ${package_dir} COMPONENT core)
install(FILES cmake/waysmith-config.cmake ${PROJECT_BINARY_DIR}/waysmith-config-version.cmake
  DESTINATION ${package_dir} COMPONENT core)

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name waysmith waysmith-core)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT core)
endforeach()
