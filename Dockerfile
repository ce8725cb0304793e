ARG RUST_IMAGE=rust:1.95-slim-bookworm

FROM ${RUST_IMAGE} AS build
WORKDIR /build
# The dependencies get a layer of their own, which outlives changes to the source.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && echo '//! Placeholder.' > src/lib.rs && cargo build --release --locked --lib
COPY . .
# Linked statically, the binary needs nothing else in the image, not even a matching glibc.
RUN touch src/lib.rs \
 && cargo rustc --release --locked --bin knight-distance -- -C target-feature=+crt-static

FROM scratch
COPY --from=build /build/target/release/knight-distance /knight-distance
USER 65532:65532
ENV PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/knight-distance", "healthcheck"]
ENTRYPOINT ["/knight-distance"]
