//! What the meter counts, beside what is really allocated, read and written.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::api::json::BYTES_IN_A_STEP;
use crate::api::{ROUTES, RequestLimits, gzip};
use crate::engine::meter::{Meter, Stop, Usage};

/// Messages and short strings are allocated without asking the meter.
const UNCOUNTED_BYTES: u64 = 4 << 10;

/// Returns the peak that was counted, and the real one.
fn peaks_of(work: impl FnOnce(Meter)) -> (u64, u64) {
    let mut counted = 0;
    let mut supervisor = |usage: Usage| {
        counted = counted.max(usage.bytes as u64);
        Ok(())
    };
    let real = allocation_counter::measure(|| work(Meter::supervised_by(&mut supervisor)));
    (counted, real.bytes_max)
}

fn peaks(route: &str, body: &str, status: u16) -> (u64, u64) {
    let route = ROUTES.iter().find(|known| known.name() == route).unwrap();
    peaks_of(|meter| {
        let outcome = (route.answer_body)(body.as_bytes(), &RequestLimits::DEFAULT, meter);
        assert_eq!(outcome.err().map_or(200, |problem| problem.code.heading().status), status);
    })
}

fn squares(count: i64, index: impl Fn(i64) -> [i64; 2]) -> Value {
    (0..count).map(|nth| json!(index(nth))).collect()
}

fn with(mut request: Value, field: &str, value: Value) -> Value {
    request[field] = value;
    request
}

