//! Signals, and what happens to requests around them.

use std::net::TcpStream;
use std::process::Command;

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
    eventually(|| {
        let has_failed = service.log().concat().contains("batch");
        (has_failed || service.metric("memory_bytes") > Some(0)).then_some(())
    });
    signal(&service, "TERM");
    assert_eq!(searching.reply().status, 504);
    assert_eq!(exit_code(&mut service), Some(0));
}

#[test]
fn a_stalled_log_holds_up_neither_requests_nor_the_exit() {
    let mut service = Service::with_stalled_log();
    // At debug, each of these is logged. So a line is only dropped once the pipe and the queue are full.
    while service.metric("dropped_log_lines_total") == Some(0) {
        (0..100).for_each(|_| assert_eq!(service.get("/healthz").status, 200));
    }
    assert_eq!(service.ask("distance", QUERY).answer()["distance"], 4);
    signal(&service, "TERM");
    assert_eq!(exit_code(&mut service), Some(0));
}
