# The command. Each file in src/cli/commands is one of its subcommands.
file(GLOB command_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/commands/*.c)
set(each_command "")
foreach(file ${command_files})
  get_filename_component(name ${file} NAME_WE)
  string(APPEND each_command " X(${name})")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/command_list.h
     CONTENT "#define CLI_EACH_COMMAND(X)${each_command}\n")

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/*.c)
add_executable(fewest_command ${command_sources})
fewest_strict(fewest_command)
set_target_properties(fewest_command PROPERTIES OUTPUT_NAME fewest)
target_include_directories(fewest_command PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(fewest_command PRIVATE fewest_formats)
