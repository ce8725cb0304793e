//! The pool's queue, deadline and memory budget.

use serde_json::json;

use crate::harness::{ENDLESS, QUERY, Service, endless_batch, eventually, padded};

/// A small body that asks for a lot of work.
const LARGE_MAP: &str = r#"{"board":600,"start":[0,0]}"#;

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
    let service = Service::start(&["--workers=1", "--deadline=5s", ENDLESS]);
    let mut running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    // It gets the worker for a moment at the end, which makes it no search that was too long.
    let mut waiting = service.begin("batch", endless_batch());
    running.reply().problem(504, "deadline_exceeded", "5s");
    waiting.reply().problem(503, "overloaded", "no worker");
    service.wait_until_idle();
}

#[test]
fn under_a_backlog_the_newest_request_is_answered_first() {
    let service = Service::start(&["--workers=1", "--deadline=30s", ENDLESS]);
    let running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    let _oldest = service.begin("batch", endless_batch());
    service.wait_for("queue_depth", |depth| depth == 1);
    std::thread::sleep(std::time::Duration::from_millis(3100));
    let mut newest = service.begin("map", LARGE_MAP);
    service.wait_for("queue_depth", |depth| depth == 2);
    drop(running);
    newest.reply().answer();
    assert_eq!(service.metric(r#"requests_total{route="/v1/knight/batch",status="503"}"#), Some(0));
}

#[test]
fn small_requests_are_sorted_by_their_time_and_mistakes_need_no_worker() {
    let service = Service::start(&["--workers=1", "--max-queue=0", "--deadline=1h", ENDLESS]);
    let _running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    let misspelt = json!({"board": 8, "queries": vec![json!({"strat": 0}); 500]});
    let strip = json!({"board": {"rows": 3, "cols": 9000}, "start": [0, 0], "target": [0, 4000]});
    for (route, request) in [("batch", misspelt), ("path", strip)] {
        service.ask(route, request.to_string()).problem(503, "overloaded", "queue");
    }
    service.ask("map", r#"{"board":600,"start":[600,0]}"#).problem(422, "off_board", "start");
    service.ask("batch", format!(r#"{{"queries":[{QUERY},{QUERY},7]}}"#)).answer();
    service.ask("path", QUERY).answer();
}

#[test]
fn with_no_queue_a_lone_client_is_never_refused() {
    let service = Service::start(&["--workers=1", "--max-queue=0"]);
    let (body, mut client) = (padded(20_000), service.connect());
    for _ in 0..2000 {
        client = client.head("POST /v1/knight/distance", &[], body.len()).write(&body);
        assert_eq!(client.reply().status, 200);
    }
}

#[test]
fn an_upload_holds_only_what_has_arrived_and_makes_way_if_it_stalls() {
    let service = Service::start(&["--max-memory=64MiB", "--deadline=1h"]);
    let body = padded(12 << 20);
    let mut silent: Vec<_> = (0..8).map(|_| service.announce("distance", body.len())).collect();
    let mut stalled = service.announce("distance", body.len()).write(&body[..11 << 20]);
    service.wait_for("memory_bytes", |bytes| bytes == 11 << 20);
    check_cheap_requests_pass(&service);

    eventually(|| (service.ask("distance", &body).status == 200).then_some(()));
    stalled.reply().problem(503, "overloaded", "stalled");
    assert_eq!(silent.remove(0).write(&body).reply().answer()["distance"], 4);
    service.wait_until_idle();
}

#[test]
fn an_upload_that_does_not_fit_gets_a_readable_503() {
    let service = Service::start(&["--workers=1", "--max-memory=64MiB", "--deadline=1h", ENDLESS]);
    let running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    let body = padded(12 << 20);
    let mut waiting = service.begin("distance", &body);
    service.wait_for("queue_depth", |depth| depth == 1);

    service.ask("distance", &body).problem(503, "overloaded", "memory");
    check_cheap_requests_pass(&service);

    drop(running);
    assert_eq!(waiting.reply().answer()["distance"], 4);
    service.wait_until_idle();
}

#[test]
fn of_large_requests_that_each_fit_alone_one_at_least_is_answered() {
    let service = Service::start(&["--workers=8", "--max-memory=32MiB", "--deadline=1h"]);
    let blocked: Vec<_> = (0..100_000).map(|n| [n / 300 * 16 + 9, n % 300 * 16]).collect();
    let request =
        json!({"board": "infinite", "start": [0, 0], "target": [2, 2], "blocked": blocked});
    let request = request.to_string();
    for _ in 0..5 {
        let statuses = std::thread::scope(|threads| {
            let clients =
                [(); 8].map(|()| threads.spawn(|| service.ask("distance", &request).status));
            clients.map(|client| client.join().unwrap())
        });
        assert!(statuses.contains(&200), "{statuses:?}");
        assert!(statuses.iter().all(|status| [200, 503].contains(status)), "{statuses:?}");
    }
}

#[test]
fn an_unread_reply_counts_against_the_budget_until_it_is_read() {
    let service = Service::start(&["--max-memory=80MiB", "--deadline=1h"]);
    let map = r#"{"board":2048,"start":[0,0]}"#;
    let mut unread = service.begin("map", map);
    service.wait_for_replies("map", 200, 1);

    service.ask("map", map).problem(503, "overloaded", "memory");
    check_cheap_requests_pass(&service);

    assert_eq!(unread.reply().status, 200);
    service.wait_until_idle();
    assert_eq!(service.ask("map", map).status, 200);
}

#[test]
fn what_could_never_fit_is_a_limit_and_not_worth_retrying() {
    let service = Service::start(&["--max-memory=4MiB"]);
    let map = json!({"board": 2048, "start": [0, 0]});
    for (route, body) in [("map", map.to_string()), ("distance", padded(2 << 20))] {
        let problem = service.ask(route, body).problem(422, "limit_exceeded", "--max-memory");
        assert_eq!(problem["maximum"], 4 << 20);
    }
    service.wait_until_idle();
}
