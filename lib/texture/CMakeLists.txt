kiln_add_library(texture kiln_image kiln_syntax)

pkg_check_modules(TEXTURE_LZ4 REQUIRED IMPORTED_TARGET liblz4)
target_link_libraries(kiln_texture PRIVATE PkgConfig::TEXTURE_LZ4)
