#!/usr/bin/env bash
# Runs the nginx block and the queries of the operations page, each with the real tool.
source "$(dirname "$0")/../common.sh"

block() {
    code_in "$1" <docs/operations.md
}

port=$(free_port)
serve "$port" --deadline 1h
front=127.0.0.1:$(free_port)
cat >"$scratch/nginx.conf" <<CONFIG
daemon off;
master_process off;
pid $scratch/nginx.pid;
events {}
http {
    access_log off;
    $(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $scratch;"; done)
    $(block nginx | sed -e "s/127.0.0.1:8080/127.0.0.1:$port/" -e "s/listen 80/listen $front/")
}
CONFIG
nginx -e "$scratch/nginx.log" -c "$scratch/nginx.conf" &
eventually curl --fail "$front/knights/healthz"

status() {
    curl --silent --output /dev/null --write-out '%{http_code}' "$@"
}
jq -nc '{board: {grid: [range(4096) | "." * 4096]}, start: [0, 0], target: [2, 2]}' >"$scratch/grid.json"
[[ $(curl -sS "$front/knights/v1/knight/distance" --data-binary "@$scratch/grid.json") == '{"distance":4}' ]]
[[ $(status "$front/knights/assets/playground.js") == 200 ]]
[[ $(status "$front/knights/metrics") == 404 ]]
[[ $(status "$front/knights/%6detrics") == 404 ]]

# One connection is the scrape's own. nginx has kept the other one open.
has_two_connections() {
    curl -sS "127.0.0.1:$port/metrics" | grep --line-regexp 'knight_distance_connections 2'
}
eventually has_two_connections

# A caller that gives up stops its search.
jq -nc '{board: 4096, blocked: [range(4090) | [2048, .], [2049, .]],
    queries: [range(2000) | {start: [0, .], target: [4095, .]}]}' >"$scratch/endless.json"
[[ $(status --max-time 1 "$front/knights/v1/knight/batch" --data-binary "@$scratch/endless.json") != 200 ]]
has_stopped() {
    curl -sS "127.0.0.1:$port/metrics" | grep 'route="/v1/knight/batch",status="499"} 1'
}
eventually has_stopped

# Each query is valid, and names only metrics that exist.
curl -sS "127.0.0.1:$port/metrics" >"$scratch/metrics"
block promql | grep '^[^#]' >"$scratch/queries"
while read -r query; do
    promtool check rules <(jq -n --arg query "$query" '{groups: [{name: "a", rules: [{record: "a", expr: $query}]}]}') >/dev/null
    grep --only-matching 'knight_distance_[a-z_]*' <<<"$query" | while read -r name; do
        grep --quiet "^${name}[ {]" "$scratch/metrics"
    done
done <"$scratch/queries"
echo "The gateway and the queries work."
