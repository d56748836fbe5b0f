# Functions that have a game's target compile its assets. docs/install.md describes them.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# A tool of this build or installation; when cross-compiling without them, the one on PATH.
function(kiln_find_tool result name)
  if(TARGET kiln::${name})
    set(${result} $<TARGET_FILE:kiln::${name}> PARENT_SCOPE)
  else()
    string(TOUPPER KILN_${name} setting)
    find_program(${setting} ${name} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    set(${result} ${${setting}} PARENT_SCOPE)
  endif()
endfunction()

# Makes the path in `variable` absolute from the current build folder, and creates its folder.
function(kiln_place_output variable)
  cmake_path(ABSOLUTE_PATH ${variable} BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE path)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  set(${variable} ${path} PARENT_SCOPE)
endfunction()

function(kiln_refuse_strays output)
  if(ARGC GREATER 1)
    list(JOIN ARGN " " words)
    message(FATAL_ERROR "${output}: unexpected '${words}'; the tool's options follow OPTIONS")
  endif()
endfunction()

# Runs a tool to make `output`, a path in the current build folder.
function(kiln_run_tool target name output)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "CONSOLE;COMMAND" "ARGUMENTS;DEPENDS;BYPRODUCTS")
  if(NOT arg_CONSOLE)
    set(arg_CONSOLE ${KILN_TARGET})
  endif()
  if(NOT arg_CONSOLE)
    message(FATAL_ERROR "${output}: set KILN_TARGET, or give CONSOLE, as n64, gc, wii or pc")
  endif()
  kiln_find_tool(tool ${name})
  kiln_place_output(output)
  add_custom_command(OUTPUT ${output} BYPRODUCTS ${arg_BYPRODUCTS}
    COMMAND ${tool} ${arg_COMMAND} -t ${arg_CONSOLE} --depfile-for ninja -MF ${output}.d
            -o ${output} ${arg_ARGUMENTS}
    DEPENDS ${tool} ${arg_DEPENDS}
    DEPFILE ${output}.d
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# Makes each path absolute from the current source folder, and puts `flag` before it if there is one.
function(kiln_source_paths result flag)
  set(words)
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    list(APPEND words ${flag} ${path})
  endforeach()
  set(${result} ${words} PARENT_SCOPE)
endfunction()

function(kiln_add_level target output level)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "CONSOLE" "ENTITIES;OPTIONS")
  kiln_refuse_strays(${output} ${arg_UNPARSED_ARGUMENTS})
  kiln_source_paths(level "" ${level})
  kiln_source_paths(entities --entities ${arg_ENTITIES})
  kiln_run_tool(${target} levelc ${output} CONSOLE ${arg_CONSOLE} DEPENDS ${level}
                ARGUMENTS ${entities} ${arg_OPTIONS} ${level})
endfunction()

function(kiln_add_texture target output)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "CONSOLE" "OPTIONS")
  kiln_source_paths(pictures "" ${arg_UNPARSED_ARGUMENTS})
  kiln_run_tool(${target} texconv ${output} CONSOLE ${arg_CONSOLE} DEPENDS ${pictures}
                ARGUMENTS ${arg_OPTIONS} ${pictures})
endfunction()

function(kiln_add_terrain target output height colour)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "CONSOLE" "OPTIONS")
  kiln_refuse_strays(${output} ${arg_UNPARSED_ARGUMENTS})
  kiln_source_paths(height "" ${height})
  kiln_source_paths(colour "" ${colour})
  kiln_run_tool(${target} terrainc ${output} CONSOLE ${arg_CONSOLE} DEPENDS ${height} ${colour}
                ARGUMENTS --height ${height} --color ${colour} ${arg_OPTIONS})
endfunction()

# CMake would pass over a source in a language that the project has not enabled.
function(kiln_choose_language target output)
  if(output MATCHES "\\.c$" AND NOT CMAKE_C_COMPILER_LOADED)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${output} TARGET_DIRECTORY ${target}
                                PROPERTIES LANGUAGE CXX)
  elseif(output MATCHES "\\.[sS]$" AND NOT CMAKE_ASM_COMPILER_LOADED)
    message(FATAL_ERROR "${output}: add ASM to the project's languages, or name the pack .c")
  endif()
endfunction()

# All of a project, by `kiln build`. An output that ends in .c is linked into the target.
function(kiln_add_project target output)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "CONSOLE" "ENTITIES;OPTIONS")
  if(NOT arg_UNPARSED_ARGUMENTS)
    set(arg_UNPARSED_ARGUMENTS kiln.json)
  endif()
  kiln_source_paths(inputs "" ${arg_UNPARSED_ARGUMENTS})
  kiln_source_paths(entities --entities ${arg_ENTITIES})
  kiln_choose_language(${target} ${output})
  kiln_place_output(output)
  cmake_path(REPLACE_EXTENSION output LAST_ONLY .h OUTPUT_VARIABLE header)
  cmake_path(GET output PARENT_PATH folder)
  target_include_directories(${target} PRIVATE ${folder})
  kiln_run_tool(${target} kiln ${output} COMMAND build CONSOLE ${arg_CONSOLE} BYPRODUCTS ${header}
                ARGUMENTS ${entities} ${arg_OPTIONS} ${inputs})
endfunction()

# The files are outputs of the functions above. An output that ends in .c is linked into the target.
function(kiln_add_pack target output)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "CONSOLE" "OPTIONS")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE files)
  set(header)
  if(output MATCHES "\\.[csS]$")
    cmake_path(REPLACE_EXTENSION output LAST_ONLY .h OUTPUT_VARIABLE header)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  endif()
  kiln_choose_language(${target} ${output})
  kiln_run_tool(${target} kilnpak ${output} CONSOLE ${arg_CONSOLE} DEPENDS ${files}
                BYPRODUCTS ${header}
                ARGUMENTS --root ${CMAKE_CURRENT_BINARY_DIR} ${arg_OPTIONS} ${files})
endfunction()

function(kiln_add_entity_header target output)
  kiln_find_tool(tool levelc)
  kiln_source_paths(entities --entities ${ARGN})
  kiln_place_output(output)
  add_custom_command(OUTPUT ${output}
    COMMAND ${tool} --depfile-for ninja -MF ${output}.d --header ${output} ${entities}
    DEPENDS ${tool}
    DEPFILE ${output}.d
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

cmake_policy(POP)
