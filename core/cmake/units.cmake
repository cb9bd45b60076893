include_guard(GLOBAL)

# Most of the compiler's time goes on headers, so sources are compiled together.
option(WAYSMITH_UNITY "Compile a target's sources together" ON)

# waysmith_unit_for_each_folder(TARGET) divides a large target, so that an edit rebuilds less.
function(waysmith_unit_for_each_folder target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${home}/${source} TARGET_DIRECTORY ${target}
      PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
