//! Clients that are slow, many, or send too much.

use std::io::Read;

use crate::harness::{Client, QUERY, Service, eventually};

fn chunked(service: &Service, body: &str, size: usize) -> Client {
    let head = "POST /v1/knight/distance HTTP/1.1\r\nHost: t\r\nTransfer-Encoding: chunked\r\n\r\n";
    let chunks = body.as_bytes().chunks(size).chain([&[][..]]);
    chunks.fold(service.connect().write(head), |client, chunk| {
        client.write([format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat())
    })
}

#[test]
fn the_body_limit_is_exact_whether_or_not_the_length_is_declared() {
    let service = Service::start(&["--max-body=3MB"]);
    let body = " ".repeat(3_000_000 - QUERY.len()) + QUERY;
    assert_eq!(service.ask("distance", &body).answer()["distance"], 4);
    assert_eq!(chunked(&service, &body, 9999).reply().answer()["distance"], 4);
    assert_eq!(chunked(&service, QUERY, 1).reply().answer()["distance"], 4);
    // The longer one is still being sent when it is refused, and must not be met with a reset.
    for body in [body.clone() + " ", body.repeat(10)] {
        for reply in [service.ask("distance", &body), chunked(&service, &body, 9999).reply()] {
            let problem = reply.problem(413, "body_too_large", "--max-body");
            assert_eq!(problem["maximum"], 3_000_000);
            assert_eq!(reply.headers["connection"], "close");
        }
    }
    service.wait_until_idle();
}

#[test]
fn a_connection_is_reused_until_it_idles_or_stalls() {
    let service = Service::start(&["--idle-timeout=2s"]);
    let mut stalled = service.connect().write("POST /v1/knight/distance HTTP/1.1\r\nHost");
    let mut client = service.connect();
    for (body, status) in [(QUERY, 200), ("{}", 422), (QUERY, 200)] {
        client = client.head("POST /v1/knight/distance", &[], body.len()).write(body);
        assert_eq!(client.reply().status, status);
    }
    assert!(client.is_closed() && stalled.is_closed());
}

#[test]
fn a_trickled_body_times_out() {
    let service = Service::start(&["--deadline=200ms"]);
    let mut client = service.announce("distance", QUERY.len()).write(&QUERY[..9]);
    client.reply().problem(408, "request_timeout", "200ms");
    assert!(client.is_closed());
    service.wait_until_idle();
}

#[test]
fn a_reply_that_is_never_read_is_cut_off() {
    let service = Service::start(&["--deadline=6s"]);
    let mut client = service.begin("map", r#"{"board":2048,"start":[0,0]}"#);
    service.wait_for(r#"requests_total{route="/v1/knight/map",status="200"}"#, |count| count == 1);
    service.wait_until_idle();
    let ending = client.0.read_to_end(&mut Vec::new()).unwrap_err();
    assert_eq!(ending.kind(), std::io::ErrorKind::ConnectionReset);
}

#[test]
fn past_the_connection_cap_queries_are_refused_and_probes_answered() {
    let service = Service::start(&["--max-connections=1"]);
    let mut seated = service.begin("distance", QUERY);
    seated.reply().answer();
    service.ask("distance", QUERY).problem(503, "overloaded", "connections");
    // More than can wait for a refusal. They are dropped, so they can't shut the probes out.
    let _silent: Vec<_> = (0..100).map(|_| service.connect()).collect();
    assert_eq!(service.get("/readyz").status, 200);
    drop(seated);
    eventually(|| (service.ask("distance", QUERY).status == 200).then_some(()));
}

#[test]
fn broken_http_is_refused() {
    let service = Service::start(&[]);
    assert_eq!(service.connect().write("knight\r\n\r\n").reply().status, 400);
    let endless_header = format!("X: {}", "x".repeat(1 << 20));
    assert_eq!(service.send("GET /healthz", &[&endless_header], "").status, 431);
    let head = "POST /v1/knight/distance HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
    service.connect().write(head).write("zz\r\n").reply().problem(400, "malformed_json", "chunks");
}
