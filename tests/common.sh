# shellcheck shell=bash
# Sourced by the scripts that try the release binary with outside tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export QUERY='{"board": 8, "start": [0, 0], "target": [2, 2]}'
export BINARY=${BINARY:-$PWD/target/release/knight-distance}
scratch=$(mktemp -d)
trap '{ jobs -p | xargs -r kill -KILL || true; wait; } 2>/dev/null; rm -rf "$scratch"' EXIT

# Repeats a command until it succeeds, for up to 20 seconds.
eventually() {
    for _ in $(seq 200); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    "$@"
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# Starts the service on the given port with any further flags. Its process id is then $!.
serve() {
    "$BINARY" --listen "127.0.0.1:$1" "${@:2}" 2>>"$scratch/service.log" &
    eventually "$BINARY" healthcheck --listen "127.0.0.1:$1"
}

# Prints the code in one language from a page of the manual, which comes on standard input.
code_in() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/\`\`\`/d;p}"
}
