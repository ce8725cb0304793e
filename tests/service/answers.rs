//! Right answers on every route, however the board and its squares are written.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::{QUERY, Service};
use crate::plain::{Cell, KNIGHT_MOVES, Plain};

/// A random board, and one of the ways to write it.
struct Puzzle {
    plain: Plain,
    origin: i64,
    spelling: u8,
    /// The fields `board`, `origin`, `blocked` and `occupied`.
    fields: Value,
}

impl Puzzle {
    fn new(rng: &mut Rng) -> Self {
        let (mut plain, density) = (Plain::open(rng.i64(1..=40), rng.i64(1..=50)), rng.f64() * 0.6);
        plain.blocked = plain.cells().filter(|_| rng.f64() < density).collect();
        let pieces = rng.choice([0, 20]).unwrap();
        plain.occupied = plain.cells().filter(|_| rng.u8(..100) < pieces).collect();
        let spelling = rng.u8(..if plain.cols <= 26 { 3 } else { 2 });
        // Some walls are drawn in a grid and the others listed, with a few in both.
        let count = plain.blocked.len();
        let drawn = rng.choice([0, count / 2, count]).unwrap();
        let mark = |cell| if plain.blocked[..drawn].contains(&cell) { '#' } else { '.' };
        let grid: Vec<String> = (0..plain.rows)
            .map(|row| (0..plain.cols).map(|col| mark((row, col))).collect())
            .collect();
        let sides = json!({"rows": plain.rows, "cols": plain.cols});
        let board = if drawn == 0 { sides } else { json!({"grid": grid}) };
        let mut puzzle = Self { plain, origin: rng.i64(0..=1), spelling, fields: Value::Null };
        let blocked = puzzle.spell_all(&puzzle.plain.blocked[drawn.saturating_sub(2)..]);
        let occupied = puzzle.spell_all(&puzzle.plain.occupied);
        puzzle.fields = json!({"board": board, "origin": puzzle.origin, "blocked": blocked, "occupied": occupied});
        puzzle
    }

    fn spell(&self, (row, col): Cell) -> Value {
        let file = || ('a'..='z').nth(col.try_into().unwrap()).unwrap();
        match self.spelling {
            0 => json!([row + self.origin, col + self.origin]),
            1 => json!({"row": row + self.origin, "col": col + self.origin}),
            _ => json!(format!("{}{}", file(), self.plain.rows - row)),
        }
    }

    fn spell_all(&self, cells: &[Cell]) -> Value {
        cells.iter().map(|&cell| self.spell(cell)).collect()
    }

    fn with(&self, more: &Value) -> String {
        let mut request = self.fields.as_object().unwrap().clone();
        request.extend(more.as_object().unwrap().clone());
        json!(request).to_string()
    }

    fn check_path(&self, start: Cell, target: Cell, answer: &Value) {
        let to_target = self.plain.distances(target);
        let closer = |(row, col): Cell, left: u64| {
            let cells = KNIGHT_MOVES.map(|(down, right)| (row + down, col + right));
            let cells = cells
                .into_iter()
                .filter(|cell| *cell == target || !self.plain.occupied.contains(cell));
            cells.filter(|&cell| to_target(cell).map(|n| n + 1) == Some(left)).collect()
        };
        let Some(moves) = self.plain.distances(start)(target) else {
            return assert_eq!(answer, &json!({"distance": -1, "path": [], "next": []}));
        };
        let next: Vec<Cell> = closer(start, moves);
        assert_eq!(answer["next"], self.spell_all(&next));
        let mut choices = vec![start];
        for (square, left) in answer["path"].as_array().unwrap().iter().zip((0..=moves).rev()) {
            let here = choices.into_iter().find(|&cell| &self.spell(cell) == square);
            choices = closer(here.expect("each step leads closer"), left);
        }
        assert_eq!(answer["path"].as_array().unwrap().len() as u64, moves + 1);
        assert_eq!(answer["distance"], moves);
    }
}

