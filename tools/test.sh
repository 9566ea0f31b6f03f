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

test_neon() {
    case $(uname -sm) in
    *aarch64 | *arm64) return ;; # the native tests have covered it
    Linux*) need neon ;;
    *) echo "dev: skipped the NEON kernels, whose emulator needs Linux" >&2 && return ;;
    esac
    configure neon -DCMAKE_TOOLCHAIN_FILE="$root/cmake/aarch64.cmake" -DFEWEST_COMMAND=OFF \
        -DFEWEST_TESTS=ON -DFEWEST_WERROR="${CI:-OFF}"
    run_c_tests neon
}

test_all() {
    need test
    need_python test
    need_python wheel
    configure_all release -DFEWEST_TESTS=ON -DFEWEST_BENCH=ON -DFEWEST_WERROR="${CI:-OFF}"
    compile release
    # The emulator keeps only one core busy.
    test_neon >"$root/build/neon.log" 2>&1 &
    neon=$!
    status=0
    run_c_tests release || status=$?
    wait "$neon" || status=$?
    cat "$root/build/neon.log"
    [ "$status" -eq 0 ] || exit "$status"
    run_python_tests release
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
