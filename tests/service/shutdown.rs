//! Signals, and what happens to requests around them.

use std::net::TcpStream;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use crate::harness::{QUERY, Service, endless_batch, eventually};

fn signal(service: &Service, name: &str) {
    let kill = format!("kill -{name} {}", service.process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn exit_code(service: &mut Service) -> Option<i32> {
    eventually(|| service.process.try_wait().unwrap()).code()
}

#[test]
fn it_turns_unready_and_serves_on_until_a_second_signal() {
    let mut service = Service::start(&["--shutdown-delay=1h"]);
    signal(&service, "TERM");
    service.logged("shutting down");
    service.get("/readyz").problem(503, "overloaded", "shutting down");
    assert_eq!(service.get("/healthz").status, 200);
    let reply = service.ask("distance", QUERY);
    assert_eq!(reply.answer()["distance"], 4);
    assert_eq!(reply.headers["connection"], "close");
    signal(&service, "INT");
    assert_eq!(exit_code(&mut service), Some(1));
    service.logged("second signal");
    assert!(!service.log().concat().contains("WARN"));
}

#[test]
fn a_request_under_way_is_finished_and_idle_connections_are_closed() {
    for name in ["TERM", "INT"] {
        let mut service = Service::start(&["--deadline=1h"]);
        let mut idle = service.begin("distance", QUERY);
        idle.reply().answer();
        service.wait_until_idle();
        let under_way = service.announce("distance", QUERY.len()).write(&QUERY[..1]);
        service.wait_for("memory_bytes", |bytes| bytes > 0);

        signal(&service, name);
        assert!(idle.is_closed());
        assert!(TcpStream::connect(&service.address).is_err());
        assert_eq!(under_way.write(&QUERY[1..]).reply().answer()["distance"], 4);
        assert_eq!(exit_code(&mut service), Some(0));
    }
}

#[test]
fn neither_a_long_search_nor_a_stalled_client_keeps_it_alive() {
    let mut service = Service::start(&["--deadline=1s", "--idle-timeout=1h"]);
    let _stalled = service.connect().write("GET /hea");
    let mut searching = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    signal(&service, "TERM");
    searching.reply().problem(504, "deadline_exceeded", "1s");
    assert_eq!(exit_code(&mut service), Some(0));
}

#[test]
fn a_late_reply_keeps_its_own_time_to_be_read() {
    // The reply is read after the first deadline and its margin of a second have passed.
    let mut service = Service::start(&["--deadline=2500ms"]);
    let map = r#"{"board":700,"start":[0,0]}"#;
    let client = service.announce("map", map.len()).write(&map[..1]);
    service.wait_for("memory_bytes", |bytes| bytes > 0);
    signal(&service, "TERM");
    sleep(Duration::from_millis(1800));
    let mut client = client.write(&map[1..]);
    sleep(Duration::from_millis(1800));
    client.reply().answer();
    assert_eq!(exit_code(&mut service), Some(0));
}

#[test]
fn a_stalled_log_holds_up_neither_requests_nor_the_exit() {
    let mut service = Service::with_stalled_log();
    let id = format!("X-Request-Id: {}", "x".repeat(128));
    // Enough lines to fill the pipe, spread out so that their rate doesn't drop them first.
    for _ in 0..400 {
        assert_eq!(service.send("GET /nowhere", &[&id], "").status, 404);
        sleep(Duration::from_millis(10));
    }
    for _ in 0..2000 {
        assert_eq!(service.get("/nowhere").status, 404);
    }
    assert!(service.metric("dropped_log_lines_total") > Some(0));
    signal(&service, "TERM");
    assert_eq!(exit_code(&mut service), Some(0));
}
