# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Builds the manual as web pages. The steps are in tools/manual, and the settings in docs/conf.py.

# manual FOLDER: replaces that folder. The command's reference comes from its own help, so this
# builds the command, unless FEWEST_BUILD names a folder that has it.
manual() {
    need manual
    need_python manual
    [ -n "${FEWEST_BUILD:-}" ] || build
    say "building the manual"
    work=$root/build/manual
    rm -rf "$work" "$1"
    quietly env PYTHONPATH="$root/tools:$root/python" "$venv/bin/python" -m manual "$work" \
        "${FEWEST_BUILD:-$root/build/release}/fewest"
    quietly "$venv/bin/python" -m sphinx --quiet --fail-on-warning --conf-dir "$root/docs" \
        --doctree-dir "$work/doctrees" --define "breathe_projects.fewest=$work/xml" \
        "$work/pages" "$1"
}
