pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET GLOBAL liblz4)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
kiln_add_library(base kiln_runtime ZLIB::ZLIB PkgConfig::DEFLATE PkgConfig::LZ4 Threads::Threads m)
target_include_directories(kiln_base PUBLIC ${PROJECT_SOURCE_DIR}/lib)
# Strict C11 hides POSIX, which only these files may use.
file(GLOB os_sources CONFIGURE_DEPENDS os/*.c)
set_source_files_properties(${os_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
