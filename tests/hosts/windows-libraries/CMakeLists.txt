# Builds for Windows the parts that Kiln links of each library in SOURCES, and installs them as MSYS2
# does. Their own builds would take several times as long, on programs and code that go unused.
cmake_minimum_required(VERSION 3.20)
project(WindowsLibraries C)
set(CMAKE_C_FLAGS "-O2 -DNDEBUG -D__USE_MINGW_ANSI_STDIO=1 -Wa,-muse-unaligned-vector-move -w")
set(made ${PROJECT_BINARY_DIR}/made)

function(describe package name)
  file(WRITE ${made}/${package}.pc "Name: ${package}\nDescription:\nVersion: 0\n"
       "Cflags: -I\${pcfiledir}/../../include\nLibs: -L\${pcfiledir}/.. -l${name}\n")
  install(FILES ${made}/${package}.pc DESTINATION lib/pkgconfig)
endfunction()

# FILES, HEADERS and LICENCE are patterns in the folder FROM.
function(library name)
  cmake_parse_arguments(arg "" "FROM;PACKAGE;AS" "FILES;HEADERS;LICENCE;DEFINES" ${ARGN})
  foreach(kind FILES HEADERS LICENCE)
    list(TRANSFORM arg_${kind} PREPEND ${SOURCES}/${arg_FROM}/)
    file(GLOB arg_${kind} ${arg_${kind}})
  endforeach()
  add_library(${name} STATIC ${arg_FILES})
  target_include_directories(${name} PRIVATE ${made}/${name} ${SOURCES}/${arg_FROM})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  install(TARGETS ${name} DESTINATION lib)
  install(FILES ${arg_HEADERS} DESTINATION include)
  install(FILES ${arg_LICENCE} DESTINATION share/licenses/${arg_AS})
  describe(${arg_PACKAGE} ${name})
endfunction()

library(cjson FROM cjson PACKAGE libcjson AS cjson LICENCE LICENSE
        FILES cJSON.c HEADERS cJSON.h DEFINES CJSON_HIDE_SYMBOLS)
library(deflate FROM libdeflate PACKAGE libdeflate AS libdeflate LICENCE COPYING
        FILES lib/*.c lib/x86/*.c HEADERS libdeflate.h)
library(gif FROM giflib PACKAGE libgif AS giflib LICENCE COPYING
        FILES dgif_lib.c gifalloc.c gif_err.c openbsd-reallocarray.c HEADERS gif_lib.h)
library(lz4 FROM lz4/lib PACKAGE liblz4 AS lz4 LICENCE LICENSE
        FILES lz4.c lz4hc.c HEADERS lz4.h lz4hc.h)
library(zstd FROM libzstd PACKAGE libzstd AS zstd LICENCE LICENSE
        FILES lib/common/*.c lib/decompress/*.c HEADERS lib/zstd.h lib/zstd_errors.h
        DEFINES ZSTD_DISABLE_ASM)

file(WRITE ${made}/expat/expat_config.h "")
library(expat FROM expat/expat PACKAGE expat AS expat LICENCE COPYING
        FILES lib/xmlparse.c lib/xmlrole.c lib/xmltok.c HEADERS lib/expat.h lib/expat_external.h
        DEFINES XML_STATIC XML_DTD XML_NS XML_GE=1 XML_CONTEXT_BYTES=1024 BYTEORDER=1234)

set(pcre2 ${SOURCES}/pcre2/src)
configure_file(${pcre2}/config.h.generic ${pcre2}/config.h COPYONLY)
configure_file(${pcre2}/pcre2.h.generic ${pcre2}/pcre2.h COPYONLY)
configure_file(${pcre2}/pcre2_chartables.c.dist ${pcre2}/pcre2_chartables.c COPYONLY)
file(GLOB parts RELATIVE ${SOURCES}/pcre2 ${pcre2}/pcre2_*.c)
list(FILTER parts EXCLUDE REGEX "dfa_|dftables|fuzz|jit_(match|misc|test)|printint|ucptables")
library(pcre2-8 FROM pcre2 PACKAGE libpcre2-8 AS pcre2 LICENCE LICEN[CS]E*
        FILES ${parts} HEADERS src/pcre2.h
        DEFINES HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_STATIC PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)

# Only the tests link Check, which must find out for itself what Windows lacks.
set(BUILD_TESTING OFF CACHE BOOL "")
add_subdirectory(${SOURCES}/check check EXCLUDE_FROM_ALL)
set_target_properties(check PROPERTIES EXCLUDE_FROM_ALL OFF)
install(FILES $<TARGET_FILE:check> DESTINATION lib)
install(FILES ${PROJECT_BINARY_DIR}/check/src/check.h ${PROJECT_BINARY_DIR}/check/check_stdint.h
        DESTINATION include)
describe(check "check -lwinpthread")

# What Debian has ready: two libraries that are only headers, zlib, and the compiler's own.
install(FILES /usr/include/stb/stb_image.h /usr/include/qoi.h DESTINATION include)
set(names stb qoi zlib crt gcc-libs)
set(packages libstb-dev libqoi-dev libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base)
foreach(name package IN ZIP_LISTS names packages)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION share/licenses/${name})
endforeach()
