//! The pool's queue, deadline and memory budget.

use serde_json::json;

use crate::harness::{ENDLESS, QUERY, Service, endless_batch};

/// A small body that asks for a lot of work.
const LARGE_MAP: &str = r#"{"board":600,"start":[0,0]}"#;

fn padded(length: usize) -> String {
    QUERY.to_owned() + &" ".repeat(length - QUERY.len())
}

#[track_caller]
fn check_cheap_requests_pass(service: &Service) {
    assert_eq!(service.ask("distance", QUERY).answer()["distance"], 4);
    service.ask("map", r#"{"board":64,"start":[0,0],"blocked":[[1,2]]}"#).answer();
    assert_eq!(["/healthz", "/readyz"].map(|probe| service.get(probe).status), [200; 2]);
}

#[test]
fn a_full_queue_refuses_heavy_work_alone_and_hang_ups_empty_it() {
    let service = Service::start(&["--workers=1", "--max-queue=1", "--deadline=1h", ENDLESS]);
    let running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    let waiting = service.begin("batch", endless_batch());
    service.wait_for("queue_depth", |depth| depth == 1);

    service.ask("batch", endless_batch()).problem(503, "overloaded", "queue");
    service.ask("map", LARGE_MAP).problem(503, "overloaded", "queue");
    check_cheap_requests_pass(&service);

    drop(waiting);
    service.wait_for("queue_depth", |depth| depth == 0);
    let mut next = service.begin("map", LARGE_MAP);
    drop(running);
    assert_eq!(next.reply().answer()["distances"][599][599], 400);
    service.wait_until_idle();
}

#[test]
fn the_deadline_stops_a_running_search_and_refuses_a_waiting_one() {
    let service = Service::start(&["--workers=1", "--deadline=3s", ENDLESS]);
    let batch = endless_batch();
    // Its deadline runs from its headers, so it ends while the other still has the worker.
    let waiting = service.announce("batch", batch.len());
    service.wait_for("memory_bytes", |bytes| bytes > 0);
    std::thread::sleep(std::time::Duration::from_millis(500));
    let mut running = service.begin("batch", &batch);
    service.wait_for("busy_workers", |workers| workers == 1);

    waiting.write(&batch).reply().problem(503, "overloaded", "no worker");
    running.reply().problem(504, "deadline_exceeded", "3s");
    service.wait_until_idle();
}

#[test]
fn an_upload_that_does_not_fit_gets_a_readable_503() {
    let service = Service::start(&["--max-memory=64MiB", "--deadline=1h"]);
    let body = padded(12 << 20);
    let first = service.announce("distance", body.len());
    service.wait_for("memory_bytes", |bytes| bytes == 12 << 20);

    service.ask("distance", &body).problem(503, "overloaded", "memory");
    check_cheap_requests_pass(&service);

    assert_eq!(first.write(&body).reply().answer()["distance"], 4);
    assert_eq!(service.ask("distance", &body).answer()["distance"], 4);
    service.wait_until_idle();
}

#[test]
fn an_unread_reply_counts_against_the_budget_until_it_is_read() {
    let service = Service::start(&["--max-memory=80MiB", "--deadline=1h"]);
    let map = r#"{"board":2048,"start":[0,0]}"#;
    let mut unread = service.begin("map", map);
    service.wait_for(r#"requests_total{route="/v1/knight/map",status="200"}"#, |count| count == 1);

    service.ask("map", map).problem(503, "overloaded", "memory");
    check_cheap_requests_pass(&service);

    assert_eq!(unread.reply().status, 200);
    service.wait_until_idle();
    assert_eq!(service.ask("map", map).status, 200);
}

#[test]
fn what_could_never_fit_is_a_limit_and_not_worth_retrying() {
    let service = Service::start(&["--max-memory=4MiB"]);
    let search =
        json!({"board": "infinite", "start": [0, 0], "target": [1e14, 0], "blocked": [[1, 2]]});
    for body in [search.to_string(), padded(2 << 20)] {
        let problem = service.ask("distance", body).problem(422, "limit_exceeded", "--max-memory");
        assert_eq!(problem["maximum"], 4 << 20);
    }
    service.wait_until_idle();
}
