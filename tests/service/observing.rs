//! Request ids, logs, metrics and CORS.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::harness::{QUERY, Service, command, endless_batch, eventually};

const DISTANCE: &str = "POST /v1/knight/distance";
const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";

fn line_about(service: &Service, id: &str) -> Value {
    serde_json::from_str(&service.logged(&format!("\"{id}\""))).unwrap()
}

#[test]
fn a_usable_request_id_is_kept_and_any_other_replaced() {
    let service = Service::start(&[]);
    let echo = |id: &str| {
        let reply = service.send("GET /healthz", &[&format!("X-Request-Id: {id}")], "");
        reply.headers["x-request-id"].clone()
    };
    for id in ["abc-\"1\"", &"x".repeat(128)] {
        assert_eq!(echo(id), id);
    }
    for id in ["", "two words", "é", &"x".repeat(129)] {
        assert!(echo(id) != echo(id), "{id}");
    }
}

#[test]
fn failures_are_logged_with_their_ids_and_successes_only_at_debug() {
    let service = Service::start(&[]);
    service.send(DISTANCE, &["X-Request-Id: fine"], QUERY).answer();
    for (id, traceparent, is_well_formed) in [
        ("a", format!("00-{TRACE}-00f067aa0ba902b7-01"), true),
        ("b", format!("01-{TRACE}-00f067aa0ba902b7-01-more"), true),
        ("c", format!("00-{TRACE}-00f067aa0ba902b7-01-more"), false),
        ("d", format!("00-{TRACE}-0000000000000000-01"), false),
        ("e", format!("ff-{TRACE}-00f067aa0ba902b7-01"), false),
        ("f", format!("00-{}-00f067aa0ba902b7-01", TRACE.to_uppercase()), false),
    ] {
        let headers = [format!("X-Request-Id: {id}"), format!("traceparent: {traceparent}")];
        service.send(DISTANCE, &[&headers[0], &headers[1]], "{}");
        let line = line_about(&service, id);
        assert_eq!([&line["level"], &line["code"]], ["INFO", "invalid_request"]);
        assert_eq!(line["span"]["trace_id"].as_str(), is_well_formed.then_some(TRACE));
    }
    assert!(!service.log().concat().contains("fine"));

    let service = Service::from(command().arg("--listen=127.0.0.1:0").env("RUST_LOG", "debug"));
    service.send(DISTANCE, &["X-Request-Id: fine"], QUERY).answer();
    let line = line_about(&service, "fine");
    assert_eq!([&line["level"], &line["span"]["route"]], ["DEBUG", "/v1/knight/distance"]);
}

#[test]
fn a_success_that_took_over_a_second_is_logged_with_its_timings() {
    let service = Service::start(&[]);
    let traceparent = format!("traceparent: 00-{TRACE}-00f067aa0ba902b7-01");
    let headers = ["X-Request-Id: late", &traceparent];
    let client = service.connect().head(DISTANCE, &headers, QUERY.len()).write(&QUERY[..1]);
    service.wait_for("memory_bytes", |bytes| bytes > 0);
    std::thread::sleep(std::time::Duration::from_millis(1100));
    client.write(&QUERY[1..]).reply().answer();

    let line = line_about(&service, "late");
    assert_eq!(
        [&line["level"], &line["message"], &line["span"]["trace_id"]],
        ["INFO", "slow", TRACE]
    );
    assert!(line["body_seconds"].as_f64().unwrap() > 1.0, "{line}");
    assert!(line["waiting_seconds"].is_f64() && line["working_seconds"].is_f64(), "{line}");
}

