kiln_add_library(image kiln_base)

find_package(GIF 5.1 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(QOI_INCLUDE_DIR qoi.h PATH_SUFFIXES qoi REQUIRED)
target_include_directories(kiln_image SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${QOI_INCLUDE_DIR})
target_link_libraries(kiln_image PRIVATE GIF::GIF PkgConfig::DEFLATE)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # On a damaged JPEG, stb_image's arithmetic overflows; only its pixels depend on the result.
  set_source_files_properties(readers/stb.c PROPERTIES
    COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift;-Wno-unused-function")
endif()
