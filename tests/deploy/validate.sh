#!/usr/bin/env bash
# Checks the files in deploy/ and a real scrape of the metrics, each with its own kind's tool.
source "$(dirname "$0")/../common.sh"

if docker compose version >/dev/null 2>&1; then compose=(docker compose); else compose=(docker-compose); fi
"${compose[@]}" -f deploy/compose.yaml config --format json | jq --exit-status '(.services[].cpus // 1) <= 1'
kubernetes-validate --strict deploy/kubernetes.yaml
# The pod requests as much memory as its limit allows.
[[ $(grep --only-matching 'memory: [0-9]*Mi' deploy/kubernetes.yaml | uniq --count) =~ ^\ *2\ memory:\ [0-9]+Mi$ ]]
promtool test rules tests/deploy/alerts.test.yaml

port=$(free_port)
serve "$port"
curl -sS --fail "127.0.0.1:$port/v1/knight/batch" -d "{\"queries\": [$QUERY]}" >/dev/null
curl -sS --fail "127.0.0.1:$port/metrics" | promtool check metrics
