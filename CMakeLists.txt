cmake_minimum_required(VERSION 3.20)

file(STRINGS formats/kiln_format.h kiln_release REGEX "^#define KILN_VERSION_[A-Z]+ [0-9]+")
list(TRANSFORM kiln_release REPLACE "[^0-9]" "")
list(JOIN kiln_release . kiln_release)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS formats/kiln_format.h)

project(Kiln VERSION ${kiln_release} LANGUAGES C
        DESCRIPTION "Asset toolchain for Nintendo 64, GameCube and Wii homebrew")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" kiln_is_top_level)
set(kiln_tools_by_default ON)
if(CMAKE_CROSSCOMPILING)
  set(kiln_tools_by_default OFF)
endif()
option(KILN_TOOLS "Build the tools, and not only what a game embeds" ${kiln_tools_by_default})
option(KILN_TESTS "Build the tests, where Check is installed" ${kiln_is_top_level})
option(KILN_STRICT "Fail on any compiler warning in the source" OFF)
option(KILN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(kiln_is_top_level)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

if(KILN_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(KILN_SANITIZE)
endif()

# Gives a target the sources named, or else every .c file in and under the current folder.
function(kiln_add_sources target standard)
  set(sources ${ARGN})
  if(NOT sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES C_STANDARD ${standard} C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, and output must not depend on the CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra)
    if(KILN_STRICT)
      target_compile_options(${target} PRIVATE -Wpedantic -Wconversion -Wshadow -Wvla
                             -Wstrict-prototypes -Wmissing-prototypes -Werror)
    endif()
  endif()
endfunction()

# The current folder as a host library, kiln_NAME, which links to the remaining arguments.
function(kiln_add_library name)
  add_library(kiln_${name} STATIC)
  kiln_add_sources(kiln_${name} 11)
  target_link_libraries(kiln_${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY kiln_libraries kiln_${name})
endfunction()

# The current folder as a tool in bin/.
function(kiln_add_tool name)
  add_executable(${name})
  kiln_add_sources(${name} 11)
  target_link_libraries(${name} PRIVATE kiln_common ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_executable(kiln::${name} ALIAS ${name})
  set_property(GLOBAL APPEND PROPERTY kiln_tools ${name})
endfunction()

# Adds each folder under `parent` that has a CMakeLists.txt, but for those named after it.
function(kiln_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()

if(WIN32 AND KILN_TOOLS)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a) # so that the tools need no DLL beside them
  set(ZLIB_USE_STATIC_LIBS ON)
endif()

add_subdirectory(lib/runtime)
add_subdirectory(lib/view)
add_subdirectory(lib/ports)

if(KILN_TOOLS)
  find_package(PkgConfig REQUIRED)
  find_package(ZLIB REQUIRED)
  kiln_add_folders(lib runtime view ports)
  kiln_add_folders(cmd)
  if(KILN_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

include(cmd/install/kiln-assets.cmake)
if(kiln_is_top_level)
  include(cmd/install/install.cmake)
endif()
