pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET GLOBAL liblz4)
kiln_add_library(pack kiln_base kiln_inflate PkgConfig::LZ4)
