//! Squares that are named by their mark in a grid.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::Service;

fn mark(mark: impl Into<Value>) -> Value {
    json!({"mark": mark.into()})
}

#[test]
fn a_mark_stands_for_its_squares_on_every_route() {
    let (service, rng) = (Service::start(&[]), &mut Rng::with_seed(1));
    let legend = json!({"free": [".", "K", 7, "elf"], "blocked": ["█"]});
    for round in 0..60 {
        let (rows, cols, origin) = (rng.usize(2..9), rng.usize(2..150), round % 2);
        let mut marks: Vec<_> =
            (2..rows * cols).map(|_| rng.choice([".", ".", "elf", "█"]).unwrap()).collect();
        marks.extend(["K", "7.0"]);
        rng.shuffle(&mut marks);
        let lines: Vec<_> = marks.chunks(cols).map(|row| row.join(",")).collect();
        let with_a_header = format!("{rows} {cols}\n{}", lines.join("\r\n"));
        let grid =
            &[json!(lines), json!(with_a_header), json!(marks.chunks(cols).collect::<Vec<_>>())]
                [round % 3];
        let at = |wanted| -> Vec<_> {
            let places = (0..marks.len()).filter(|&place| marks[place] == wanted);
            places.map(|place| json!([place / cols + origin, place % cols + origin])).collect()
        };
        let (knight, goal, elves) = (&at("K")[0], &at("7.0")[0], at("elf"));
        let walls_and_elves = [at("█"), elves.clone(), elves.clone()].concat();
        for (route, by_mark, by_number) in [
            (
                "path",
                json!({"start": mark("K"), "target": mark(7), "occupied": [mark("elf"), mark("elf")]}),
                json!({"start": knight, "target": goal, "occupied": elves}),
            ),
            (
                "batch",
                json!({"queries": [{"start": mark("K"), "target": goal}, {"start": goal, "target": mark("K")}]}),
                json!({"queries": [{"start": knight, "target": goal}, {"start": goal, "target": knight}]}),
            ),
            (
                "matrix",
                json!({"starts": [mark("█"), mark("elf"), mark("elf")], "targets": [mark("7")]}),
                json!({"starts": walls_and_elves, "targets": [goal]}),
            ),
            (
                "reach",
                json!({"starts": [mark("elf")], "max_moves": 1}),
                json!({"starts": elves, "max_moves": 1}),
            ),
            (
                "map",
                json!({"starts": [mark("K")], "blocked": [mark("elf")]}),
                json!({"start": knight, "blocked": elves}),
            ),
        ] {
            let [by_mark, by_number] = [by_mark, by_number].map(|mut request| {
                request["board"] = json!({"grid": grid, "legend": legend});
                request["origin"] = json!(origin);
                service.ask(route, request.to_string()).answer()
            });
            assert_eq!(by_mark, by_number, "{route} on {grid}");
        }
    }
}

#[test]
fn a_mark_mixes_with_names_and_a_fault_in_one_is_named() {
    let service = Service::start(&[]);
    let grid = json!({"grid": "K.E\n..E", "legend": {"free": [".", "K", "E", "H"], "blocked": []}});
    let ask = |board: &Value, target: Value| {
        service
            .ask("path", json!({"board": board, "start": mark("K"), "target": target}).to_string())
    };
    assert_eq!(ask(&grid, json!("c1")).answer()["path"], json!([[0, 0], [1, 2]]));
    for (target, pointer, cause) in [
        (mark("E"), "/target", "2 squares have"),
        (mark("H"), "/target", "0 squares have"),
        (mark("k"), "/target/mark", "legend lists"),
        (mark(json!([])), "/target/mark", "a string"),
        (json!({"mark": "K", "col": 0}), "/target/col", "beside mark"),
    ] {
        assert_eq!(ask(&grid, target).problem(422, "invalid_request", cause)["pointer"], pointer);
    }
    ask(&json!(8), json!("c1")).problem(422, "invalid_request", "only a grid");
}

#[test]
fn a_blocked_mark_is_refused_wherever_a_journey_should_end_on_it() {
    let service = Service::start(&[]);
    let board = json!({"grid": "...\n..#"});
    let (corner, wall) = (json!([0, 0]), mark("#"));
    for (route, mut request, pointer) in [
        ("distance", json!({"start": corner, "target": wall}), "/target"),
        ("path", json!({"start": corner, "target": wall}), "/target"),
        ("matrix", json!({"starts": [], "targets": [corner, wall]}), "/targets/1"),
        ("map", json!({"start": corner, "occupied": [wall]}), "/occupied/0"),
        ("reach", json!({"starts": [], "max_moves": 1, "occupied": [wall]}), "/occupied/0"),
    ] {
        request["board"] = board.clone();
        let problem =
            service.ask(route, request.to_string()).problem(422, "invalid_request", "as free");
        assert_eq!(problem["pointer"], pointer);
    }
    let queries = json!([{"start": wall, "target": corner}, {"start": corner, "target": wall}]);
    let batch = json!({"board": board, "blocked": [wall], "queries": queries});
    let results = &service.ask("batch", batch.to_string()).answer()["results"];
    assert_eq!(results[0]["distance"], 1);
    assert_eq!(results[1]["error"]["pointer"], "/queries/1/target");
}

#[test]
fn a_long_mark_is_the_same_with_escapes() {
    let long = "é".repeat(2000);
    let board = json!({"grid": [[long, ".", "."], [".", ".", "."]], "legend": {"free": [long, "."], "blocked": []}});
    let request = json!({"board": board, "start": mark(&*long), "target": [1, 2]}).to_string();
    let reply = Service::start(&[]).ask("distance", request.replace('é', r"\u00e9"));
    assert_eq!(reply.answer()["distance"], 1);
}

#[test]
fn a_request_may_name_32_marks_as_often_as_it_likes() {
    let service = Service::start(&[]);
    let all: Vec<_> = (100..140).collect();
    let board = json!({"grid": [all], "legend": {"free": all, "blocked": []}});
    let ask = |count| {
        let starts: Vec<_> =
            all[..count].iter().cycle().take(1000).map(|&number| mark(number)).collect();
        service.ask("map", json!({"board": board, "starts": starts}).to_string())
    };
    ask(32).answer();
    assert_eq!(ask(33).problem(422, "invalid_request", "32")["pointer"], "/starts/32/mark");
}

/// Written out, any of these lists would be far more than the memory.
#[test]
fn a_mark_is_not_written_out_past_a_limit_or_twice_into_a_set() {
    let service = Service::start(&["--max-memory=16MiB", "--max-map-squares=1000000"]);
    let board = json!({"grid": vec![".".repeat(1001); 1000]});
    let everything = vec![mark("."); 20_000];
    for (route, request, limit) in [
        (
            "matrix",
            json!({"board": board, "starts": everything, "targets": []}),
            "max-matrix-pairs",
        ),
        ("reach", json!({"board": board, "starts": everything, "max_moves": 0}), "max-map-squares"),
        ("map", json!({"board": board, "starts": everything}), "max-map-squares"),
    ] {
        assert_eq!(
            service.ask(route, request.to_string()).problem(422, "limit_exceeded", limit)["limit"],
            limit
        );
    }
    let request =
        json!({"board": board, "occupied": everything, "start": [0, 0], "target": [1, 2]});
    assert_eq!(service.ask("distance", request.to_string()).answer()["distance"], 1);
}
