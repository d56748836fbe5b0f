# How all that links kiln_base is built for Windows, with MinGW-w64.
file(GLOB os_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set_source_files_properties(${os_sources} PROPERTIES COMPILE_DEFINITIONS _WIN32_WINNT=0x0A00)

# MinGW's own printf() and strtod() round as those of other systems do, and msvcrt.dll's do not.
target_compile_definitions(kiln_base PUBLIC __USE_MINGW_ANSI_STDIO=1)

# Every library is linked in, and the headers of these three must be told so.
target_compile_definitions(kiln_base PUBLIC CJSON_HIDE_SYMBOLS PCRE2_STATIC XML_STATIC)
target_link_options(kiln_base PUBLIC -static $<$<CONFIG:Release>:-s>)

# MinGW's isfinite() and isnan() trip this warning on any double.
target_compile_options(kiln_base PUBLIC -Wno-float-conversion)

# The program starts at wmain(), with the stack that it would have on Linux. Its main() is asked for
# first, or one that is in a library would lose to MinGW's.
target_link_options(kiln_base PUBLIC -municode LINKER:--undefined=main LINKER:--stack,8388608)

# gcc spills AVX2 registers as if Windows kept the stack aligned to 32 bytes, which it does not.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
  target_compile_options(kiln_base PUBLIC -Wa,-muse-unaligned-vector-move)
endif()
