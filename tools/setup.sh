# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Installs what a job needs.

# Runs a command, and shows its output (on standard error) only if it fails.
quietly() {
    if ! output=$("$@" 2>&1 </dev/null); then
        printf '%s\ndev: failed: %s\n' "$output" "$*" >&2
        exit 2
    fi
}

# lock apt|pip: keeps other jobs from that installer until the calling subshell ends. Only CI, which
# runs jobs side by side, names a folder for the locks.
lock() {
    [ -n "${FEWEST_LOCKS:-}" ] || return 0
    exec 9>"$FEWEST_LOCKS/$1.lock"
    flock 9
}

# Installs the Debian packages of requirements/apt-GROUP.txt that are missing.
need() (
    # The first word list to be installed stays the system dictionary, and that should be English.
    case $1 in test | bench) need build ;; esac
    wanted=$(sed 's/#.*//' "$root/requirements/apt-$1.txt" | xargs)
    if ! command -v apt-get >/dev/null; then
        [ -e "$root/build/told-$1" ] ||
            echo "dev: no apt here; install your system's equivalents of: $wanted" >&2
        mkdir -p "$root/build" && : >"$root/build/told-$1"
        return
    fi
    lock apt
    # shellcheck disable=SC2086 # a list of names
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' $wanted 2>/dev/null || true)
    set --
    for package in $wanted; do
        echo "$present" | grep -qxF "installed $package" || set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0
    echo "dev: installing $*" >&2
    as_root='env'
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    "$as_root" apt-get update -qq >&2 </dev/null || echo "dev: using the old package lists" >&2
    quietly "$as_root" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "$@"
)

# Installs requirements/python-GROUP.txt in the project's virtual environment.
need_python() (
    lock pip
    list=$root/requirements/python-$1.txt
    cmp -s "$list" "$venv/installed-$1" && return
    echo "dev: installing the Python packages of requirements/python-$1.txt" >&2
    need python
    [ -x "$venv/bin/pip" ] || quietly python3 -m venv "$venv"
    quietly "$venv/bin/pip" install --no-compile -r "$list"
    cp "$list" "$venv/installed-$1"
)
