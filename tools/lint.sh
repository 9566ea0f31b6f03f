# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# The formatters, the linters and the type checks.

c_files() {
    find include mpi python src web tools tests bench examples -name '*.[ch]' | sort
}

# tidy FOLDER PATTERN: clang-tidy on the files of that build whose names match.
tidy() {
    sed -n 's/^ *"file": "\(.*\)",*$/\1/p' "build/$1/compile_commands.json" | grep "$2" | sort -u |
        tr '\n' '\0' | xargs -0 -r -n 4 -P "$jobs" clang-tidy --quiet -p "build/$1" \
        --extra-arg=-fno-caret-diagnostics
}

lint() {
    need test lint
    need_python lint
    # These two have pins, which if installed later would replace packages that mypy reads.
    need_python test
    need_python more
    need_python bench
    need_python manual
    cd "$root"
    c_files | xargs clang-format --dry-run --Werror
    "$venv/bin/ruff" format --check --quiet
    "$venv/bin/ruff" check --quiet
    "$venv/bin/mypy"
    shellcheck -x dev tools/*.sh .ci/run docs/*.sh
    lint_workflows
    lint_web
    configure_all lint -DFEWEST_TESTS=ON -DFEWEST_BENCH=ON -DFEWEST_WERROR=ON -DCMAKE_BUILD_TYPE=Debug
    tidy lint .
    if [ "$(uname -sm)" = "Linux x86_64" ]; then
        need neon windows
        configure_for aarch64 lint-neon
        tidy lint-neon '_neon\.c$'
        configure_for windows lint-windows
        tidy lint-windows 'system/windows\.c$'
    fi
}

# deno_in_web ARGUMENTS...: runs Deno, whose settings are in web/deno.json.
deno_in_web() (
    need_python deno
    cd "$root/web"
    DENO_NO_UPDATE_CHECK=1 DENO_DIR=$root/build/deno "$venv/bin/deno" --quiet "$@"
)

lint_web() {
    deno_in_web fmt --check
    deno_in_web lint
    deno_in_web check site
    configure_wasm lint-wasm
    tidy lint-wasm 'web/wasm/\|system/wasi\.c$'
}

format() {
    need lint
    need_python lint
    cd "$root"
    c_files | xargs clang-format -i
    "$venv/bin/ruff" check --quiet --fix-only
    "$venv/bin/ruff" format --quiet
    deno_in_web fmt
}
