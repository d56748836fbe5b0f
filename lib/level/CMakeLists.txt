kiln_add_library(level kiln_image kiln_syntax kiln_view)

pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
target_link_libraries(kiln_level PRIVATE PkgConfig::ZSTD)
