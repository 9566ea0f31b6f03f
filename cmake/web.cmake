# fewest.wasm for the playground: libfewest, the reader of word lists, and the calls of web/wasm.
file(GLOB web_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/wasm/*.c
     ${PROJECT_SOURCE_DIR}/src/formats/list/*.c ${PROJECT_SOURCE_DIR}/src/formats/text/*.c)
list(FILTER web_sources EXCLUDE REGEX "/(json|fold)\\.c$") # web/wasm/formats.c replaces these
add_executable(fewest_web ${web_sources} src/formats/formats.c src/formats/notes.c)
fewest_strict(fewest_web)
target_include_directories(fewest_web PRIVATE ${PROJECT_SOURCE_DIR}/web
                                              ${PROJECT_SOURCE_DIR}/web/wasm)
# The objects and not their archive, since the system's ar cannot index WebAssembly.
target_sources(fewest_web PRIVATE ${library_objects})
# With the stack first in memory, an overflow traps and does not overwrite data.
target_link_options(fewest_web PRIVATE -mexec-model=reactor
                    LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
set_target_properties(fewest_web PROPERTIES OUTPUT_NAME fewest SUFFIX .wasm)
