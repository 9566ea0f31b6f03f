# `cmake --install`, and a Debian package of the same files from `cpack`.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fewest)

install(DIRECTORY include/fewest TYPE INCLUDE PATTERN formats.h EXCLUDE)
install(TARGETS ${fewest_libraries} EXPORT fewest INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT fewest NAMESPACE fewest:: FILE fewest-targets.cmake DESTINATION ${package_folder})
# Every release keeps the calls of those before it.
write_basic_package_version_file(fewest-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/fewest-config.cmake ${PROJECT_BINARY_DIR}/fewest-config-version.cmake
        DESTINATION ${package_folder})

# The paths are relative to the file itself, so that it holds for any `--prefix`.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/fewest.pc.in fewest.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fewest.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
if(TARGET fewest_formats)
  install(FILES include/fewest/formats.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fewest)
  install(TARGETS fewest_formats_shared fewest_formats EXPORT fewest)
  list(JOIN formats_modules " " pc_requires)
  configure_file(cmake/fewest-formats.pc.in fewest-formats.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/fewest-formats.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

# Installs what the command prints when given the arguments.
function(fewest_install_printed name folder)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(OUTPUT ${file} COMMAND fewest_command ${ARGN} > ${file} DEPENDS fewest_command)
  target_sources(fewest_printed PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

if(FEWEST_COMMAND)
  install(TARGETS fewest_command)
endif()
if(TARGET fewest_mpi)
  install(TARGETS fewest_mpi)
endif()
if(FEWEST_COMMAND AND NOT CMAKE_CROSSCOMPILING)
  add_custom_target(fewest_printed ALL)
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  fewest_install_printed(fewest.1 ${CMAKE_INSTALL_MANDIR}/man1 --manual)
  fewest_install_printed(fewest ${share}/bash-completion/completions --completion bash)
  fewest_install_printed(_fewest ${share}/zsh/site-functions --completion zsh)
  fewest_install_printed(fewest.fish ${share}/fish/vendor_completions.d --completion fish)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fewest authors")
set(CPACK_PACKAGE_DESCRIPTION "A C library and a command for combination locks, word ladders,
distance fields, routes on grids, and puzzles.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "wamerican | wordlist")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
