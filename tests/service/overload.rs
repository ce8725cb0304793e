//! The pool's queue, deadline and memory budget.

use std::thread::scope;

use serde_json::json;

use crate::harness::{QUERY, Service, endless_batch, padded};

/// A small body that asks for a lot of work.
const LARGE_MAP: &str = r#"{"board":1400,"start":[0,0]}"#;

#[track_caller]
fn check_cheap_requests_pass(service: &Service) {
    assert_eq!(service.ask("distance", QUERY).answer()["distance"], 4);
    service.ask("map", r#"{"board":64,"start":[0,0],"blocked":[[1,2]]}"#).answer();
    assert_eq!(["/healthz", "/readyz"].map(|probe| service.get(probe).status), [200; 2]);
}

#[test]
fn a_full_queue_refuses_heavy_work_alone_and_hang_ups_empty_it() {
    let service = Service::start(&["--workers=1", "--max-queue=1", "--deadline=1h"]);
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
    assert_eq!(next.reply().answer()["distances"][1399][1399], 934);
    service.wait_until_idle();
}

#[test]
fn the_deadline_stops_a_search_and_the_log_shows_where_its_time_went() {
    let service = Service::start(&["--workers=1", "--deadline=2s"]);
    service.ask("batch", endless_batch()).problem(504, "deadline_exceeded", "2s");
    let line: serde_json::Value =
        serde_json::from_str(&service.logged("deadline_exceeded")).unwrap();
    for phase in ["body_seconds", "waiting_seconds", "working_seconds"] {
        assert!(line[phase].is_f64(), "{line}");
    }
    assert_eq!(line["body_bytes"], endless_batch().len());
    service.wait_until_idle();
}

#[test]
fn short_requests_are_answered_while_every_worker_has_a_long_job() {
    let service = Service::start(&["--workers=1", "--deadline=1h"]);
    let running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    let mut longer = service.begin("map", LARGE_MAP);
    let grid = vec![".".repeat(999) + "#"; 1000];
    let on_a_grid = json!({"board": {"grid": grid}, "start": [0, 0], "target": [2, 2]});
    assert_eq!(service.ask("distance", on_a_grid.to_string()).answer()["distance"], 4);
    service.ask("map", r#"{"board":256,"start":[0,0]}"#).answer();
    check_cheap_requests_pass(&service);

    service.wait_for("queue_depth", |depth| depth == 1);
    drop(running);
    longer.reply().answer();
}

#[test]
fn a_burst_of_cheap_requests_is_answered_while_the_heavy_queue_is_full() {
    let service = Service::start(&["--workers=1", "--max-queue=1", "--deadline=1h"]);
    let _heavy = [(); 2].map(|()| service.begin("batch", endless_batch()));
    service.wait_for("queue_depth", |depth| depth == 1);
    service.wait_for("busy_workers", |workers| workers == 1);
    let map = r#"{"board":64,"start":[0,0],"blocked":[[1,2]]}"#;
    let expected = service.ask("map", map).answer();
    for mut client in [(); 200].map(|()| service.begin("map", map)) {
        assert_eq!(client.reply().answer(), expected);
    }
}

#[test]
fn a_cut_strip_is_cheap() {
    let service = Service::start(&["--workers=1", "--max-queue=0", "--deadline=1h"]);
    let _running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    let board = json!({"rows": 2, "cols": 8_000_000});
    let request = json!({"board": board, "start": [0, 4_000_000], "target": [0, 4_000_008], "blocked": [[0, 4_000_004]]});
    // The heavy lane has no room, as the same request shows once its body is too long to be cheap.
    assert_eq!(service.ask("distance", request.to_string()).answer()["distance"], -1);
    service.ask("distance", request.to_string() + &" ".repeat(20_000)).problem(
        503,
        "overloaded",
        "queue",
    );
}

#[test]
fn small_requests_are_sorted_by_their_steps_and_mistakes_need_no_worker() {
    let service = Service::start(&["--workers=1", "--max-queue=0", "--deadline=1h"]);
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
fn a_silent_upload_holds_nothing_and_one_that_has_begun_makes_way_if_it_stalls() {
    let service = Service::start(&["--max-memory=64MiB", "--deadline=1h"]);
    let body = padded(12 << 20);
    let mut silent: Vec<_> = (0..8).map(|_| service.announce("distance", body.len())).collect();
    let mut stalled = service.announce("distance", body.len()).write(&body[..11 << 20]);
    service.wait_for("memory_bytes", |bytes| bytes == 12 << 20);
    check_cheap_requests_pass(&service);

    service.ask("distance", &body).answer();
    stalled.reply().problem(503, "overloaded", "stalled");
    assert_eq!(silent.remove(0).write(&body).reply().answer()["distance"], 4);
    service.wait_until_idle();
}

#[test]
fn an_upload_that_does_not_fit_waits_if_the_queue_has_room() {
    let flags = ["--workers=1", "--max-queue=2", "--max-memory=64MiB", "--deadline=1h"];
    let service = Service::start(&flags);
    let running = service.begin("batch", endless_batch());
    service.wait_for("busy_workers", |workers| workers == 1);
    let body = padded(12 << 20);
    let mut waiting = service.begin("distance", &body);
    service.wait_for("queue_depth", |depth| depth == 1);

    let statuses = scope(|threads| {
        let late = [(); 2].map(|()| threads.spawn(|| service.ask("distance", &body).status));
        service.wait_for_replies("distance", 503, 1);
        assert_eq!(service.metric("queue_depth"), Some(2));
        check_cheap_requests_pass(&service);
        drop(running);
        late.map(|client| client.join().unwrap())
    });
    assert!(statuses == [200, 503] || statuses == [503, 200], "{statuses:?}");
    assert_eq!(waiting.reply().answer()["distance"], 4);
    service.wait_until_idle();
}

/// Requests of many sizes, of which only a few fit the memory together.
fn large_requests() -> Vec<(&'static str, String)> {
    let blocked: Vec<_> = (0..100_000).map(|n| [n / 300 * 16 + 9, n % 300 * 16]).collect();
    let grid = vec![".".repeat(1999) + "#"; 2000].join("\n");
    let on = |board| json!({"board": board, "start": [0, 0], "target": [2, 2]});
    let mut scattered = on(json!("infinite"));
    scattered["blocked"] = json!(blocked);
    [
        ("distance", scattered),
        ("distance", on(json!({"grid": grid}))),
        ("map", json!({"board": 1000, "start": [0, 0]})),
        ("map", json!({"board": 2000, "start": [0, 0]})),
        ("reach", json!({"board": "infinite", "starts": [[0, 0]], "max_moves": 190})),
    ]
    .map(|(route, request)| (route, request.to_string()))
    .into()
}

#[test]
fn a_burst_is_answered_whole_and_within_the_advised_memory() {
    let service = Service::start(&["--workers=16", "--max-memory=64MiB", "--deadline=1h"]);
    let requests = large_requests();
    scope(|threads| {
        for (route, body) in requests.iter().cycle().take(40) {
            threads.spawn(|| assert_eq!(service.ask(route, body.as_str()).status, 200));
        }
    });
    service.wait_until_idle();
    if cfg!(target_os = "linux") {
        assert!(
            service.process_status("VmHWM") <= 96 << 10,
            "{} KiB",
            service.process_status("VmHWM")
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_threads_for_connections_are_no_more_than_the_workers_or_the_cores() {
    // These are the main one, the log's and the allocator's.
    const OTHER_THREADS: u64 = 3;
    let threads = |workers| Service::start(&[workers]).process_status("Threads") - OTHER_THREADS;
    let cores = std::thread::available_parallelism().unwrap().get() as u64;
    assert_eq!([threads("--workers=1"), threads("--workers=1024")], [1, cores]);
}

#[test]
fn an_unread_reply_counts_against_the_budget_until_it_is_read() {
    let service = Service::start(&["--max-memory=80MiB", "--deadline=1h"]);
    let map = r#"{"board":2048,"start":[0,0]}"#;
    let mut unread = service.begin("map", map);
    service.wait_for_replies("map", 200, 1);

    let mut waiting = service.begin("map", map);
    service.wait_for("queue_depth", |depth| depth == 1);
    check_cheap_requests_pass(&service);
    service.ask("map", r#"{"board":300,"start":[0,0]}"#).answer();

    assert_eq!([unread.reply().status, waiting.reply().status], [200; 2]);
    service.wait_until_idle();
}

#[test]
fn what_could_never_fit_is_a_limit_that_names_the_least_setting() {
    let map = json!({"board": 1024, "start": [0, 0]});
    for (route, body) in [("map", map.to_string()), ("distance", padded(2 << 20))] {
        let mut mebibytes = 4;
        // A job may need more again further on, so the advice is followed until it is enough.
        let reply = loop {
            let service = Service::start(&[&format!("--max-memory={mebibytes}MiB")]);
            let reply = service.ask(route, &body);
            service.wait_until_idle();
            if reply.status == 200 {
                break Service::start(&[&format!("--max-memory={}MiB", mebibytes - 1)])
                    .ask(route, &body);
            }
            let problem = reply.problem(422, "limit_exceeded", "--max-memory to at least");
            assert_eq!(problem["maximum"], mebibytes << 20);
            let advice = problem["detail"].as_str().unwrap().rsplit(' ').next().unwrap();
            let least = advice.strip_suffix("MiB.").unwrap().parse().unwrap();
            assert!(least > mebibytes);
            mebibytes = least;
        };
        reply.problem(422, "limit_exceeded", &format!("at least {mebibytes}MiB"));
    }
}
