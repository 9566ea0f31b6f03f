# libfewest-formats, static and shared: the readers and writers, and the libraries they stand on.
find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
set(formats_modules jansson libutf8proc zlib)

set(formats_folder ${PROJECT_SOURCE_DIR}/src/formats)
file(GLOB_RECURSE formats_sources CONFIGURE_DEPENDS ${formats_folder}/*.c)
list(FILTER formats_sources EXCLUDE REGEX "/raster/[a-z]+/(bmp|jpeg|nifti|png|tiff|yaml)_[a-z_]+\\.c$")

# Only the files raster/*/NAME_*.c use an optional library, and they are left out without it.
macro(fewest_add_format name)
  string(TOUPPER ${name} upper)
  file(GLOB sources CONFIGURE_DEPENDS ${formats_folder}/raster/*/${name}_*.c)
  list(APPEND formats_sources ${sources})
  list(APPEND formats_definitions FW_HAVE_${upper})
endmacro()

# The further arguments are modules of pkg-config, each with its least version.
macro(fewest_optional_library name)
  string(TOUPPER ${name} upper)
  option(FEWEST_${upper} "Use ${ARGV1} if it is installed" ON)
  if(FEWEST_${upper})
    pkg_check_modules(${upper}_MODULE ${ARGN})
  endif()
  if(FEWEST_${upper} AND ${upper}_MODULE_FOUND)
    fewest_add_format(${name})
    string(REGEX REPLACE ">=[0-9.]+" "" modules "${ARGN}")
    list(APPEND formats_modules ${modules})
  endif()
endmacro()

fewest_optional_library(png libpng>=1.6)
fewest_optional_library(tiff libtiff-4>=4.5 expat>=2.4)
fewest_optional_library(jpeg libjpeg>=1.5)
fewest_optional_library(bmp stb>=0)
fewest_optional_library(yaml yaml-0.1>=0.1)

# nifti_clib has no file for pkg-config, and Debian's for CMake names programs that may be missing.
option(FEWEST_NIFTI "Use libnifti2 if it is installed" ON)
if(FEWEST_NIFTI)
  find_path(NIFTI_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti)
  find_library(NIFTI_LIBRARY nifti2)
  find_library(NIFTI_ZNZ_LIBRARY znz)
endif()
if(FEWEST_NIFTI AND NIFTI_INCLUDE_DIR AND NIFTI_LIBRARY AND NIFTI_ZNZ_LIBRARY)
  fewest_add_format(nifti)
  set(nifti_headers ${NIFTI_INCLUDE_DIR})
  set(nifti_libraries ${NIFTI_LIBRARY} ${NIFTI_ZNZ_LIBRARY})
  set(pc_private "-lnifti2 -lznz")
endif()

pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET ${formats_modules})
set(formats_libraries ${nifti_libraries} ${FORMATS_LINK_LIBRARIES} m)
if(NOT Iconv_IS_BUILT_IN)
  list(APPEND formats_libraries ${Iconv_LIBRARIES})
  string(APPEND pc_private " -liconv")
endif()

add_library(fewest_formats_objects OBJECT ${formats_sources})
fewest_strict(fewest_formats_objects)
target_compile_definitions(fewest_formats_objects PRIVATE ${formats_definitions})
target_include_directories(fewest_formats_objects SYSTEM PRIVATE ${nifti_headers})
target_link_libraries(fewest_formats_objects PRIVATE PkgConfig::FORMATS Iconv::Iconv)

add_library(fewest_formats STATIC $<TARGET_OBJECTS:fewest_formats_objects>)
target_link_libraries(fewest_formats PUBLIC fewest_static $<BUILD_INTERFACE:PkgConfig::FORMATS>
                      PRIVATE ${formats_libraries})

# libfewest.so hides its pools and array checks, so the shared library takes its own hidden copies
# from the static one. They share the context's layout, which is why the two versions must agree.
add_library(fewest_formats_shared SHARED $<TARGET_OBJECTS:fewest_formats_objects>)
target_link_libraries(fewest_formats_shared PUBLIC fewest_shared
                      PRIVATE fewest_static ${formats_libraries})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(fewest_formats_shared PRIVATE LINKER:--exclude-libs,ALL)
endif()
set_target_properties(fewest_formats PROPERTIES OUTPUT_NAME fewest-formats EXPORT_NAME formats_static)
set_target_properties(fewest_formats_shared PROPERTIES OUTPUT_NAME fewest-formats EXPORT_NAME formats
                                                       VERSION ${PROJECT_VERSION} SOVERSION 0)
add_library(fewest::formats_static ALIAS fewest_formats)
if(BUILD_SHARED_LIBS)
  add_library(fewest::formats ALIAS fewest_formats_shared)
else()
  add_library(fewest::formats ALIAS fewest_formats)
endif()

if(FEWEST_TESTS)
  add_executable(copy_grid ${PROJECT_SOURCE_DIR}/tests/formats/tools/copy_grid.c)
  fewest_internal(copy_grid)
  set_target_properties(copy_grid PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  target_link_libraries(copy_grid PRIVATE fewest_formats)
endif()
