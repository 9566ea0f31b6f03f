# Gives fewest::shared, fewest::static, and fewest::fewest, which is the shared library. If the
# formats were built, also fewest::formats, which is shared, and fewest::formats_static.
include(CMakeFindDependencyMacro)
if(NOT WIN32)
  find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/fewest-targets.cmake)
if(NOT TARGET fewest::fewest)
  add_library(fewest::fewest INTERFACE IMPORTED)
  set_target_properties(fewest::fewest PROPERTIES INTERFACE_LINK_LIBRARIES fewest::shared)
endif()
