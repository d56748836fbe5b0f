kiln_add_library(level kiln_image kiln_syntax kiln_view)

pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET GLOBAL libpcre2-8)
target_link_libraries(kiln_level PRIVATE PkgConfig::ZSTD PkgConfig::PCRE2)
