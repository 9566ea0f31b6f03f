# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Installs what a job needs.

# lock apt|pip: keeps other jobs from that installer until the calling subshell ends. Only CI, which
# runs jobs side by side, names a folder for the locks.
lock() {
    [ -n "${FEWEST_LOCKS:-}" ] || return 0
    exec 9>"$FEWEST_LOCKS/$1.lock"
    flock 9
}

# packages_of GROUP...: the names in each requirements/apt-GROUP.txt, one to a line.
packages_of() {
    for group; do
        sed 's/ *#.*//; /^$/d' "$root/requirements/apt-$group.txt"
    done
}

# not_installed PACKAGE...
not_installed() {
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    printf 'installed %s\n' "$@" | grep -vxF "${present:-nothing}" | cut -d ' ' -f 2 | sort -u | xargs
}

# need GROUP...: installs the Debian packages of those groups that are missing.
# shellcheck disable=SC2016,SC2086 # a script for sh, and lists of names
need() (
    # The first word list to be installed stays the system dictionary, and that should be English.
    case " $* " in *" test "* | *" bench "*) need build ;; esac
    if ! command -v apt-get >/dev/null; then
        for group; do
            [ -e "$root/build/told-$group" ] || echo "dev: no apt here; install your system's" \
                "equivalents of: $(packages_of "$group" | xargs)" >&2
            mkdir -p "$root/build" && : >"$root/build/told-$group"
        done
        return
    fi
    wanted=$(packages_of "$@")
    [ -n "$(not_installed $wanted)" ] || return 0
    lock apt
    missing=$(not_installed $wanted) # the job that had the lock may have installed some
    [ -n "$missing" ] || return 0
    as_root='env'
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    say "updating the lists of packages"
    "$as_root" apt-get update -qq >&2 </dev/null || say "using the old lists"
    # apt closes its status descriptor for the packages' scripts, so that cannot be their output.
    # sudo closes all from 3 up, so a shell inside it opens one.
    step "installing $missing" "$as_root" sh -c 'DEBIAN_FRONTEND=noninteractive "$@" 3>&1' sh \
        apt-get install -y -qq --no-install-recommends -o APT::Status-Fd=3 -o Dpkg::Use-Pty=0 $missing
)

# need_python GROUP: installs requirements/python-GROUP.txt in the project's virtual environment.
need_python() (
    list=$root/requirements/python-$1.txt
    cmp -s "$list" "$venv/installed-$1" && return
    need python
    lock pip
    cmp -s "$list" "$venv/installed-$1" && return
    [ -x "$venv/bin/pip" ] || step "making a virtual environment in $venv" python3 -m venv "$venv"
    step "installing the Python packages of requirements/python-$1.txt" \
        "$venv/bin/pip" install --no-compile -r "$list"
    cp "$list" "$venv/installed-$1"
)

# setup apt|python GROUP...: installs ahead of the jobs that would.
setup() {
    installer=${1:-}
    [ $# -ge 2 ] || refuse
    shift
    case $installer in
    apt) need "$@" ;;
    python) for group; do need_python "$group"; done ;;
    *) refuse ;;
    esac
}
