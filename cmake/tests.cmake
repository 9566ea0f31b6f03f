# Each tests/AREA/test_NAME.c is a program, linked with the other C files of its folder. Each
# examples/NAME.c is a program too, which must print what examples/NAME.out holds.
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_LIBRARY)
  set(have_cmocka ON)
endif()
option(FEWEST_TESTS "Build the tests (default: if cmocka is installed)" ${have_cmocka})
if(NOT FEWEST_TESTS)
  return()
endif()
enable_testing()

function(fewest_test_area area)
  file(GLOB helpers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${area}/*.c)
  file(GLOB programs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${area}/test_*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[a-z0-9_]+\\.c$")
  if(helpers)
    add_library(test_${area}_helpers STATIC ${helpers})
    fewest_internal(test_${area}_helpers)
    target_link_libraries(test_${area}_helpers PUBLIC test_support ${ARGN})
    set(helpers test_${area}_helpers)
  endif()
  foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    string(REGEX REPLACE "^test_" "${area}_" name ${name})
    add_executable(test_${name} ${program})
    fewest_internal(test_${name})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    target_link_libraries(test_${name} PRIVATE ${helpers} test_support ${ARGN})
    add_test(NAME ${name} COMMAND test_${name})
  endforeach()
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/*.c)
add_library(test_support STATIC ${support_sources})
fewest_internal(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests/support)
target_link_libraries(test_support PUBLIC fewest_static ${fewest_system_libraries})

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
if(NOT TARGET fewest_formats)
  list(FILTER examples EXCLUDE REGEX "/formats\\.c$")
endif()
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
set(diff "diff $<$<BOOL:${WIN32}>:--strip-trailing-cr>")
set(run_and_compare "${emulator} \"$0\" > \"$0.out\" && ${diff} \"$1\" \"$0.out\"")
foreach(example ${examples})
  get_filename_component(name ${example} NAME_WE)
  add_executable(example_${name} ${example})
  target_compile_options(example_${name} PRIVATE -Wall -Wextra -Wpedantic
                         $<$<BOOL:${FEWEST_WERROR}>:-Werror>)
  set_target_properties(example_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY examples)
  target_link_libraries(example_${name} PRIVATE fewest::shared)
  add_test(NAME example_${name}
           COMMAND sh -c "${run_and_compare}" $<TARGET_FILE:example_${name}>
                   ${PROJECT_SOURCE_DIR}/examples/${name}.out
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples)
endforeach()
if(TARGET example_formats)
  target_link_libraries(example_formats PRIVATE fewest_formats_shared)
endif()

# Like the examples, the kernels' tests need no cmocka, so that a bare cross-compiler can build them.
fewest_test_area(kernels)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_library(CMOCKA_LIBRARY cmocka REQUIRED)
foreach(area base search lock ladder grid puzzle)
  fewest_test_area(${area} ${CMOCKA_LIBRARY})
endforeach()

# These make malloc and pthread_create fail through the linker's --wrap, which Apple's lacks. The
# target and the label `threads` are the part that is meant for ThreadSanitizer.
if(NOT APPLE)
  fewest_test_area(faults ${CMOCKA_LIBRARY})
  target_compile_definitions(test_faults_calls PRIVATE
                             PUBLIC_HEADERS="${PROJECT_SOURCE_DIR}/include/fewest/*.h")
  target_link_options(test_faults_calls PRIVATE LINKER:--wrap=malloc,--wrap=calloc)
  target_link_options(test_faults_threads PRIVATE
                      LINKER:--wrap=pthread_create,--wrap=fw_run_tasks,--wrap=fw_workers_for)
  target_link_options(test_faults_sweep_threads PRIVATE
                      LINKER:--wrap=fw_run_tasks,--wrap=fw_workers_for)
  target_link_libraries(test_faults_sweep_threads PRIVATE test_grid_helpers)
  target_include_directories(test_faults_sweep_threads PRIVATE ${PROJECT_SOURCE_DIR}/tests/grid)
  if(FEWEST_SANITIZE MATCHES thread)
    target_compile_definitions(test_faults_threads PRIVATE RACES_ONLY)
    target_compile_definitions(test_faults_sweep_threads PRIVATE RACES_ONLY)
  endif()
  set_tests_properties(faults_threads faults_sweep_threads faults_sharing PROPERTIES LABELS threads)
  # The two longest tests start first, so that no core is left waiting for them at the end.
  set_tests_properties(faults_threads faults_sweep_threads PROPERTIES COST 100)
  add_custom_target(threads DEPENDS test_faults_threads test_faults_sweep_threads test_faults_sharing)
endif()

if(FEWEST_COMMAND)
  fewest_test_area(formats ${CMOCKA_LIBRARY} fewest_formats)
  target_compile_definitions(test_formats_maps PRIVATE ${formats_definitions})
endif()
