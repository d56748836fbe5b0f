kiln_add_tool(kiln kiln_project kiln_dump kiln_terrain)

# kiln.json takes the options of these two by their own tables.
file(GLOB commands CONFIGURE_DEPENDS ../texconv/*.c ../terrainc/*.c)
list(FILTER commands EXCLUDE REGEX "/main\\.c$")
target_sources(kiln PRIVATE ${commands})

# Builds the files under `folder` that the remaining patterns match into the program, as the table `name`.
function(kiln_embed name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${folder} ${ARGN})
  list(FILTER paths EXCLUDE REGEX "(CMakeLists|compile_flags)\\.txt$|\\.cmake$")
  list(JOIN paths "\n" lines)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(CONFIGURE OUTPUT ${stem}.txt CONTENT "${lines}\n")
  list(TRANSFORM paths PREPEND ${folder}/)
  add_custom_command(OUTPUT ${stem}.c VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -DLIST=${stem}.txt -DOUTPUT=${stem}.c
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${stem}.txt ${paths})
  target_sources(kiln PRIVATE ${stem}.c)
endfunction()

kiln_embed(starter_files ${PROJECT_SOURCE_DIR}/cmd/starter
           .gitignore Makefile README.md assets/* platform/* spare/* src/*)
kiln_embed(source_files ${PROJECT_SOURCE_DIR} formats/*.h lib/ports/* lib/runtime/* lib/view/*)