#[test]
fn a_mistakes_detail_is_only_logged_at_debug() {
    for (level, has_the_detail) in [("info", false), ("debug", true)] {
        let service = Service::from(command().arg("--listen=127.0.0.1:0").env("RUST_LOG", level));
        service.send(DISTANCE, &["X-Request-Id: mine"], r#"{"board":"private"}"#);
        let line = line_about(&service, "mine");
        assert_eq!([&line["code"], &line["pointer"]], ["invalid_request", "/board"]);
        assert_eq!(line.to_string().contains("private"), has_the_detail);
    }
}

#[test]
fn an_unknown_field_is_in_the_replys_pointer_but_not_in_the_log() {
    let service = Service::start(&[]);
    let body = r#"{"board":8,"start":{"private/words":1}}"#;
    let reply = service.send(DISTANCE, &["X-Request-Id: mine"], body);
    assert_eq!(
        reply.problem(422, "invalid_request", "unknown")["pointer"],
        "/start/private~1words"
    );
    let line = line_about(&service, "mine");
    assert_eq!(line["pointer"], "/start");
    assert!(!line.to_string().contains("private"), "{line}");
}

#[test]
fn a_callers_text_cannot_forge_a_line_of_the_text_log() {
    let flags = ["--listen=127.0.0.1:0", "--log-format=text"];
    let service = Service::from(command().args(flags).env("RUST_LOG", "debug"));
    service.send(DISTANCE, &["X-Request-Id: mine"], r#"{"\nERROR \u001b[31m forged":1}"#);
    let line = service.logged("forged");
    assert!(line.contains(r#"request_id="mine""#) && !line.contains('\x1b'), "{line}");
}

#[test]
fn a_mistake_is_logged_briefly() {
    let service = Service::start(&[]);
    service.send(&format!("{} /{}", "M".repeat(15_000), "p".repeat(15_000)), &[], "");
    assert!(service.logged("MMM").len() < 1000);
}

#[test]
fn a_flood_of_mistakes_or_of_hang_ups_is_thinned_out_and_counted() {
    let mistake = |service: &Service| _ = service.get("/nowhere");
    let hang_up = |service: &Service| {
        let client = service.announce("distance", QUERY.len());
        socket2::SockRef::from(client.0.get_ref()).set_linger(Some(Duration::ZERO)).unwrap();
    };
    for (send, line) in [(mistake as fn(&Service), "refused"), (hang_up, "hung up")] {
        let service = Service::start(&[]);
        eventually(|| {
            (0..100).for_each(|_| send(&service));
            service.metric("dropped_log_lines_total").filter(|&dropped| dropped > 0)
        });
        service.logged(line);
    }
}

#[test]
fn a_hang_up_is_logged_with_its_request_id() {
    let service = Service::start(&["--deadline=1h"]);
    let body = endless_batch();
    let client = service
        .connect()
        .head("POST /v1/knight/batch", &["X-Request-Id: gone"], body.len())
        .write(&body);
    service.wait_for("busy_workers", |workers| workers == 1);
    drop(client);
    let line = line_about(&service, "gone");
    assert_eq!([&line["level"], &line["message"]], ["INFO", "the caller hung up"]);
}

#[test]
fn a_misspelt_log_level_does_not_silence_the_log() {
    let with_level = |level, port: &str| {
        let mut service = command();
        service.args(["--listen", port, "--max-connections=1"]).env("RUST_LOG", level);
        service
    };
    let address = Service::from(&mut with_level("verbose", "127.0.0.1:0")).address.clone();
    let mut service = with_level("Warning", &address).stderr(Stdio::piped()).spawn().unwrap();
    let mut clients = [(); 2].map(|()| eventually(|| TcpStream::connect(&address).ok()));
    write!(clients[1], "{DISTANCE} HTTP/1.1\r\nHost: t\r\n\r\n").unwrap();
    let first = BufReader::new(service.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    service.kill().unwrap();
    service.wait().unwrap();
    assert!(first.contains("WARN") && first.contains("shedding"), "{first}");
}

#[test]
fn one_line_about_shedding_stands_for_many_requests() {
    let service = Service::start(&["--max-connections=1"]);
    let _seated = service.connect();
    eventually(|| {
        assert_eq!(service.ask("distance", QUERY).status, 503);
        let line: Value = serde_json::from_str(service.log().last()?).unwrap();
        line["requests"].as_u64().filter(|&requests| requests > 1)
    });
}

#[test]
fn metrics_count_by_route_and_never_by_raw_path() {
    let service = Service::start(&[]);
    service.ask("distance", QUERY);
    service.ask("distance?secret", "");
    service.get("/secret");
    service.ask("batch", format!(r#"{{"queries":[{QUERY},{QUERY},7]}}"#));
    for (series, value) in [
        (r#"requests_total{route="/v1/knight/distance",status="200"}"#, 1),
        (r#"requests_total{route="/v1/knight/distance",status="400"}"#, 1),
        (r#"requests_total{route="unmatched",status="404"}"#, 1),
        (r#"request_duration_seconds_count{route="/v1/knight/distance"}"#, 2),
        (r#"batch_queries_total{outcome="answered"}"#, 2),
        (r#"batch_queries_total{outcome="failed"}"#, 1),
        (r#"limit{setting="max-queue"}"#, 1024),
        (r#"limit{setting="max-memory"}"#, 512 << 20),
        (concat!(r#"build_info{version=""#, env!("CARGO_PKG_VERSION"), r#""}"#), 1),
    ] {
        assert_eq!(service.metric(series), Some(value), "{series}");
    }
    let _idle = service.connect();
    service.wait_for("connections", |open| open == 2);
    let page = service.get("/metrics").body;
    assert!(!page.contains("secret"));
    assert_eq!(page.contains("\nprocess_cpu_seconds_total "), cfg!(target_os = "linux"));
}

#[test]
fn cors_admits_the_chosen_origins_on_errors_too() {
    let allowed = |service: &Service, request, origin: &str, body| {
        let headers = [&format!("Origin: {origin}"), "Access-Control-Request-Method: POST"];
        service.send(request, &headers, body).headers.remove("access-control-allow-origin")
    };
    let chosen =
        Service::start(&["--cors-origin=https://a.test:443", "--cors-origin=http://B.test:81"]);
    let (any, none) = (Service::start(&["--cors-origin=*"]), Service::start(&[]));
    let preflight = "OPTIONS /v1/knight/distance";
    for (request, body) in [(DISTANCE, QUERY), (DISTANCE, "{}"), ("GET /no", ""), (preflight, "")] {
        for origin in ["https://a.test", "http://b.test:81"] {
            assert_eq!(allowed(&chosen, request, origin, body).as_deref(), Some(origin));
        }
        assert_eq!(allowed(&chosen, request, "https://c.test", body), None);
        assert_eq!(allowed(&any, request, "https://c.test", body).as_deref(), Some("*"));
        assert_eq!(allowed(&none, request, "https://a.test", body), None);
    }
    let reply = chosen.send(DISTANCE, &["Origin: https://a.test"], QUERY);
    assert_eq!(reply.headers["access-control-expose-headers"], "x-request-id,retry-after");
    chosen.send(preflight, &[], "").problem(405, "method_not_allowed", "POST");
}

#[test]
fn failed_requests_are_counted_by_their_code() {
    let service = Service::start(&["--max-batch=1"]);
    let count = |code| service.metric(&format!(r#"problems_total{{code="{code}"}}"#));
    assert_eq!(["limit_exceeded", "invalid_request", "internal"].map(count), [Some(0); 3]);
    service.ask("batch", r#"{"queries":[{},{}]}"#).problem(422, "limit_exceeded", "split");
    service.ask("distance", "{}").problem(422, "invalid_request", "board");
    service.ask("distance", "{}").problem(422, "invalid_request", "board");
    // A query that fails inside a batch is no failed request.
    service.ask("batch", r#"{"queries":[{}]}"#).answer();
    assert_eq!(["limit_exceeded", "invalid_request"].map(count), [Some(1), Some(2)]);
}

#[test]
fn the_first_line_has_the_version_and_the_limits() {
    let flags = ["--workers=3", "--max-queue=4", "--max-memory=5MiB", "--max-connections=6"];
    let line = Service::start(&flags).logged("listening");
    let line: serde_json::Value = serde_json::from_str(&line).unwrap();
    let limits = ["workers", "max_queue", "max_memory", "max_connections"].map(|name| &line[name]);
    assert_eq!(limits, [3, 4, 5 << 20, 6]);
    assert_eq!(line["version"], env!("CARGO_PKG_VERSION"));
}
