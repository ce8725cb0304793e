//! Clients that are slow, many, or send too much.

use std::io::{Read, Write};

use crate::harness::{Client, QUERY, Service, endless_batch, eventually, padded};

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
fn a_request_needs_one_host_and_may_only_be_chunked() {
    let service = Service::start(&[]);
    let length = QUERY.len();
    let declared = format!("Content-Length: {length}\r\n\r\n{QUERY}");
    let chunks = format!("\r\n{length:x}\r\n{QUERY}\r\n0\r\n\r\n");
    let coded = |coding: &str| format!("Host: a\r\nTransfer-Encoding: {coding}\r\n");
    for (version, headers, rest, status) in [
        ("1.0", String::new(), &declared, 200),
        ("1.1", String::new(), &declared, 400),
        ("1.1", "Host: a\r\nHost: a\r\n".into(), &declared, 400),
        ("1.1", coded("Chunked"), &chunks, 200),
        ("1.1", coded("gzip, chunked"), &chunks, 400),
        ("1.1", coded("gzip\r\nTransfer-Encoding: chunked"), &chunks, 400),
        ("1.1", coded("chunked\r\nTransfer-Encoding: chunked"), &chunks, 400),
    ] {
        let request = format!("POST /v1/knight/distance HTTP/{version}\r\n{headers}{rest}");
        let mut client = service.connect().write(request);
        assert_eq!(client.reply().status, status, "{headers}");
        assert!(status == 200 || client.is_closed());
    }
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
    let service = Service::start(&["--deadline=2s"]);
    let mut client = service.begin("map", r#"{"board":700,"start":[0,0]}"#);
    service.wait_for_replies("map", 200, 1);
    service.wait_until_idle();
    let ending = client.0.read_to_end(&mut Vec::new()).unwrap_err();
    assert_eq!(ending.kind(), std::io::ErrorKind::ConnectionReset);
    service.wait_for("unread_replies_total", |replies| replies == 1);
    assert!(service.logged("cut off").contains("/v1/knight/map"));
}

#[test]
fn past_the_connection_cap_queries_are_refused_and_probes_answered() {
    let service = Service::start(&["--max-connections=1"]);
    let mut seated = service.begin("distance", QUERY);
    seated.reply().answer();
    service.ask("distance", QUERY).problem(503, "overloaded", "connections");
    assert_eq!(service.get("/readyz").status, 200);
    drop(seated);
    eventually(|| (service.ask("distance", QUERY).status == 200).then_some(()));
}

#[test]
fn slow_clients_past_the_connection_cap_cannot_keep_probes_out() {
    let service = Service::start(&["--max-connections=1", "--deadline=1h"]);
    let _seated = service.connect();
    let mut slow: Vec<_> = (0..200).map(|_| service.announce("batch", 1 << 20)).collect();
    std::thread::scope(|threads| {
        let probe = threads.spawn(|| service.get("/healthz").status);
        while !probe.is_finished() {
            slow.retain_mut(|client| client.0.get_mut().write_all(b" ").is_ok());
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert_eq!(probe.join().unwrap(), 200);
    });
}

#[test]
fn a_body_that_fits_whole_fits_in_chunks() {
    let (service, body) = (Service::start(&["--max-memory=48MiB"]), padded(9 << 20));
    service.ask("distance", &body).answer();
    chunked(&service, &body, 1 << 16).reply().answer();
}

#[test]
fn a_client_that_only_stops_sending_gets_its_reply() {
    let service = Service::start(&["--deadline=1s"]);
    for _ in 0..50 {
        service.begin("distance", QUERY).stop_sending().reply().answer();
    }
    let mut slow = service.begin("batch", endless_batch()).stop_sending();
    slow.reply().problem(504, "deadline_exceeded", "1s");
    assert!(slow.is_closed());
    let mut cut_short = service.announce("distance", 99).write(QUERY).stop_sending();
    cut_short.reply().problem(400, "malformed_json", "broke off");
}

#[test]
fn a_hang_up_stops_the_search_and_is_counted() {
    let service = Service::start(&["--deadline=1h"]);
    for (count, trailing) in [(1, ""), (2, "\r\nGET")] {
        let client = service.begin("batch", endless_batch()).write(trailing);
        service.wait_for("busy_workers", |workers| workers == 1);
        drop(client);
        service.wait_for_replies("batch", 499, count);
        service.wait_until_idle();
    }
}

/// A relay passes the half-close on, takes the first bytes of the reply, and only then closes.
#[test]
fn a_hang_up_behind_a_tcp_relay_stops_the_search() {
    let service = Service::start(&["--deadline=1h"]);
    let mut relay = service.begin("batch", endless_batch()).stop_sending();
    relay.0.read_exact(&mut [0; 2]).unwrap();
    drop(relay);
    service.wait_for_replies("batch", 499, 1);
    service.wait_until_idle();
    assert_eq!(service.metric("unread_replies_total"), Some(0));
}

#[test]
fn an_unread_reply_is_not_hidden_in_the_kernel() {
    let service = Service::start(&["--deadline=1h"]);
    let mut client = service.begin("map", r#"{"board":700,"start":[0,0]}"#);
    service.wait_for_replies("map", 200, 1);
    std::thread::sleep(std::time::Duration::from_millis(200));
    // Only Linux is told to take so little.
    assert!(service.metric("memory_bytes") > Some(1 << 20) || !cfg!(target_os = "linux"));
    client.reply().answer();
    service.wait_until_idle();
}

#[test]
fn broken_http_is_refused() {
    let service = Service::start(&[]);
    assert_eq!(service.connect().write("knight\r\n\r\n").reply().status, 400);
    for (length, status) in [(32_000, 200), (33_000, 431), (48_000, 431), (1 << 20, 431)] {
        let header = format!("X: {}", "x".repeat(length));
        assert_eq!(service.send("GET /healthz", &[&header], "").status, status, "{length}");
    }
    let head = "POST /v1/knight/distance HTTP/1.1\r\nHost: t\r\nTransfer-Encoding: chunked\r\n\r\n";
    service.connect().write(head).write("zz\r\n").reply().problem(400, "malformed_json", "chunks");
}

#[test]
#[cfg(target_os = "linux")]
fn many_idle_connections_keep_no_large_buffers() {
    const CONNECTIONS: u64 = 600;
    const MOST_KIB_EACH: u64 = 45;
    let service = Service::start(&[]);
    let body = padded(200_000);
    let crowd = || {
        let answered = |_| {
            let mut client = service.begin("distance", &body);
            client.reply().answer();
            client
        };
        (0..CONNECTIONS / 2).map(answered).collect::<Vec<_>>()
    };
    let _first = crowd();
    let before = service.process_status("VmRSS");
    let _second = crowd();
    eventually(|| {
        (service.process_status("VmRSS") < before + MOST_KIB_EACH * CONNECTIONS / 2).then_some(())
    });
}
