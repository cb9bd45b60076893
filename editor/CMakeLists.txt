# Each library may use only those above it.
add_subdirectory(document)
add_subdirectory(canvas)
add_subdirectory(overlays)
add_subdirectory(inspect)
add_subdirectory(shell)
add_subdirectory(modes/paint)
add_subdirectory(modes/search)
add_subdirectory(modes/sight)
add_subdirectory(modes/spatial)
add_subdirectory(app)
add_subdirectory(cli)

add_custom_target(programs DEPENDS waysmith waysmith-editor)
