#!/usr/bin/env bash
# Restarts each of two replicas behind HAProxy, under load and with retries off. No request may fail.
source "$(dirname "$0")/../common.sh"

delay=${SHUTDOWN_DELAY:-2s}
ports=() replicas=()
for n in 0 1; do
    ports[n]=$(free_port)
    serve "${ports[n]}" --shutdown-delay "$delay"
    replicas[n]=$!
done

front=127.0.0.1:$(free_port)
cat >"$scratch/haproxy.cfg" <<CONFIG
global
    maxconn 200
defaults
    mode http
    retries 0
    timeout connect 5s
    timeout client 30s
    timeout server 30s
listen knights
    bind $front
    balance roundrobin
    option httpchk GET /readyz
    timeout check 5s
    default-server check inter 250ms fall 1 rise 1
    server first 127.0.0.1:${ports[0]}
    server second 127.0.0.1:${ports[1]}
CONFIG
haproxy -db -q -f "$scratch/haproxy.cfg" &
eventually curl --fail "$front/readyz"

echo "wrk.method = 'POST'; wrk.body = '$QUERY'" >"$scratch/post.lua"
wrk -t1 -c32 -d120s --timeout 30s -s "$scratch/post.lua" "http://$front/v1/knight/distance" >"$scratch/wrk" &
load=$!

has_answered() {
    curl -sS "127.0.0.1:$1/metrics" | grep 'requests_total{route="/v1/knight/distance",status="200"}'
}

for n in 0 1; do
    eventually has_answered "${ports[n]}"
    kill -TERM "${replicas[n]}"
    wait "${replicas[n]}"
    serve "${ports[n]}" --shutdown-delay "$delay"
    eventually has_answered "${ports[n]}"
done
kill -INT "$load"
wait "$load"

cat "$scratch/wrk"
if grep -qE 'Non-2xx|Socket errors' "$scratch/wrk"; then
    echo "Requests failed." >&2
    exit 1
fi
echo "Both replicas were restarted, and no request failed."
