# shellcheck shell=sh disable=SC2154,SC2164 # dev sets root, venv and jobs, and stops at any failure
# Builds and serves the site: the playground of web/, with the manual under it.

site=$root/build/web
dictionaries=/usr/share/dict

# Words that the page keeps from a classroom, with their plurals.
rude_words() {
    tr a-mn-z n-za-m <"$root/web/rude-words.rot13" | sed 'p; s/$/s/' |
        grep -xFf - "$dictionaries/american-english"
}

# Words that a puzzle may start and end with: short and common.
puzzle_ends() {
    LC_ALL=C grep -xE '[a-z]{4,5}' "$dictionaries/american-english-small"
}

# configure_wasm FOLDER
configure_wasm() {
    need build
    need web # after the main word list, which stays the system dictionary
    configure_for wasi "$1" -DCMAKE_BUILD_TYPE=MinSizeRel -DFEWEST_TESTS=OFF "$werror"
}

build_site() {
    configure_wasm wasm
    compile wasm fewest_web
    rm -rf "$site"
    cp -R "$root/web/site" "$site"
    cp "$root/build/wasm/fewest.wasm" "$site"
    cp "$dictionaries/american-english" "$site/words.txt"
    cp /usr/share/doc/wamerican/copyright "$site/words-notice.txt"
    cp /usr/share/doc/wasi-libc/copyright "$site/wasi-libc-notice.txt"
    cp "$root/LICENSE" "$site/licence.txt"
    rude_words >"$site/rude.txt"
    puzzle_ends >"$site/ends.txt"
    manual "$site/manual"
}

# web [serve [PORT]]
web() {
    case $#:${1:-} in
    0:)
        build_site
        echo "$site"
        ;;
    [12]:serve)
        build_site
        exec "$venv/bin/python" -u -m http.server --bind 127.0.0.1 --directory "$site" "${2:-8000}"
        ;;
    *) refuse ;;
    esac
}
