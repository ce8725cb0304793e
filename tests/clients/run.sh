#!/usr/bin/env bash
# Tries openapi.yaml with tools that read it: two client generators, and schemathesis.
source "$(dirname "$0")/../common.sh"

port=$(free_port)
serve "$port"
url=http://127.0.0.1:$port

# Prints the example in one language from the clients page, aimed at this service.
example() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/\`\`\`/d;s|http://localhost:8080|$url|;p}" docs/clients.md
}
example ts >"$scratch/example.ts"
example python >"$scratch/example.py"
cp openapi.yaml tests/package.json tests/clients/calls.* "$scratch"
ln -s "$PWD/tests/node_modules" "$scratch"
cd "$scratch"

npx openapi-typescript openapi.yaml --output knight-distance.d.ts
npx tsc --strict --skipLibCheck --module nodenext --target es2022 calls.ts example.ts
node calls.js "$url"
[[ $(NO_COLOR=1 node example.js) == 4 ]]

openapi-python-client generate --path openapi.yaml --meta none --output-path knight_distance_client \
    --fail-on-warning
python3 calls.py "$url"
[[ $(python3 example.py) == 4 ]]

# A request that fits the schema may still be off the board, so acceptance isn't checked. And a bad
# query in a batch is reported inside a 200.
schemathesis run openapi.yaml --url "$url" --seed 1 --max-examples 300 --generation-database none \
    --checks all --exclude-checks positive_data_acceptance,negative_data_rejection