/// Between them, these take every route, every method and every form of board.
fn requests() -> Vec<(&'static str, &'static str, Value)> {
    let far = 1_000_000_000;
    let wall = squares(2000, |nth| [nth / 2, 500 + nth % 2]);
    let dots = squares(20_000, |nth| [nth * 7919 % 20_000 * 50, nth * 50]);
    let fence = squares(600, |nth| [nth, 20_000]);
    let ends = |step| squares(150, |nth| [nth * step % 1000, nth * 37 % 490]);
    let far_ends = |step| squares(100, |nth| [nth * step % 1_000_000, nth * 9973]);
    let rows = vec![".#".repeat(20) + &".".repeat(960); 1000];
    let separated = "20 9999\n".to_owned() + &(". , ".repeat(9999) + "\n").repeat(20);
    let query = json!({"start": [0, 0], "target": [5, 7]});
    let own = json!({"board": 1000, "start": [0, 0], "target": [0, 999], "blocked": wall});
    let marks: Vec<_> = (0..20_000).collect();
    let on_grid = |board| json!({"board": board, "start": [0, 0], "target": [5, 500]});
    let across =
        |start, target| json!({"board": 1000, "blocked": wall, "start": start, "target": target});
    let along =
        |cols| json!({"board": far, "blocked": fence, "start": [0, 0], "target": [0, cols]});
    let to_one_target = (0..40).map(|nth| json!({"start": [nth * 20, nth], "target": [0, 499]}));
    let queries: Vec<_> = to_one_target.collect();
    let gathering = json!({"board": 1000, "blocked": squares(1800, |nth| [nth / 2, 300 + nth % 2]), "paths": true, "queries": queries});
    vec![
        ("distance", "a BFS", across([0, 0], [0, 999])),
        ("path", "a BFS", across([0, 0], [999, 400])),
        ("path", "a zebra's searches", with(across([0, 0], [999, 400]), "leaps", json!([[2, 3]]))),
        ("path", "a king's straight way", with(along(90_000), "leaps", json!([[0, 1], [1, 1]]))),
        (
            "distance",
            "a search for a plan",
            json!({"board": "infinite", "leaps": [[99, 100]], "start": [0, 0], "target": [0, far + 1]}),
        ),
        (
            "distance",
            "late tables",
            json!({"board": "infinite", "leaps": [[99, 100], [3, 77]], "blocked": [[99, 100]], "start": [0, 0], "target": [9900, 10_000]}),
        ),
        ("batch", "shared paths", gathering.clone()),
        ("batch", "a king's shared paths", with(gathering, "leaps", json!([[0, 1], [1, 1]]))),
        ("distance", "a corridor", along(far - 1)),
        ("path", "a corridor", along(150_000)),
        ("path", "an open board", json!({"board": far, "start": [0, 0], "target": [0, 150_000]})),
        ("distance", "rows", on_grid(json!({"grid": rows}))),
        ("distance", "one string", on_grid(json!({"grid": rows.join("\n")}))),
        (
            "distance",
            "a long legend",
            on_grid(json!({"grid": vec![&marks; 6], "legend": {"free": marks, "blocked": []}})),
        ),
        ("distance", "separated", on_grid(json!({"grid": separated}))),
        ("distance", "lists", on_grid(json!({"grid": vec![vec!["."; 1000]; 500]}))),
        ("distance", "quotes", on_grid(json!({"grid": ("\".\",".repeat(999) + "\n").repeat(300)}))),
        (
            "distance",
            "many obstacles",
            json!({"board": 1000, "blocked": vec![[9, 9]; 300_000], "start": [0, 0], "target": [2, 2]}),
        ),
        (
            "map",
            "marks",
            json!({"board": {"grid": rows}, "starts": [{"mark": "#"}], "occupied": [{"mark": "."}]}),
        ),
        (
            "batch",
            "a component",
            json!({"board": 1000, "blocked": wall, "queries": vec![json!({"start": [0, 0], "target": [0, 999]}); 20_000]}),
        ),
        (
            "matrix",
            "a million",
            json!({"board": 8, "starts": vec!["a1"; 1000], "targets": vec!["h8"; 1000]}),
        ),
        ("map", "a flood", json!({"board": 1000, "blocked": wall, "start": [0, 0]})),
        (
            "path",
            "a zebra",
            json!({"board": "infinite", "leaps": [[2, 3]], "blocked": wall, "start": [500, 0], "target": [500, 999]}),
        ),
        ("map", "a king", json!({"board": 1000, "leaps": [[0, 1], [1, 1]], "start": [0, 0]})),
        ("map", "a strip", json!({"board": {"rows": 3, "cols": 100_000}, "start": [0, 0]})),
        (
            "reach",
            "the open",
            json!({"board": "infinite", "starts": [[0, 0], {"row": -9, "col": 9}], "max_moves": 100}),
        ),
        ("reach", "many starts", json!({"board": 8, "starts": vec!["a1"; 20_000], "max_moves": 1})),
        (
            "matrix",
            "floods",
            json!({"board": 1000, "blocked": wall, "starts": ends(13), "targets": squares(400, |nth| [nth, 999 - nth])}),
        ),
        (
            "matrix",
            "an index",
            json!({"board": 1_000_000, "blocked": dots, "starts": far_ends(104_729), "targets": far_ends(7919)}),
        ),
        ("batch", "distances", json!({"board": 8, "queries": vec![&query; 20_000]})),
        ("batch", "paths", json!({"board": 8, "paths": true, "queries": vec![&query; 20_000]})),
        ("batch", "mistakes", json!({"board": 8, "queries": vec![json!({"strat": 0}); 5000]})),
        ("batch", "own boards", json!({"queries": vec![&own; 20]})),
    ]
}

#[test]
fn the_meter_counts_what_is_really_allocated() {
    let requests = requests();
    for route in ROUTES {
        assert!(requests.iter().any(|(name, ..)| route.name() == *name), "{}", route.path);
    }
    for (route, name, request) in requests {
        let (counted, real) = peaks(route, &request.to_string(), 200);
        let case = format!("{route}, {name}: counted {counted} of {real}");
        assert!(real <= counted + UNCOUNTED_BYTES, "{case}");
        // Counting far too much would refuse requests that fit.
        assert!(counted <= 2 * real, "{case}");
    }
}

