# On Windows the libraries are linked into the tools, so their licences go with them. Each is taken
# from share/licenses/NAME beside the libraries, where MSYS2 keeps it.
foreach(name cjson crt expat gcc-libs giflib libdeflate lz4 pcre2 qoi stb zlib zstd)
  find_file(KILN_LICENCE_${name} ${name} PATHS ${CMAKE_SYSTEM_PREFIX_PATH} ${CMAKE_PREFIX_PATH}
            ${STB_INCLUDE_DIR}/.. ${STB_INCLUDE_DIR}/../.. PATH_SUFFIXES share/licenses NO_DEFAULT_PATH)
  if(KILN_LICENCE_${name})
    install(DIRECTORY ${KILN_LICENCE_${name}}/ DESTINATION ${docs}/licences/${name})
  elseif(name STREQUAL stb) # which ends with its licence
    install(FILES ${STB_INCLUDE_DIR}/stb_image.h DESTINATION ${docs}/licences/stb)
  elseif(NOT (name STREQUAL gcc-libs AND CMAKE_C_COMPILER_ID STREQUAL Clang))
    install(CODE "message(WARNING \"The licence of ${name} is missing. Before you hand these tools \
on, give its folder as -DKILN_LICENCE_${name}=FOLDER.\")")
  endif()
endforeach()
