# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Makes the release wheel.

wheel() {
    need build
    need_python wheel
    cd "$root"
    rm -rf build/wheel
    quietly "$venv/bin/python" -m build --outdir build/wheel
    quietly env PATH="$venv/bin:$PATH" auditwheel repair --wheel-dir dist build/wheel/*.whl
    cp build/wheel/*.tar.gz dist
    ls dist/*
}
