#!/usr/bin/env bash
# Tries openapi.yaml with tools that read it: a validator, client generators for four languages, and
# schemathesis.
source "$(dirname "$0")/../common.sh"

port=$(free_port)
serve "$port"
url=http://127.0.0.1:$port

python3 tests/spec.py "$url"

# The examples ask a stand-in for a later release, whose answer has a field that they don't know.
later_port=$(free_port)
python3 tests/clients/later_release.py "$later_port" "$url" &
eventually curl --fail "127.0.0.1:$later_port/v1/knight/distance" -d "$QUERY"

# Prints a generated client's example in one language from the clients page.
example() {
    sed '1,/^## TypeScript/d' docs/clients.md | code_in "$1" | sed "s|localhost:8080|127.0.0.1:$later_port|"
}
example ts >"$scratch/example.ts"
example python >"$scratch/example.py"
example go >"$scratch/example.go"
example java >"$scratch/Example.java"
# The page's own commands for Go and Java, less the one that fetches modules.
example sh | sed -n '/^openapi-generator-cli.* go /,$p' | grep -v '^go mod' >"$scratch/generate.sh"
cp openapi.yaml tests/package.json tests/clients/*.{go,java,py,ts} "$scratch"
ln -s "$PWD/tests/node_modules" "$scratch"
cd "$scratch"

npx openapi-typescript openapi.yaml --output knight-distance.d.ts
npx tsc --strict --skipLibCheck --module nodenext --target es2022 calls.ts questions.ts example.ts
node calls.js "$url"
node questions.js "$url"
[[ $(NO_COLOR=1 node example.js) == 4 ]]

openapi-python-client generate --path openapi.yaml --meta none --output-path knight_distance_client \
    --fail-on-warning
python3 calls.py "$url"
python3 questions.py "$url"
[[ $(python3 example.py) == 4 ]]

bash -e generate.sh >/dev/null

# Go's one dependency comes from Debian's package, so that no module proxy is needed.
mkdir validator
cp /usr/share/gocode/src/gopkg.in/validator.v2/*.go validator
echo 'module gopkg.in/validator.v2' >validator/go.mod
go mod init example
go mod edit -require gopkg.in/validator.v2@v2.0.0 -replace gopkg.in/validator.v2=./validator
[[ -z $(gofmt -l calls.go example.go) ]]
go vet calls.go
go run calls.go "$url"
[[ $(go run example.go) == 4 ]]

# The generator's own jar has the Jackson that its output needs.
generator=$(python3 -c 'import openapi_generator_cli as cli; print(cli.__path__[0])')
export CLASSPATH=classes:$generator/openapi-generator.jar:/usr/share/java/geronimo-annotation-1.3-spec.jar
find client/src/main -name '*.java' -exec javac -proc:none -nowarn -d classes {} +
javac -proc:none -Xlint:all,-path -Werror -d classes Calls.java Example.java
java Calls "$url"
[[ $(java Example) == 4 ]]

# A request that fits the schema may still be off the board, so acceptance isn't checked. And a bad
# query in a batch is reported inside a 200.
schemathesis run openapi.yaml --url "$url" --seed 1 --max-examples 300 --generation-database none \
    --checks all --exclude-checks positive_data_acceptance,negative_data_rejection
