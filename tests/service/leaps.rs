//! Other pieces, on every route and in the commands.

use serde_json::{Value, json};

use crate::command::run;
use crate::harness::{QUERY, Service, command};

#[test]
fn every_route_takes_leaps_with_grids_marks_and_names() {
    let service = Service::start(&[]);
    let board =
        json!({"grid": "S#E\n...\n", "legend": {"free": [".", "S", "E"], "blocked": ["#"]}});
    let (start, target) = (json!({"mark": "S"}), json!({"mark": "E"}));
    let way = json!({"distance": 4, "path": ["a2", "a1", "b1", "c1", "c2"], "next": ["a1"]});
    for (route, mut request, answer) in [
        ("distance", json!({"start": start, "target": target}), json!({"distance": 4})),
        ("path", json!({"start": "a2", "target": target}), way.clone()),
        (
            "map",
            json!({"start": start, "occupied": ["c1"]}),
            json!({"distances": [[0, -1, -1], [1, 2, 3]]}),
        ),
        (
            "batch",
            json!({"paths": true, "queries": [{"start": "a2", "target": "c2"}]}),
            json!({"results": [way], "failed": 0}),
        ),
        (
            "matrix",
            json!({"starts": [start], "targets": [target, "b1"], "blocked": ["c1"]}),
            json!({"distances": [[-1, 2]]}),
        ),
        (
            "reach",
            json!({"starts": ["b1"], "max_moves": 1}),
            json!({"results": [{"layers": [["b1"], ["a1", "c1"]]}]}),
        ),
    ] {
        (request["board"], request["leaps"]) = (board.clone(), json!([[1, 0]]));
        assert_eq!(service.ask(route, request.to_string()).answer(), answer, "{route}");
    }
}

fn with_leaps(leaps: Value) -> Value {
    let mut query: Value = serde_json::from_str(QUERY).unwrap();
    query["leaps"] = leaps;
    query
}

#[test]
fn each_query_of_a_batch_has_its_own_piece_unless_they_share_a_board() {
    let service = Service::start(&[]);
    let own = json!({"queries": [with_leaps(json!([[1, 1]])), with_leaps(Value::Null)]});
    assert_eq!(
        service.ask("batch", own.to_string()).answer()["results"],
        json!([{"distance": 2}, {"distance": 4}])
    );
    let shared =
        json!({"board": 8, "queries": [{"start": "a1", "target": "b2", "leaps": [[1, 1]]}]});
    assert_eq!(
        service.ask("batch", shared.to_string()).answer()["results"][0]["error"]["pointer"],
        "/queries/0/leaps"
    );
    service.ask("batch", r#"{"leaps":[[1,1]],"queries":[]}"#).problem(
        422,
        "invalid_request",
        "shared board",
    );
}

#[test]
fn bad_leaps_are_refused_with_their_cause() {
    let service = Service::start(&[]);
    for (leaps, pointer, cause) in [
        (json!([]), "", "is empty"),
        (json!([1, 3]), "", "write [[1, 3]]"),
        (json!("Camel"), "", "For a camel, write [[1, 3]]"),
        (json!(["king"]), "", "[[0, 1], [1, 1]]"),
        (json!("rook"), "", "a list of leaps"),
        (json!(vec![[1, 3]; 9]), "", "at most 8"),
        (json!([[1, 3], [0, 0]]), "/1", "doesn't move"),
        (json!([[1, -2]]), "/0", "leave the sign out"),
        (json!([[1, 10_001]]), "/0", "from 0 to 10000"),
        (json!([[1, 2, 3]]), "/0", "two whole numbers"),
    ] {
        let problem = service.ask("distance", with_leaps(leaps).to_string()).problem(
            422,
            "invalid_request",
            cause,
        );
        assert_eq!(problem["pointer"], format!("/leaps{pointer}"));
    }
}

#[test]
fn a_search_past_the_limit_is_refused_and_names_it() {
    let service = Service::start(&["--max-search-squares=1000"]);
    let request = r#"{"board":"infinite","leaps":[[2,3]],"blocked":[[2,3]],"start":[0,0],"target":[20000,30000]}"#;
    assert_eq!(
        service.ask("distance", request).problem(422, "limit_exceeded", "--max-search-squares")["maximum"],
        1000
    );
}

#[test]
fn solve_takes_leaps() {
    let solve = |arguments: &str| run(command().arg("solve").args(arguments.split(' ')), b"");
    assert_eq!(solve("--leap 0,1 --leap 1,1 8 a1 h3").1, "7\n");
    for (leap, cause) in [
        ("king", "--leap 0,1 --leap 1,1"),
        ("-1,2", "negative"),
        ("1;3", "like 1,3"),
        ("0,0", "doesn't move"),
    ] {
        let (succeeded, _, complaint) = solve(&format!("--leap {leap} 8 a1 h3"));
        assert!(!succeeded && complaint.contains(cause), "{complaint}");
    }
}
