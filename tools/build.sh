# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Configures and compiles the folders of build/.

# configure FOLDER CMAKE-ARGUMENTS...
configure() {
    folder=build/$1
    shift
    need build
    set -- cmake -S "$root" -B "$root/$folder" -G Ninja "$@"
    if [ -e "$root/$folder/build.ninja" ]; then
        quietly "$@"
    else
        step "configuring $folder" "$@"
    fi
}

# The same with a package that can be imported from the build's folder python.
configure_python() {
    need python
    configure "$@" -DFEWEST_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python"
}

# The same with fewest-mpi too.
configure_all() {
    need mpi
    configure_python "$@" -DFEWEST_MPI=ON
}

# configure_for TOOLCHAIN FOLDER CMAKE-ARGUMENTS...: the library alone, by cmake/TOOLCHAIN.cmake.
configure_for() {
    toolchain=$root/cmake/$1.cmake
    shift
    configure "$@" -DCMAKE_TOOLCHAIN_FILE="$toolchain" -DFEWEST_COMMAND=OFF
}

# compile FOLDER [TARGET...]
compile() {
    folder=build/$1
    shift
    step_if_needed "compiling $folder" \
        env NINJA_STATUS='[%f/%t] ' cmake --build "$root/$folder" --parallel "$jobs" --target "${@:-all}"
}

build() {
    if [ -e "$root/build/release/build.ninja" ]; then
        need build
    else
        configure release "$werror"
    fi
    compile release fewest_command fewest_shared fewest_formats_shared
}

# configure_checked FOLDER COMPILER-FLAGS CMAKE-ARGUMENTS...: for tools that instrument the code.
configure_checked() {
    name=$1 flags=$2
    shift 2
    configure "$name" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -g1 $flags" "$@"
}
