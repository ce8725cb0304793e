#!/usr/bin/env bash
# Tries both schemas with tools that read them: a validator, client generators for five languages,
# and schemathesis.
source "$(dirname "$0")/../common.sh"

port=$(free_port)
serve "$port"
url=http://127.0.0.1:$port

python3 tests/plain_schema.py
python3 tests/spec.py "$url"

# This stands in for a later release. It adds a field to the real answers that no client knows.
later_port=$(free_port)
python3 tests/clients/later_release.py "$later_port" "$url" &
later_url=http://127.0.0.1:$later_port
eventually curl --fail "$later_url/v1/knight/distance" -d "$QUERY"

# Prints a generated client's example in one language from the clients page.
example() {
    sed '1,/^## TypeScript/d' docs/clients.md | code_in "$1" | sed "s|localhost:8080|127.0.0.1:$later_port|"
}
example ts >"$scratch/example.ts"
example python >"$scratch/example.py"
example go >"$scratch/example.go"
example java >"$scratch/Example.java"
example csharp >"$scratch/Example.cs"
# The page's own commands that generate the Go, Java and C# clients.
example sh | grep -E 'openapi.plain.yaml' >"$scratch/generate.sh"
cp openapi*.yaml tests/package.json tests/clients/*.{cs,go,java,py,ts} "$scratch"
ln -s "$PWD/tests/node_modules" "$scratch"
csharp_project=$PWD/tests/clients/client.csproj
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

go mod init example
[[ -z $(gofmt -l calls.go example.go) ]]
go vet calls.go
go run calls.go "$later_url"
[[ $(go run example.go) == 4 ]]

# The generator's own jar has the Jackson that its output needs.
generator=$(python3 -c 'import openapi_generator_cli as cli; print(cli.__path__[0])')
export CLASSPATH=classes:$generator/openapi-generator.jar:/usr/share/java/geronimo-annotation-1.3-spec.jar
find client/src/main -name '*.java' -exec javac -proc:none -nowarn -d classes {} +
javac -proc:none -Xlint:all,-path -Werror -d classes Calls.java Example.java
java Calls "$later_url"
[[ $(java Example) == 4 ]]

# The SDK has the Newtonsoft.Json that NSwag's output needs, so no package feed is needed.
export DOTNET_CLI_HOME=$scratch DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
run_csharp() {
    mkdir "$1"
    cp "$1.cs" KnightClient.cs "$1"
    cp "$csharp_project" "$1/$1.csproj"
    dotnet build "$1" --output "$1/out" --source "$1" --disable-build-servers -warnaserror >&2
    dotnet "$1/out/$1.dll" "${@:2}"
}
run_csharp Calls "$later_url"
[[ $(run_csharp Example) == 4 ]]

# A request that fits the schema may still be off the board, so acceptance isn't checked. And a bad
# query in a batch is reported inside a 200.
schemathesis run openapi.yaml --url "$url" --seed 1 --max-examples 300 --generation-database none \
    --checks all --exclude-checks positive_data_acceptance,negative_data_rejection
