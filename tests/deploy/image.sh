#!/usr/bin/env bash
# Builds the Dockerfile with buildah, as root and with no registry, and gets an answer from it.
# The Rust base image is a stand-in: an empty one with this machine's toolchain mounted into it.
# With an argument, it copies the image's binary to that path.
source "$(dirname "$0")/../common.sh"

export BUILDAH_ISOLATION=chroot
buildah=(buildah --storage-driver vfs --root "$scratch/images" --runroot "$scratch/run")
toolchain=$(rustc --print sysroot)
cargo_home=${CARGO_HOME:-$HOME/.cargo}

mkdir -p "$scratch/base/tmp"
ln -s usr/bin usr/lib usr/lib64 "$scratch/base"
base=$("${buildah[@]}" from scratch)
"${buildah[@]}" copy --quiet "$base" "$scratch/base" /
"${buildah[@]}" config --env PATH=/toolchain/bin:/usr/bin --env CARGO_HOME=/cargo \
    --env CARGO_NET_OFFLINE=true "$base"
"${buildah[@]}" commit --quiet "$base" rust-stand-in

cargo fetch --locked
"${buildah[@]}" bud --pull-never --format docker --build-arg RUST_IMAGE=rust-stand-in \
    --volume /usr:/usr:ro --volume /etc/alternatives:/etc/alternatives:ro \
    --volume "$toolchain:/toolchain:ro" --volume "$cargo_home:/cargo" --tag knight-distance .

config=$("${buildah[@]}" inspect --type image knight-distance | jq .Docker.config)
mapfile -t entrypoint < <(jq -r '.Entrypoint[]' <<<"$config")
mapfile -t healthcheck < <(jq -r '.Healthcheck.Test[1:][]' <<<"$config")
container=$("${buildah[@]}" from --pull-never knight-distance)
files=$("${buildah[@]}" mount "$container")
du -h "$files"/*
if (($# > 0)); then install -D "$files/knight-distance" "$1"; fi

# The container shares this machine's network, so it is kept to a free port on loopback.
port=$(free_port)
run=("${buildah[@]}" run --env "KNIGHT_DISTANCE_LISTEN=127.0.0.1:$port" "$container" --)
"${run[@]}" "${entrypoint[@]}" &
# Each run first makes mount points in the container, so two of them mustn't start at once.
eventually curl --fail "127.0.0.1:$port/readyz"
"${run[@]}" "${healthcheck[@]}"
[[ $(curl -sS "127.0.0.1:$port/v1/knight/distance" -d "$QUERY") == '{"distance":4}' ]]

# The service is the last of buildah's descendants.
service=$!
while child=$(pgrep -P "$service"); do service=$child; done
[[ $(ps -o uid= -p "$service") -eq 65532 ]]
kill -TERM "$service"
wait $!
echo "The image answers as user 65532, passes its health check, and stops cleanly."
