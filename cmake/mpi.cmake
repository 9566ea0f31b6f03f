# fewest-mpi. Nothing else needs MPI.
find_package(MPI REQUIRED COMPONENTS C)
add_executable(fewest_mpi ${PROJECT_SOURCE_DIR}/mpi/main.c)
fewest_strict(fewest_mpi)
set_target_properties(fewest_mpi PROPERTIES OUTPUT_NAME fewest-mpi)
target_link_libraries(fewest_mpi PRIVATE fewest_cli MPI::MPI_C)
