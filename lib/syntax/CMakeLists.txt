kiln_add_library(syntax kiln_base)

pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET GLOBAL expat)
target_link_libraries(kiln_syntax PRIVATE PkgConfig::CJSON PkgConfig::EXPAT)