#[test]
fn the_meter_covers_the_reading_of_bad_bodies_too() {
    let escapes = r"\n".repeat(1 << 20);
    for (body, status) in [
        ("[".repeat(1 << 20), 400),
        (format!(r#"{{"board":"{escapes}"}}"#), 422),
        (format!(r#"{{"{escapes}":8}}"#), 422),
        (format!(r#"{{"board":8,"start":[{}0]}}"#, "0,".repeat(1 << 20)), 422),
    ] {
        let (counted, real) = peaks("distance", &body, status);
        assert!(real <= counted + UNCOUNTED_BYTES, "{}: counted {counted} of {real}", &body[..20]);
    }
}

#[test]
fn the_meter_counts_the_gzip_decoder_beside_its_output() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&vec![b' '; 1 << 20]).unwrap();
    let stream = encoder.finish().unwrap();
    let (counted, real) =
        peaks_of(|mut meter| drop(gzip::decompress(&stream, usize::MAX, &mut meter).unwrap()));
    assert!(real <= counted + UNCOUNTED_BYTES, "counted {counted} of {real}");
}

#[test]
fn nothing_is_allocated_once_the_supervisor_refuses() {
    let mut supervisor = |_| Err(Stop::Interrupted);
    let mut meter = Meter::supervised_by(&mut supervisor);
    let real = allocation_counter::measure(|| {
        assert!(meter.vec(0, 100).is_err());
        assert!(meter.push(&mut Vec::new(), 0).is_err());
        assert!(meter.reserve_in_table(&mut hashbrown::HashMap::<u8, u8>::new(), 1).is_err());
    });
    assert_eq!(real.count_total, 0);
}

/// Work can only be stopped when it reports. So reading, searching and writing must each count their
/// steps, and a few at a time.
#[test]
fn no_route_goes_long_without_a_report() {
    /// About 2.5 ms.
    const MOST_STEPS_BETWEEN_REPORTS: usize = 250_000;
    const MOST_BYTES_IN_A_STEP: usize = 2 * BYTES_IN_A_STEP;
    for (route, name, request) in requests() {
        let route = ROUTES.iter().find(|known| known.name() == route).unwrap();
        let mut reports = vec![0];
        let mut supervisor = |usage: Usage| {
            reports.push(usage.steps);
            Ok(())
        };
        let body = request.to_string();
        let meter = Meter::supervised_by(&mut supervisor);
        let answer = (route.answer_body)(body.as_bytes(), &RequestLimits::DEFAULT, meter).unwrap();

        let case = format!("{}, {name}", route.path);
        let longest = reports.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
        assert!(longest <= MOST_STEPS_BETWEEN_REPORTS, "{case}: {longest} steps at once");
        let least = (body.len() + answer.json.len()) / MOST_BYTES_IN_A_STEP;
        assert!(reports[reports.len() - 1] >= least, "{case}: too few steps are counted");
    }
}

/// Each of these fits many readings up to its last line, or makes every reading look at all lines.
#[test]
fn a_text_with_many_readings_takes_steps_in_proportion_to_its_length() {
    const MOST_STEPS_FOR_A_BYTE: usize = 24;
    let legend = json!({"free": [0, 1, " ", ""], "blocked": [",", ";"]});
    let map = ROUTES.iter().find(|route| route.name() == "map").unwrap();
    for lines in [1_000, 100_000] {
        for (top, line, end) in [
            ("a,b;c\td e\n", "0\n", "x"),
            ("1\n0,1\n", "0,1\n", "x"),
            ("", "0 , 1\n", "0"),
            ("", "\n", "a,b;c\td e\n0\n00\n000\n0,0\n0;0\n0 0"),
            ("", ",;\t \n", "x"),
        ] {
            let grid = [top, &line.repeat(lines), end].concat();
            let body =
                json!({"board": {"grid": grid, "legend": legend}, "start": [0, 0]}).to_string();
            let mut steps = 0;
            let mut supervisor = |usage: Usage| {
                steps = usage.steps;
                Ok(())
            };
            let meter = Meter::supervised_by(&mut supervisor);
            assert!((map.answer_body)(body.as_bytes(), &RequestLimits::DEFAULT, meter).is_err());
            assert!(steps <= MOST_STEPS_FOR_A_BYTE * body.len(), "{line:?}: {steps} steps");
        }
    }
}