#[test]
fn every_route_agrees_with_the_plain_bfs() {
    let (service, mut rng) = (Service::start(&[]), Rng::with_seed(1));
    for _ in 0..200 {
        let puzzle = Puzzle::new(&mut rng);
        let Plain { rows, cols, .. } = puzzle.plain;
        let [start, target] = [(); 2].map(|()| (rng.i64(0..rows), rng.i64(0..cols)));
        let distances = puzzle.plain.distances(start);
        let distance = |cell| distances(cell).map_or(-1, u64::cast_signed);
        let ends = json!({"start": puzzle.spell(start), "target": puzzle.spell(target)});
        let query = puzzle.with(&ends);

        let expected = json!({"distance": distance(target)});
        assert_eq!(service.ask("distance", &query).answer(), expected, "{query}");
        let own_boards = service.ask("batch", format!(r#"{{"queries":[{query},{QUERY}]}}"#));
        assert_eq!(
            own_boards.answer(),
            json!({"results": [expected, {"distance": 4}], "failed": 0})
        );

        let path = service.ask("path", &query).answer();
        puzzle.check_path(start, target, &path);
        let shared = puzzle.with(&json!({"queries": [ends, ends], "paths": true}));
        assert_eq!(service.ask("batch", shared).answer()["results"], json!([path, path]));

        let map = service.ask("map", puzzle.with(&json!({"start": ends["start"]}))).answer();
        let row = |row| (0..cols).map(|col| distance((row, col))).collect::<Value>();
        assert_eq!(map["distances"], (0..rows).map(row).collect::<Value>(), "{query}");

        let cells: Vec<_> = puzzle.plain.cells().collect();
        let lists =
            json!({"starts": puzzle.spell_all(&[start; 2]), "targets": puzzle.spell_all(&cells)});
        let all: Vec<_> = cells.iter().map(|&cell| distance(cell)).collect();
        assert_eq!(
            service.ask("matrix", puzzle.with(&lists)).answer(),
            json!({"distances": [all, all]}),
            "{query}"
        );

        let layer = |moves| {
            cells.iter().copied().filter(|&cell| distance(cell) == moves).collect::<Vec<_>>()
        };
        let layers = (0..=3).map(layer).filter(|layer| !layer.is_empty());
        let layers: Value = layers.map(|layer| puzzle.spell_all(&layer)).collect();
        let reach =
            service.ask("reach", puzzle.with(&json!({"starts": [ends["start"]], "max_moves": 3})));
        assert_eq!(reach.answer(), json!({"results": [{"layers": layers}]}), "{query}");
    }
}

#[test]
fn lists_may_be_empty_and_each_start_keeps_its_own_spelling() {
    let service = Service::start(&[]);
    let ask = |route, request: Value| service.ask(route, request.to_string()).answer();
    let matrix =
        |starts, targets| ask("matrix", json!({"board": 8, "starts": starts, "targets": targets}));
    assert_eq!(matrix(json!([]), json!(["a1"])), json!({"distances": []}));
    assert_eq!(matrix(json!(["a1", "a1"]), json!([])), json!({"distances": [[], []]}));
    let reach =
        |starts| ask("reach", json!({"board": "infinite", "starts": starts, "max_moves": 0}));
    assert_eq!(reach(json!([])), json!({"results": []}));
    let results = json!([{"layers": [[[-5, 1]]]}, {"layers": [[{"row": 2, "col": 3}]]}]);
    assert_eq!(reach(json!([[-5, 1], {"row": 2, "col": 3}]))["results"], results);
}

#[test]
fn a_fault_in_a_query_fails_it_alone() {
    let queries = json!([
        {"start": "a1", "target": "b3"},
        {"start": [0, 0], "target": [8, 0]},
        7,
        {"start": [0, 0], "target": [1, 2], "board": 9},
        {"start": [0, 0], "target": [1, 2], "blocked": [[1, 2]]},
        {"start": [0, 0], "target": [1, 2], "blocked": [], "occupied": [], "origin": null},
        {"start": [0, 0], "target": [1, 2], "occupied": [[1, 2]]},
    ]);
    let request = json!({"board": 8, "queries": queries}).to_string();
    let answer = Service::start(&[]).ask("batch", request).answer();
    let results = answer["results"].as_array().unwrap().iter();
    let seen = results.map(|result| result.get("distance").unwrap_or(&result["error"]["pointer"]));
    let expected = json!([
        1,
        "/queries/1/target",
        "/queries/2",
        "/queries/3/board",
        "/queries/4/blocked",
        1,
        "/queries/6/occupied"
    ]);
    assert_eq!((seen.cloned().collect::<Value>(), &answer["failed"]), (expected, &json!(5)));
}

#[test]
fn each_limit_admits_its_maximum_and_names_itself_past_it() {
    let flags = "--max-batch=30 --max-matrix-pairs=6 --max-path-moves=8 --max-map-squares=12 --max-search-squares=900";
    let service = Service::start(&flags.split(' ').collect::<Vec<_>>());
    let query =
        |cols, to| json!({"board": {"rows": 2, "cols": cols}, "start": [0, 0], "target": [0, to]});
    let map = |cols| json!({"board": {"rows": 1, "cols": cols}, "start": [0, 0]});
    // The wall stops a dash, and is too long for the corridor. A BFS must search all around it.
    let wall =
        |rows: i32| (0..rows - 50).flat_map(|row| [[row, 20], [row, 21]]).collect::<Vec<_>>();
    let walled = |rows: i32| json!({"board": {"rows": rows, "cols": 40}, "start": [0, 0], "target": [0, 39], "blocked": wall(rows)});
    let from_many = |count| json!({"board": 3, "starts": vec!["a1"; count]});
    let matrix = |starts, targets| json!({"board": 8, "starts": vec!["a1"; starts], "targets": vec!["a1"; targets]});
    let reach =
        |starts, moves| json!({"board": 8, "starts": vec!["a1"; starts], "max_moves": moves});
    let batch = |query: Value, count, paths| json!({"queries": vec![query; count], "paths": paths});
    for (route, within, past, limit, maximum) in [
        ("path", query(99, 16), query(99, 20), "max-path-moves", 8),
        ("matrix", matrix(2, 3), matrix(2, 4), "max-matrix-pairs", 6),
        ("matrix", matrix(6, 0), matrix(7, 0), "max-matrix-pairs", 6),
        ("matrix", matrix(0, 6), matrix(0, 7), "max-matrix-pairs", 6),
        ("reach", reach(4, 1), reach(5, 1), "max-map-squares", 12),
        ("reach", reach(12, 0), reach(13, 0), "max-map-squares", 12),
        ("map", map(12), map(13), "max-map-squares", 12),
        ("distance", walled(100), walled(9000), "max-search-squares", 900),
        ("map", from_many(12), from_many(13), "max-map-squares", 12),
        ("batch", batch(query(9, 4), 30, false), batch(query(9, 4), 31, false), "max-batch", 30),
        ("batch", batch(query(9, 4), 4, true), batch(query(9, 4), 5, true), "max-path-moves", 8),
    ] {
        service.ask(route, within.to_string()).answer();
        let advice = if route == "batch" { "split" } else { limit };
        let problem = service.ask(route, past.to_string()).problem(422, "limit_exceeded", advice);
        assert_eq!((&problem["limit"], &problem["maximum"]), (&json!(limit), &json!(maximum)));
    }
}

#[test]
fn a_batch_is_refused_only_for_a_journey_that_is_refused_alone() {
    let wall: Vec<_> = (0..2000).flat_map(|row| [[row, 20], [row, 21]]).collect();
    let across = |row| json!({"start": [row, 0], "target": [row, 39]});
    let batch = |queries: &[Value]| {
        json!({"board": {"rows": 2010, "cols": 40}, "blocked": wall, "queries": queries})
            .to_string()
    };
    let service = Service::start(&["--max-search-squares=900"]);
    let mut queries: Vec<_> = (1950..2010).cycle().take(3000).map(across).collect();
    assert_eq!(service.ask("batch", batch(&queries)).answer()["failed"], 0);

    queries.insert(1234, across(0));
    let problem =
        service.ask("batch", batch(&queries)).problem(422, "limit_exceeded", "one journey");
    assert_eq!(problem["pointer"], "/queries/1234");
    assert!(!problem["detail"].as_str().unwrap().contains("split"), "{problem}");
}

#[test]
fn mistakes_keep_their_places_in_a_batch_that_is_grouped() {
    let wall: Vec<_> = (0..250).flat_map(|col| [[127, col], [128, col]]).collect();
    let query = |nth: usize| match nth % 3 {
        0 => json!({"start": [0, 0], "target": [255, nth % 256]}),
        1 => json!({"start": [255, nth % 256], "target": [0, 0]}),
        _ => json!({"start": [256, 0]}),
    };
    let queries: Vec<_> = (0..900).map(query).collect();
    let service = Service::start(&[]);
    let map = json!({"board": 256, "blocked": wall, "start": [0, 0]});
    let last_row = &service.ask("map", map.to_string()).answer()["distances"][255];
    let batch = json!({"board": 256, "blocked": wall, "queries": queries});
    let answer = service.ask("batch", batch.to_string()).answer();
    assert_eq!(answer["failed"], 300);
    for (nth, result) in answer["results"].as_array().unwrap().iter().enumerate() {
        if nth % 3 == 2 {
            assert_eq!(result["error"]["pointer"], format!("/queries/{nth}/start"));
        } else {
            assert_eq!(result["distance"], last_row[nth % 256]);
        }
    }
}

#[test]
fn a_batch_with_no_partial_results_fails_with_its_first_mistake() {
    let service = Service::start(&[]);
    let to = |col| json!({"start": [0, 0], "target": [2, col]});
    let own = |col| json!({"board": 8, "start": [0, 0], "target": [2, col]});
    let shared = json!({"board": 8, "queries": ([2, 8, 9].map(to))});
    for mut batch in [shared, json!({"queries": ([2, 8, 9].map(own))})] {
        for partial in [json!(null), json!(true)] {
            batch["partial"] = partial;
            assert_eq!(service.ask("batch", batch.to_string()).answer()["failed"], 2);
        }
        batch["partial"] = json!(false);
        let problem = service.ask("batch", batch.to_string()).problem(422, "off_board", "col 8");
        assert_eq!(problem["pointer"], "/queries/1/target");
    }
}

#[test]
fn a_count_comes_with_a_path_and_only_when_it_is_asked_for() {
    let service = Service::start(&[]);
    let ask = |route, request: &Value| service.ask(route, request.to_string());
    let with = |mut request: Value, field: &str, value: Value| {
        request[field] = value;
        request
    };
    let ends = json!({"start": "a1", "target": "h8"});
    let query = with(ends.clone(), "board", json!(8));
    let batches = [json!({"board": 8, "queries": [ends]}), json!({"queries": [query]})];
    assert_eq!(ask("path", &query).answer().get("count"), None);
    for (up_to, count) in [(1, 1), (2, 2), (107, 107), (10_i64.pow(15), 108)] {
        let counted = |request: &Value| with(request.clone(), "count_up_to", json!(up_to));
        assert_eq!(ask("path", &counted(&query)).answer()["count"], count);
        ask("distance", &counted(&query)).problem(422, "invalid_request", "/v1/knight/path");
        for batch in batches.iter().map(counted) {
            ask("batch", &batch).problem(422, "invalid_request", r#"needs "paths": true"#);
            let answer = ask("batch", &with(batch, "paths", json!(true))).answer();
            assert_eq!(answer["results"][0]["count"], count);
        }
    }
    for bad in [json!(0), json!(10_i64.pow(15) + 1), json!(true)] {
        let reply = ask("path", &with(query.clone(), "count_up_to", bad));
        reply.problem(422, "invalid_request", "from 1 to 10^15");
    }
}

#[test]
fn a_map_has_one_start_or_a_list_of_them() {
    let service = Service::start(&[]);
    let ask = |fields: &str| service.ask("map", format!(r#"{{"board":3{fields}}}"#));
    let from_two = json!([[0, 0, 2], [2, -1, 1], [1, 1, 1]]);
    assert_eq!(ask(r#","starts":[[0,0],[0,1],[0,0]]"#).answer()["distances"], from_two);
    assert_eq!(ask(r#","starts":[]"#).answer()["distances"], json!([[-1; 3]; 3].to_vec()));
    assert_eq!(ask(r#","start":"a1","starts":[]"#).answer(), ask(r#","starts":["a1"]"#).answer());

    let both = ask(r#","start":"a1","starts":["a2"]"#).problem(422, "invalid_request", "beside");
    assert_eq!(both["pointer"], "/starts");
    assert_eq!(ask("").problem(422, "invalid_request", "start")["pointer"], "/start");
    assert_eq!(
        ask(r#","starts":[[0,3]]"#).problem(422, "off_board", "col")["pointer"],
        "/starts/0"
    );
}
