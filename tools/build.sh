# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Configures and compiles the folders of build/.

# configure FOLDER CMAKE-ARGUMENTS...
configure() {
    folder=$root/build/$1
    shift
    need build
    quietly cmake -S "$root" -B "$folder" -G Ninja "$@"
}

# The same with fewest-mpi, and with a package that can be imported from the build's folder python.
configure_all() {
    need mpi
    need python
    configure "$@" -DFEWEST_MPI=ON -DFEWEST_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python"
}

# compile FOLDER [TARGET...]
compile() {
    folder=$root/build/$1
    shift
    quietly cmake --build "$folder" --parallel "$jobs" --target "${@:-all}"
}

build() {
    if [ -e "$root/build/release/build.ninja" ]; then
        need build
    else
        echo "dev: building" >&2
        configure release
    fi
    compile release fewest_command fewest_shared fewest_formats_shared
}

# configure_checked FOLDER COMPILER-FLAGS CMAKE-ARGUMENTS...: for tools that instrument the code.
configure_checked() {
    name=$1 flags=$2
    shift 2
    configure "$name" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -g1 $flags" "$@"
}
