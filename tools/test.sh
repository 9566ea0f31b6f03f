# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# The jobs that run tests.

# run_c_tests FOLDER [GROUP]: a group is both a target and a label.
run_c_tests() {
    compile "$@"
    ctest --test-dir "$root/build/$1" ${2:+-L "$2"} --parallel "$jobs" --output-on-failure \
        --no-tests=error
}

# run_python_tests FOLDER [PYTEST-ARGUMENTS...]
run_python_tests() {
    folder=$root/build/$1
    shift
    (cd "$root" && FEWEST_BUILD=$folder "$venv/bin/python" -m pytest -q -n "$jobs" --dist worksteal "$@")
}

# The tests that need large tools. `test` runs all but these, and `test-more` runs these.
more_tests='tests/mpi tests/release tests/project/test_c_install.py tests/python/test_install.py
    tests/python/test_other_tools.py tests/web'

test_core() {
    need test python
    need_python test
    configure_python release -DFEWEST_TESTS=ON "$werror"
    run_c_tests release
    set --
    for path in $more_tests; do
        set -- "$@" --ignore "$path"
    done
    run_python_tests release "$@"
}

test_neon() {
    case $(uname -sm) in
    *aarch64 | *arm64) return ;; # the native tests have covered it
    Linux*) need neon ;;
    *) say "skipped the NEON kernels, whose emulator needs Linux" && return ;;
    esac
    configure_for aarch64 neon -DFEWEST_TESTS=ON "$werror"
    run_c_tests neon
}

test_more() {
    need test python more mpi browser
    need_python test
    need_python more
    need_python wheel
    need_python browser
    configure_all release -DFEWEST_TESTS=ON -DFEWEST_BENCH=ON "$werror"
    compile release
    build_site
    # shellcheck disable=SC2086 # a list of paths
    run_python_tests release $more_tests
    test_neon
    compile_for_windows
}

# Nothing runs what this builds, so it is not optimised.
compile_for_windows() {
    need windows
    configure_for windows windows -DFEWEST_TESTS=ON -DCMAKE_BUILD_TYPE=None "$werror"
    compile windows
}

test_under_wine() {
    need windows wine
    configure_for windows wine -DFEWEST_TESTS=ON "$werror"
    # WINEPATH is where the examples find the DLL.
    export WINEPREFIX="$root/build/wine/prefix" WINEPATH="$root/build/wine" WINEDEBUG=-all
    [ -d "$WINEPREFIX" ] || step "setting up Wine in $WINEPREFIX" wineboot --init
    run_c_tests wine
}

windows() {
    case ${1:-} in
    '') compile_for_windows ;;
    wine) test_under_wine ;;
    *) refuse ;;
    esac
}

sanitize() {
    need test
    need_python test
    configure_checked sanitize '' -DFEWEST_TESTS=ON -DFEWEST_SANITIZE=address,undefined
    run_c_tests sanitize
    run_python_tests sanitize tests/cli -m 'not unsanitized'
}

threads() {
    need test
    configure_checked threads '' -DFEWEST_TESTS=ON -DFEWEST_COMMAND=OFF -DFEWEST_SANITIZE=thread \
        -DFEWEST_PORTABLE=ON
    run_c_tests threads threads
}

fuzz() {
    need fuzz
    need_python test
    configure_checked fuzz '' -DFEWEST_FUZZ=ON -DFEWEST_TESTS=OFF -DCMAKE_C_COMPILER=clang \
        -DFEWEST_PORTABLE=ON
    compile fuzz fuzz_programs
    "$venv/bin/python" -B "$root/tests/fuzz/run.py" "$root/build/fuzz" ${1:+--seconds "$1"}
}

# Some lines do run over 2^32 times, which gcovr would take for a fault of gcov's.
coverage() {
    need test
    need_python coverage
    cd "$root"
    rm -rf build/coverage
    configure_checked coverage '--coverage -fprofile-update=prefer-atomic' -DFEWEST_TESTS=ON \
        -DFEWEST_COMMAND=OFF
    run_c_tests coverage
    "$venv/bin/gcovr" --filter src/ --gcov-suspicious-hits-threshold 0 --fail-under-line 95 \
        --print-summary build/coverage/CMakeFiles/fewest_*.dir
}
