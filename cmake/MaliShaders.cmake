# mali_add_shaders(<target> CORE <core> SOURCES <file>...
#                  [OPTIONS <malic option>...] [OUTPUT_DIRECTORY <folder>]
#                  [OUTPUTS <variable>])
#
# Adds <target>, which compiles each source to <folder>/<source>.o with a command
# of its own, and does so again when the source or what it includes changes. The
# folder is <target> in the current binary directory unless one is given.

cmake_policy(PUSH)
cmake_policy(SET CMP0116 NEW)

function(mali_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "" "CORE;OUTPUT_DIRECTORY;OUTPUTS" "SOURCES;OPTIONS")
  if(NOT arg_CORE OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "Usage: mali_add_shaders(<target> CORE <core> SOURCES <file>... ...)")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY
    BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

  set(objects)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    # Keep the folders, so that sources with one name do not collide.
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    string(REPLACE "../" "__/" name "${name}")
    set(object "${arg_OUTPUT_DIRECTORY}/${name}.o")
    cmake_path(GET object PARENT_PATH folder)
    add_custom_command(OUTPUT "${object}"
      COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
      COMMAND Mali::malic --core ${arg_CORE} ${arg_OPTIONS}
              --depfile "${object}.d" -o "${object}" "${source}"
      DEPENDS "${source}" Mali::malic
      DEPFILE "${object}.d"
      COMMENT "Compiling ${name} for ${arg_CORE}"
      VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  add_custom_target(${target} ALL DEPENDS ${objects})
  if(arg_OUTPUTS)
    set(${arg_OUTPUTS} ${objects} PARENT_SCOPE)
  endif()
endfunction()

cmake_policy(POP)
