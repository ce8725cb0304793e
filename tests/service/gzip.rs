//! Request bodies with a `Content-Encoding`.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use crate::harness::{QUERY, Reply, Service, padded};

const DISTANCE: &str = "POST /v1/knight/distance";
const GZIP: &str = "Content-Encoding: gzip";

pub fn compressed(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn send(service: &Service, stream: &[u8]) -> Reply {
    service.send(DISTANCE, &[GZIP], stream)
}

#[test]
fn a_gzip_body_gets_the_answer_of_its_text() {
    let service = Service::start(&[]);
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut row = || (0..700).map(|_| if rng.u8(..5) == 0 { '#' } else { '.' }).collect::<String>();
    let grid: Vec<_> = (0..700).map(|_| row()).collect();
    let large = json!({"board": {"grid": grid}, "start": [0, 0], "target": [699, 350]});
    for text in [QUERY, &padded(3 << 20), &large.to_string(), "{\"board\": 8}"] {
        assert_eq!(send(&service, &compressed(text)).body, service.ask("distance", text).body);
    }
    // `cat a.gz b.gz` makes a stream of two members.
    let (first, second) = QUERY.split_at(9);
    let members = [compressed(first), compressed(second)].concat();
    assert_eq!(send(&service, &members).answer()["distance"], 4);
    service.wait_until_idle();
}

#[test]
fn each_way_to_name_an_encoding_is_read() {
    let service = Service::start(&[]);
    let with = |name: &str, body: &[u8]| {
        service.send(DISTANCE, &[&format!("Content-Encoding: {name}")], body)
    };
    for name in ["GZip", "x-gzip", "identity, gzip"] {
        assert_eq!(with(name, &compressed(QUERY)).answer()["distance"], 4, "{name}");
    }
    for name in ["identity", ""] {
        assert_eq!(with(name, QUERY.as_bytes()).answer()["distance"], 4, "{name}");
    }
    for name in ["br", "utf-8", "gzip, gzip"] {
        let reply = with(name, QUERY.as_bytes());
        reply.problem(415, "unsupported_encoding", name);
        assert_eq!(reply.headers["accept-encoding"], "gzip");
    }
    service.send(DISTANCE, &[GZIP, GZIP], QUERY).problem(415, "unsupported_encoding", "gzip, gzip");
}

#[test]
fn every_damaged_stream_is_malformed() {
    let service = Service::start(&[]);
    let stream = compressed(QUERY);
    let cut_short = (0..stream.len()).map(|length| stream[..length].to_vec());
    let mut wrong_checksum = stream.clone();
    wrong_checksum[stream.len() - 6] ^= 1;
    let with_a_tail = [&stream[..], b"more"].concat();
    for damaged in cut_short.chain([wrong_checksum, with_a_tail, QUERY.into()]) {
        send(&service, &damaged).problem(400, "malformed_json", "gzip");
    }
}

#[test]
fn the_limit_on_a_body_holds_after_it_is_decompressed() {
    let service = Service::start(&["--max-body=100000"]);
    send(&service, &compressed(&padded(100_000))).answer();
    let refusal = send(&service, &compressed(&padded(100_001)));
    assert_eq!(refusal.problem(413, "body_too_large", "decompressed")["limit"], "max-body");
}

#[cfg(target_os = "linux")]
#[test]
fn a_body_that_expands_to_a_gigabyte_is_refused_in_little_memory() {
    const MOST_KIB: u64 = 100 << 10;
    let service = Service::start(&[]);
    let bomb = compressed(&" ".repeat(1 << 20)).repeat(1 << 10);
    send(&service, &bomb).problem(413, "body_too_large", "decompressed");
    assert!(service.process_status("VmHWM") < MOST_KIB);
}

#[test]
fn decompression_counts_against_the_memory_budget() {
    let service = Service::start(&["--max-memory=8MiB"]);
    send(&service, &compressed(&padded(10 << 20))).problem(422, "limit_exceeded", "--max-memory");
}

/// Such a stream yields no output, so only the count of its input lets the deadline stop it.
#[test]
fn a_stream_of_empty_members_is_stopped_at_the_deadline() {
    let service = Service::start(&["--deadline=300ms"]);
    let empty = compressed("");
    let reply = send(&service, &empty.repeat((16 << 20) / empty.len()));
    assert!(matches!(reply.status, 408 | 503 | 504), "{reply:?}");
    service.wait_until_idle();
}
