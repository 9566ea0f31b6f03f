# The Python package. One extension on the limited API serves Python 3.11 and all after it, except
# the free-threaded builds, which lack that API and each need an extension of their own.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
if(Python_SOABI MATCHES "^cpython-[0-9]+t")
  set(extension_suffix .${Python_SOABI}.so)
else()
  set(extension_suffix .abi3.so)
  set(limited_api Py_LIMITED_API=0x030B0000)
endif()

file(GLOB extension_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/extension/*.c)
add_library(fewest_python MODULE ${extension_sources})
fewest_strict(fewest_python)
target_compile_definitions(fewest_python PRIVATE ${limited_api} PY_SSIZE_T_CLEAN)
target_include_directories(fewest_python PRIVATE ${PROJECT_SOURCE_DIR}/python)
target_link_libraries(fewest_python PRIVATE fewest_formats Python::Module)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Another libfewest in the process must not stand in for this one.
  target_link_options(fewest_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
set(package_folder ${PROJECT_BINARY_DIR}/python/fewest)
set_target_properties(fewest_python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX ${extension_suffix}
                                               LIBRARY_OUTPUT_DIRECTORY ${package_folder})

if(SKBUILD)
  install(TARGETS fewest_python DESTINATION fewest COMPONENT python)
  install(TARGETS fewest_command DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
  return()
endif()

# With links to the source beside the extension, the build's python folder can be imported from.
set(package_source ${PROJECT_SOURCE_DIR}/python/fewest)
file(GLOB_RECURSE old_links ${package_folder}/*.py)
file(REMOVE ${old_links} ${package_folder}/py.typed)
file(GLOB_RECURSE package_files RELATIVE ${package_source} CONFIGURE_DEPENDS ${package_source}/*.py
     ${package_source}/*.pyi ${package_source}/py.typed)
foreach(name ${package_files})
  get_filename_component(folder ${package_folder}/${name} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${package_source}/${name} ${package_folder}/${name} SYMBOLIC)
endforeach()
