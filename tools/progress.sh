# shellcheck shell=sh
# Runs the slow steps of a job, and tells on standard error how far they are.

say() {
    echo "dev: $*" >&2
}

# Sets `phase`, `percent` and `detail` from a line of ninja, apt, pip or CMake. Fails on other lines.
read_progress() {
    percent='' detail=''
    case $1 in
    *'Re-checking globbed directories'* | *'Re-running CMake'*) return 1 ;;
    \[[0-9]*/[0-9]*\]\ *)
        fraction=${1%%\]*} detail=${1##*[ /]}
        phase=built percent=$((100 * ${fraction#?})) detail=${detail%.o}
        ;;
    dlstatus:* | pmstatus:*)
        case $1 in dl*) phase=downloaded ;; *) phase=installed ;; esac
        percent=${1#*:*:}
        detail=${percent#*:} percent=${percent%%[!0-9]*}
        ;;
    'Collecting '*)
        detail=${1#* }
        phase=downloading detail=${detail%%[!A-Za-z0-9._-]*}
        ;;
    'Installing collected packages'*) phase=unpacking ;;
    '-- '*) phase='' detail=${1#-- } ;;
    *) return 1 ;;
    esac
}

# show_progress TITLE: reads a command's output, and says a title that is not empty at the first
# sign of work. A terminal gets one line that is redrawn, and a log gets a line for each quarter.
show_progress() {
    title=$1 shown='' draw=false
    [ ! -t 2 ] || [ "${TERM:-dumb}" = dumb ] || draw=true
    while IFS= read -r line; do
        read_progress "$line" || continue
        [ -z "$title" ] || [ -n "$percent" ] || continue
        [ -z "$title" ] || say "$title"
        title=''
        if $draw; then
            # Wrapping is off while the line is written, so that it fits any width.
            printf '\r\033[K\033[?7l     %s%s\033[?7h' \
                "${percent:+$percent% }${phase:+$phase  }" "$detail" >&2
            shown=$line
        elif [ -n "$phase" ] && [ "$shown" != "$phase $((${percent:-0} / 25))" ]; then
            shown="$phase $((${percent:-0} / 25))"
            [ "${percent:-25}" -lt 25 ] || echo "     ${percent:+$percent% }$phase" >&2
        fi
    done
    if $draw && [ -n "$shown" ]; then
        printf '\r\033[K' >&2
    fi
}

# Runs a command, and shows its output (on standard error) only if it fails.
quietly() {
    output=$("$@" 2>&1 </dev/null) || fail "$output" "$@"
}

# step_if_needed TITLE COMMAND...: the same, with the title and the progress if it does any work.
step_if_needed() (
    title=$1
    shift
    scratch=$(mktemp -d)
    trap 'rm -r "$scratch"' EXIT
    trap 'exit 130' INT
    # A pipeline gives only its last command's status, so the first leaves a file if it succeeds.
    { "$@" 2>&1 </dev/null && : >"$scratch/succeeded"; } | tee "$scratch/log" | show_progress "$title"
    [ -e "$scratch/succeeded" ] || fail "$(sed '/^dlstatus:/d; /^pmstatus:/d' "$scratch/log")" "$@"
)

# step TITLE COMMAND...: the same, for a command that always has work to do.
step() {
    say "$1"
    shift
    step_if_needed '' "$@"
}

# fail OUTPUT COMMAND...
fail() {
    printf '%s\n' "$1" >&2
    shift
    say "failed: $*"
    exit 2
}
