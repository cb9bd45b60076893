# What is installed beside the core and the plugins, and the .deb and tarball that hold it all.
set(data ${CMAKE_INSTALL_DATADIR})
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS waysmith waysmith-editor)
install(DIRECTORY resources/samples DESTINATION ${data}/waysmith)
install(FILES ${PROJECT_BINARY_DIR}/wslevel.schema.json DESTINATION ${data}/waysmith)
install(FILES resources/desktop/waysmith.desktop DESTINATION ${data}/applications)
install(FILES resources/desktop/waysmith.xml DESTINATION ${data}/mime/packages)
install(FILES resources/icons/waysmith.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE packages.txt TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)
# `./dev package` makes it first. A plain build does not need Doxygen.
install(DIRECTORY ${PROJECT_BINARY_DIR}/reference TYPE DOC OPTIONAL)
# What the manual links to.
install(FILES core/schema/wsnav.fbs DESTINATION ${CMAKE_INSTALL_DOCDIR}/core/schema)
install(DIRECTORY plugins/bidirectional plugins/grids plugins/night_vision
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/plugins)
install(FILES tests/data/version1-imported.wslevel tests/data/version1-play.wslevel
              tests/data/version1-sight.wslevel tests/data/version2-floors.wslevel
              tests/data/version2-stealth.wslevel
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/data)
install(FILES tests/data/maps/sample.wstiles DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/data/maps)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME waysmith-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Waysmith contributors" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION
"Paint square and hex maps, step through searches, inspect spatial indexes,
preview what guards see, and export baked navigation data. With the command,
the plugins, and the C++ and C libraries that a game links.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded by name, where the scan of linked libraries cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, libglx-mesa0, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qt6-base-dev, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
