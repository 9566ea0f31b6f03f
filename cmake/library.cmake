# libfewest, static and shared: every folder of src/ below the file formats.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
list(FILTER library_sources EXCLUDE REGEX
     "/src/(formats|cli|base/system)/([a-z_]+/)*[a-z0-9_]+\\.c$")
list(APPEND library_sources ${PROJECT_SOURCE_DIR}/src/base/system/${fewest_system}.c)
file(GLOB kernel_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/kernels/*.c)
list(FILTER kernel_sources EXCLUDE REGEX "/table\\.c$")
list(REMOVE_ITEM library_sources ${kernel_sources})

# Without the alignment a hot loop's place in a cache line, and so its speed, would depend on the
# order of the files.
function(fewest_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  fewest_strict(${target})
  target_compile_options(${target} PRIVATE -falign-functions=64)
  set(library_objects ${library_objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

fewest_add_objects(fewest_objects ${library_sources})

# The kernels are compiled once for each instruction set, and nothing else uses its flags.
foreach(set portable ${fewest_instruction_sets})
  string(TOUPPER ${set} upper)
  fewest_add_objects(fewest_kernels_${set} ${kernel_sources})
  target_compile_options(fewest_kernels_${set} PRIVATE ${fewest_${set}_flags})
  target_compile_definitions(fewest_kernels_${set} PRIVATE FW_SET=${set} FW_SET_${upper})
  target_compile_definitions(fewest_objects PRIVATE FW_HAVE_${upper})
endforeach()

# The fuzzers are for the parsers, and instrumenting inlined code would take minutes.
if(FEWEST_FUZZ)
  target_compile_options(fewest_objects PRIVATE -O0)
  target_compile_options(fewest_kernels_portable PRIVATE -O0)
endif()

set(fewest_kinds static shared)
if(fewest_system STREQUAL wasi)
  set(fewest_kinds static)
endif()
list(TRANSFORM fewest_kinds PREPEND fewest_ OUTPUT_VARIABLE fewest_libraries)
foreach(kind ${fewest_kinds})
  string(TOUPPER ${kind} keyword)
  add_library(fewest_${kind} ${keyword} ${library_objects})
  add_library(fewest::${kind} ALIAS fewest_${kind})
  set_target_properties(fewest_${kind} PROPERTIES OUTPUT_NAME fewest EXPORT_NAME ${kind})
  target_include_directories(fewest_${kind} INTERFACE
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(fewest_${kind} PRIVATE ${fewest_system_libraries})
endforeach()
if(TARGET fewest_shared)
  set_target_properties(fewest_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()

# The DLL's exports are listed in a file. With dllexport in the source, the static library would
# need objects of its own, or every program that linked it would export its functions.
if(WIN32)
  file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/fewest/*.h)
  list(FILTER public_headers EXCLUDE REGEX "/formats\\.h$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
  set(exports EXPORTS)
  foreach(header ${public_headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nFW_API[^(]*" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
    list(APPEND exports ${declarations})
  endforeach()
  list(JOIN exports "\n" exports)
  file(CONFIGURE OUTPUT generated/fewest.def CONTENT "${exports}\n")
  target_sources(fewest_shared PRIVATE ${PROJECT_BINARY_DIR}/generated/fewest.def)
  target_compile_definitions(fewest_shared INTERFACE FW_DLL)
  target_link_options(fewest_shared PRIVATE -static-libgcc) # so that it needs no DLL of GCC's
endif()

# Under add_subdirectory, the usual name follows the parent's choice of linking.
if(BUILD_SHARED_LIBS)
  add_library(fewest::fewest ALIAS fewest_shared)
else()
  add_library(fewest::fewest ALIAS fewest_static)
endif()
