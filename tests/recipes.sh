#!/usr/bin/env bash
# Runs the manual's shell and Python recipes. `cargo test` runs its other examples.
source "$(dirname "$0")/common.sh"

port=$(free_port)
# With one worker and no queue, one long request makes it shed all other heavy ones.
serve "$port" --workers 1 --max-queue 0

code() {
    code_in "$1" | sed "s|localhost:8080|127.0.0.1:$port|"
}
code sh <docs/recipes.md >"$scratch/recipes.sh"
code sh <README.md | sed -n '/^printf/,/curl/p' >"$scratch/maze.sh"
sed '/^## TypeScript/q' docs/clients.md | cat - docs/recipes.md | code python >"$scratch/manual.py"
PYTHONPATH=$scratch python3 tests/recipes.py "$port"

cd "$scratch"
[[ $(bash -e maze.sh 2>/dev/null) == '{"distance":5}' ]]
printf '0,0,0\r\n0,0,1\r\n0,0,0\r\n' >maze.csv
[[ $(bash -e recipes.sh 2>/dev/null) == '{"distance":4}' ]]
