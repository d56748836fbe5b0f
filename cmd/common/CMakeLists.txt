kiln_add_library(common kiln_base)
target_include_directories(kiln_common PUBLIC ${PROJECT_SOURCE_DIR}/cmd)
target_compile_definitions(kiln_common PUBLIC KILN_RELEASE="${PROJECT_VERSION}")
