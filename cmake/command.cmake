# The command. Each file in src/cli/commands is one of its subcommands.
file(GLOB command_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/commands/*.c)
set(each_command "")
foreach(file ${command_files})
  get_filename_component(name ${file} NAME_WE)
  string(APPEND each_command " X(${name})")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/command_list.h
     CONTENT "#define CLI_EACH_COMMAND(X)${each_command}\n")

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(fewest_cli STATIC ${cli_sources})
fewest_strict(fewest_cli)
target_link_libraries(fewest_cli PUBLIC fewest_formats)

add_executable(fewest_command ${PROJECT_SOURCE_DIR}/src/cli/main.c)
fewest_strict(fewest_command)
set_target_properties(fewest_command PROPERTIES OUTPUT_NAME fewest)
target_include_directories(fewest_command PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(fewest_command PRIVATE fewest_cli)
