#!/usr/bin/env bash
# Runs the shell and Python recipes of the README and the API's page. `cargo test` runs its other examples.
source "$(dirname "$0")/common.sh"

port=$(free_port)
serve "$port"

recipes() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/\`\`\`/d;s|localhost:8080|127.0.0.1:$port|;p}" "${2:-docs/api.md}"
}
recipes sh >"$scratch/recipes.sh"
recipes python >"$scratch/recipes.py"
recipes sh README.md | sed -n '/^printf/,/curl/p' >"$scratch/marks.sh"
cd "$scratch"

[[ $(bash -e marks.sh 2>/dev/null) == '{"distance":3}' ]]
printf '0,0,0\r\n0,0,1\r\n0,0,0\r\n' >maze.csv
[[ $(PATH=$(dirname "$BINARY"):$PATH bash -e recipes.sh 2>/dev/null) == '{"distance":4}{"distance":4}' ]]
grep --quiet '^assert' recipes.py
python3 recipes.py
