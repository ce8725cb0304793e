//! Bodies as they really arrive: read rightly, or refused with their cause.

use crate::harness::{QUERY, Service};

/// `QUERY` with one piece of its text replaced.
fn edited(old: &str, new: &str) -> String {
    assert!(QUERY.contains(old));
    QUERY.replacen(old, new, 1)
}

fn adding(field: &str) -> String {
    edited("}", &format!(",{field}}}"))
}

#[test]
fn harmless_differences_give_the_same_answer() {
    let service = Service::start(&[]);
    let eights = ["8.0", "8e0", "0.8E+1", "800e-2", "0.00000000000000000008e20"];
    let bodies = eights.map(|eight| edited("8", eight)).into_iter().chain([
        format!("\u{feff} {}\r\n", QUERY.replace(',', " ,\r\n\t").replace(':', " : ")),
        edited("[0,0]", "[-0.0,0e99999999999999999999]"),
        edited("board", r"\u0062oard"),
        adding(r#""origin":null,"blocked":null,"occupied":null"#),
        r#"{"board":"INFINITE","start":[0,0],"target":[2,2]}"#.into(),
        adding(r#""blocked":[ ]"#),
        r#"{"target":{"col":2,"row":2},"start":[0,0],"board":{"cols":8,"rows":8}}"#.into(),
        r#"{"board":8,"origin":1,"start":"A1","target":"b2"}"#.into(),
        r#"{"board":{"grid":["\u002e..","...","..."]},"start":[0,0],"target":[2,2]}"#.into(),
        r#"{"board":"infinite","origin":1,"start":[370575862117905.00,-1e15],"target":[370575862117907,-999999999999998]}"#.into(),
    ]);
    for body in bodies {
        assert_eq!(service.ask("distance", &body).answer()["distance"], 4, "{body}");
    }
    for header in ["Content-Type: application/x-www-form-urlencoded", "Content-Encoding: identity"]
    {
        assert_eq!(
            service.send("POST /v1/knight/distance", &[header], QUERY).answer()["distance"],
            4
        );
    }
}

#[test]
fn what_is_not_json_is_named() {
    let service = Service::start(&[]);
    let utf16 =
        |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect();
    let cases: [(Vec<u8>, &str); _] = [
        (vec![], "empty"),
        ("\u{feff} \r\n".into(), "empty"),
        (utf16(u16::to_le_bytes, &format!("\u{feff}{QUERY}")), "must be UTF-8"),
        (utf16(u16::to_le_bytes, QUERY), "must be UTF-8"),
        (utf16(u16::to_be_bytes, QUERY), "must be UTF-8"),
        (vec![0x1f, 0x8b, 8, 0], "Content-Encoding: gzip"),
        (b"{\"caf\xe9\":1}".into(), "UTF-8 at byte 6"),
        (edited("}", "").into(), "ends too soon"),
        (edited(",\"start", ",\n  ,\"start").into(), "line 2 column 3"),
        (edited("\"start\"", "“start”").into(), "“start”"),
        (edited(":8", ":\u{a0}8").into(), r"\u{a0}"),
        (edited("}", ",\r\n}").into(), "trailing comma"),
        (edited("2]", "2, ]").into(), "trailing comma"),
        (QUERY.repeat(2).into(), "trailing characters"),
        (QUERY.replace('"', "").into(), "double quotes"),
        ("'{board:8}'".into(), "shell"),
        ("board=8&start=0".into(), "as JSON, once."),
        (format!("data={QUERY}").into(), "as JSON, once."),
        ("[object Object]".into(), "as JSON, once."),
        (QUERY.replace('"', "'").into(), "as JSON, once."),
        ("[".repeat(1 << 20).into(), "ends too soon"),
    ];
    for (body, cause) in cases {
        service.ask("distance", body).problem(400, "malformed_json", cause);
    }
}

#[test]
fn an_invalid_request_is_pointed_at_and_explained() {
    let service = Service::start(&[]);
    let grid = |rows: &str| edited("8", &format!(r#"{{"grid":{rows}}}"#));
    let named = |board: &str| format!(r#"{{"board":{board},"start":"a1","target":"b3"}}"#);
    for (body, pointer, cause) in [
        (
            r#"{"n":8,"startRow":0}"#.into(),
            "/n",
            r#"{"board": 8, "start": [0, 0], "target": [2, 2]}"#,
        ),
        (adding(r#""Bloked":[]"#), "/Bloked", r#"did you mean "blocked""#),
        (adding(r#""a/~\n":1"#), "/a~1~0\n", r#""a/~\n""#),
        (adding(r#""\ud800":1"#), r"/\ud800", "unknown field"),
        (adding(&format!(r#""{}":1"#, "x".repeat(100_000))), "", "xxx…"),
        (adding(r#""b\u006fard":9"#), "/board", "twice"),
        (adding(r#""origin":null,"origin":1"#), "/origin", "twice"),
        (
            edited("8", r#"["]\\", "\"}", {"[": 1}]"#),
            "/board",
            r#"is ["]\\", "\"}", {"[": 1}], but"#,
        ),
        (adding(r#""origin":2"#), "/origin", "0 or 1"),
        (adding(r#""blocked":[1,2]"#), "/blocked/0", "must be a square"),
        (adding(r#""blocked":"b3""#), "/blocked", "a list of squares"),
        (adding(r#""blocked":["b3"]"#), "/start", r#"it is [0,0], but blocked has "b3""#),
        (adding(r#""occupied":[[0,0],7]"#), "/occupied/1", "must be a square"),
        (serde_json::json!(QUERY).to_string(), "", "only once"),
        (edited("target", "targets"), "/targets", "/v1/knight/matrix"),
        (edited("[2,2]", r#"{"x":2,"y":2}"#), "/target/x", "y is the row"),
        (edited("8", r#"{"Width":8,"Height":8}"#), "/board/Width", "height is the number of rows"),
        ("[8,[0,0],[2,2]]".into(), "", "must be an object"),
        ("{}".into(), "/board", "missing"),
        (edited("[2,2]", "null"), "/target", "is null"),
        (edited("[2,2]", r#"{"row":2}"#), "/target/col", "missing"),
        (edited("[2,2]", "[2,2,2]"), "/target", "two numbers"),
        (edited("[2,2]", "[2,1000000000000001]"), "/target/1", "10^15"),
        (edited("[2,2]", "[-9223372036854775808,2]"), "/target/0", "-10^15"),
        (edited("[2,2]", r#""c3""#), "/target", "mixes names"),
        (edited("[0,0]", r#""a01""#), "/start", "must be a square"),
        (edited("8", "0"), "/board", "from 1 to"),
        (edited("8", "8.5"), "/board", "whole number"),
        (edited("8", "8.00000000000000000001"), "/board", "whole number"),
        (edited("8", "8e999"), "/board", "10^15"),
        (edited("8", "8e-99999999999999999999"), "/board", "whole number"),
        (edited("8", r#""8""#), "/board", "without quotes"),
        (edited("8", "[8,8]"), "/board", r#""rows""#),
        (edited("8", r#"{"rows":2,"grid":["."]}"#), "/board/rows", "2 × any"),
        (grid("[]"), "/board/grid", "a list of rows"),
        (grid(r#"[""]"#), "/board/grid", "a list of rows"),
        (grid(r#"["...",".."]"#), "/board/grid/1", "equally long"),
        (grid(r#"["...",".♞."]"#), "/board/grid/1", r#""♞" in column 2"#),
        (named("27"), "/start", "26 columns"),
        (named(r#""infinite""#), "/start", "finite"),
    ] {
        let problem = service.ask("distance", body).problem(422, "invalid_request", cause);
        assert_eq!(problem["pointer"], pointer);
    }
    for (route, body, pointer, cause) in [
        ("map", QUERY, "/target", "unknown field"),
        ("map", r#"{"board":"infinite","start":[0,0]}"#, "/board", "finite"),
        ("matrix", r#"{"board":8,"starts":[0,0],"targets":[]}"#, "/starts/0", "must be a square"),
        ("matrix", r#"{"board":8,"starts":["a1"],"targets":[[0,0]]}"#, "/targets/0", "starts has"),
        ("matrix", r#"{"board":8,"starts":[]}"#, "/targets", "missing"),
        ("reach", r#"{"board":8,"starts":[],"max_moves":-1}"#, "/max_moves", "from 0"),
        ("batch", r#"{"occupied":[[0,0]],"queries":[]}"#, "/occupied", "shared board"),
        ("batch", r#"{"origin":1,"queries":[]}"#, "/origin", "shared board"),
        ("batch", r#"{"blocked":[[0,0]],"queries":[]}"#, "/blocked", "shared board"),
        ("batch", r#"{"paths":1,"queries":[]}"#, "/paths", "true or false"),
        ("batch", r#"{"board":8}"#, "/queries", "missing"),
    ] {
        assert_eq!(
            service.ask(route, body).problem(422, "invalid_request", cause)["pointer"],
            pointer
        );
    }
}

#[test]
fn a_square_off_the_board_gets_the_range_and_a_hint_only_if_it_would_help() {
    let service = Service::start(&[]);
    for (body, pointer, ending) in [
        (
            edited("[0,0],\"target\":[2,2]", "[1,1],\"target\":[8,1]"),
            "/target",
            r#"rows run from 0 to 7. If you count from 1, use "origin": 1."#,
        ),
        (edited("[2,2]", "[8,1]"), "/target", "rows run from 0 to 7."),
        (adding(r#""blocked":[[8,8]]"#), "/blocked/0", "rows run from 0 to 7."),
        (adding(r#""origin":1,"occupied":[[0,1],[8,8]]"#), "/occupied/0", "rows run from 1 to 8."),
        (edited("8", r#"{"rows":3,"cols":4}"#).replace("[2,2]", "[3,2]"), "/target", "swap them."),
        (edited("[2,2]", "[0,8]"), "/target", "cols run from 0 to 7."),
        (
            adding(r#""origin":1"#),
            "/start",
            r#"from 1 to 8. If you count from 0, use "origin": 0."#,
        ),
        (adding(r#""blocked":[[1,1],[-1,0]]"#), "/blocked/1", "rows run from 0 to 7."),
        (edited("[0,0]", r#""i1""#), "/start", "from a1 to h8."),
        (edited("[0,0]", r#""a0""#), "/start", "from a1 to h8."),
    ] {
        let problem = service.ask("distance", body).problem(422, "off_board", ending);
        assert!(problem["detail"].as_str().unwrap().ends_with(ending), "{problem}");
        assert_eq!(problem["pointer"], pointer);
    }
}

#[test]
fn a_wrong_route_or_method_is_a_problem_too() {
    let service = Service::start(&[]);
    service.get("/v1/knight").problem(404, "not_found", "/v1/knight/distance");
    service.get(&"/distnace".repeat(999)).problem(404, "not_found", "/distnace/dis…");
    for (request, allowed) in [("GET /v1/knight/distance", "POST"), ("POST /healthz", "GET,HEAD")] {
        let reply = service.send(request, &[], "");
        reply.problem(405, "method_not_allowed", "POST");
        assert_eq!(reply.headers["allow"], allowed);
    }
}

#[test]
fn a_field_in_the_query_string_is_refused_and_any_other_parameter_ignored() {
    let service = Service::start(&[]);
    for (url, field) in [
        ("distance?origin=1", "origin"),
        ("path?key=1&blocked[]=a1", "blocked"),
        ("matrix?occupied%5B0%5D=a1", "occupied"),
        ("map?rows=8", "rows"),
        ("reach?max_moves=1", "max_moves"),
        ("batch?paths", "paths"),
        ("batch?target=a1", "target"),
    ] {
        service.ask(url, QUERY).problem(422, "invalid_request", &format!("\"{field}\""));
    }
    for url in ["distance?", "distance?key=origin&start_time=1", "distance?paths=1"] {
        assert_eq!(service.ask(url, QUERY).answer()["distance"], 4);
    }
}
