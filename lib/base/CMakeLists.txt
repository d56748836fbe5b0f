kiln_add_library(base kiln_runtime ZLIB::ZLIB Threads::Threads m)
target_include_directories(kiln_base PUBLIC ${PROJECT_SOURCE_DIR}/lib)
# Strict C11 hides POSIX, which only these files may use.
set_source_files_properties(os_files.c os_process.c os_threads.c
  PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
target_link_libraries(kiln_base PRIVATE PkgConfig::CJSON)

pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET GLOBAL expat)
target_link_libraries(kiln_base PRIVATE PkgConfig::EXPAT)
