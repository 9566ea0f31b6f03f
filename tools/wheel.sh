# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Makes the release wheel, and checks the workflows that make releases.

wheel() {
    need build
    need_python wheel
    cd "$root"
    rm -rf build/wheel
    step "building the sdist, and the wheel from it" "$venv/bin/python" -m build --outdir build/wheel
    step "adding the libraries and their licences" env PATH="$venv/bin:$PATH" \
        python tools/wheel/repair.py build/wheel/*.whl dist
    cp build/wheel/*.tar.gz dist
    ls dist/*
}

# Debian has no actionlint. It comes from conda-forge if micromamba is there, or else from PyPI.
lint_workflows() (
    cd "$root"
    PATH=$PATH:$root/build/actionlint/bin:$venv/bin
    if command -v actionlint >/dev/null; then
        :
    elif command -v micromamba >/dev/null; then
        step "installing actionlint" micromamba create --yes --prefix "$root/build/actionlint" \
            --override-channels --channel conda-forge actionlint=1.7.12
    else
        need_python workflows
    fi
    actionlint .github/workflows/*.yml
)
