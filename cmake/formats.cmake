# The readers and writers, and the libraries that they stand on.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TEXT_LIBRARIES REQUIRED IMPORTED_TARGET jansson libutf8proc zlib)
find_package(Iconv REQUIRED)

file(GLOB_RECURSE formats_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/formats/*.c)
add_library(fewest_formats STATIC ${formats_sources})
fewest_strict(fewest_formats)
target_link_libraries(fewest_formats PUBLIC fewest_static PkgConfig::TEXT_LIBRARIES Iconv::Iconv m)
