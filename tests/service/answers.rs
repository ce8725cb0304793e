//! Right answers on every route, however the board and its squares are written.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::{QUERY, Service};
use crate::plain::{Cell, LEAPS, Plain};

/// A random board, and one of the ways to write it.
struct Puzzle {
    plain: Plain,
    origin: i64,
    spelling: u8,
    /// The fields `board`, `origin` and `blocked`.
    fields: Value,
}

impl Puzzle {
    fn new(rng: &mut Rng) -> Self {
        let (mut plain, density) = (Plain::open(rng.i64(1..=40), rng.i64(1..=50)), rng.f64() * 0.6);
        plain.blocked = plain.cells().filter(|_| rng.f64() < density).collect();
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
        let listed = puzzle.plain.blocked[drawn.saturating_sub(2)..].iter();
        let blocked: Vec<_> = listed.map(|&cell| puzzle.spell(cell)).collect();
        puzzle.fields = json!({"board": board, "origin": puzzle.origin, "blocked": blocked});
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

    fn with(&self, more: &Value) -> String {
        let mut request = self.fields.as_object().unwrap().clone();
        request.extend(more.as_object().unwrap().clone());
        json!(request).to_string()
    }

    fn check_path(&self, start: Cell, target: Cell, answer: &Value) {
        let to_target = self.plain.distances(target);
        let closer = |(row, col): Cell, left: u64| {
            let cells = LEAPS.map(|(down, right)| (row + down, col + right));
            cells.into_iter().filter(|&cell| to_target(cell).map(|n| n + 1) == Some(left)).collect()
        };
        let Some(moves) = self.plain.distances(start)(target) else {
            return assert_eq!(answer, &json!({"distance": -1, "path": [], "next": []}));
        };
        let next: Vec<Cell> = closer(start, moves);
        assert_eq!(
            answer["next"],
            next.into_iter().map(|cell| self.spell(cell)).collect::<Value>()
        );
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
    }
}

#[test]
fn a_fault_in_a_query_fails_it_alone() {
    let queries = json!([
        {"start": "a1", "target": "b3"},
        {"start": [0, 0], "target": [8, 0]},
        7,
        {"start": [0, 0], "target": [1, 2], "board": 9},
        {"start": [0, 0], "target": [1, 2], "blocked": [[1, 2]]},
        {"start": [0, 0], "target": [1, 2], "blocked": [], "origin": null},
    ]);
    let request = json!({"board": 8, "queries": queries}).to_string();
    let answer = Service::start(&[]).ask("batch", request).answer();
    let results = answer["results"].as_array().unwrap().iter();
    let seen = results.map(|result| result.get("distance").unwrap_or(&result["error"]["pointer"]));
    let expected =
        json!([1, "/queries/1/target", "/queries/2", "/queries/3/board", "/queries/4/blocked", 1]);
    assert_eq!((seen.cloned().collect::<Value>(), &answer["failed"]), (expected, &json!(4)));
}

#[test]
fn each_limit_admits_its_maximum_and_names_itself_past_it() {
    let flags = "--max-batch=30 --max-path-moves=8 --max-map-squares=12 --max-search-squares=4096";
    let service = Service::start(&flags.split(' ').collect::<Vec<_>>());
    let query =
        |cols, to| json!({"board": {"rows": 2, "cols": cols}, "start": [0, 0], "target": [0, to]});
    let map = |cols| json!({"board": {"rows": 1, "cols": cols}, "start": [0, 0]});
    let walled = |cols| json!({"board": {"rows": 2, "cols": cols}, "start": [0, 0], "target": [0, 2044], "blocked": [[0, 1]]});
    let batch = |query: Value, count, paths| json!({"queries": vec![query; count], "paths": paths});
    for (route, within, past, limit, maximum) in [
        ("path", query(99, 16), query(99, 20), "max-path-moves", 8),
        ("map", map(12), map(13), "max-map-squares", 12),
        ("distance", walled(2048), walled(2049), "max-search-squares", 4096),
        ("batch", batch(query(9, 4), 30, false), batch(query(9, 4), 31, false), "max-batch", 30),
        ("batch", batch(query(9, 4), 4, true), batch(query(9, 4), 5, true), "max-path-moves", 8),
        (
            "batch",
            batch(walled(2048), 1, false),
            batch(walled(2048), 30, false),
            "max-search-squares",
            4096,
        ),
    ] {
        service.ask(route, within.to_string()).answer();
        let advice = if route == "batch" { "split" } else { limit };
        let problem = service.ask(route, past.to_string()).problem(422, "limit_exceeded", advice);
        assert_eq!((&problem["limit"], &problem["maximum"]), (&json!(limit), &json!(maximum)));
    }
}

#[test]
fn a_batch_admits_a_thousand_searches_of_all_of_512_by_512() {
    let wall: Vec<_> = (0..512).flat_map(|col| [[255, col], [256, col]]).collect();
    let queries = vec![json!({"start": [0, 0], "target": [511, 0]}); 1000];
    let request = json!({"board": 512, "blocked": wall, "queries": queries}).to_string();
    let answer = Service::start(&["--deadline=10m"]).ask("batch", request).answer();
    assert_eq!(answer["results"], json!(vec![json!({"distance": -1}); 1000]));
}
