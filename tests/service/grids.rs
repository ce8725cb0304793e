//! Grids as callers hold them.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::Service;
use crate::plain::Plain;

fn map_of(board: &Value) -> String {
    json!({"board": board, "start": [0, 0]}).to_string()
}

#[test]
fn every_form_of_a_grid_is_the_same_board() {
    let (service, mut rng) = (Service::start(&[]), Rng::with_seed(1));
    for _ in 0..30 {
        let mut plain = Plain::open(rng.i64(1..40), rng.i64(1..70));
        plain.blocked = plain.cells().filter(|_| rng.u8(..4) == 0).collect();
        let drawn = |[free, blocked]: [Value; 2]| -> Vec<Vec<Value>> {
            let mark =
                |cell| if plain.blocked.contains(&cell) { blocked.clone() } else { free.clone() };
            (0..plain.rows)
                .map(|row| (0..plain.cols).map(|col| mark((row, col))).collect())
                .collect()
        };
        let lines = |free: &str, blocked: &str, end: &str| -> Vec<String> {
            let line =
                |row: Vec<Value>| row.iter().filter_map(Value::as_str).chain([end]).collect();
            drawn([json!(free), json!(blocked)]).into_iter().map(line).collect()
        };
        let characters = |line: &String| line.chars().collect::<Vec<_>>();
        let legend = |free, blocked| json!({"free": free, "blocked": blocked});
        let binary = legend(json!([0]), json!([1]));
        let distances = plain.distances((0, 0));
        let row = |row| {
            (0..plain.cols)
                .map(|col| distances((row, col)).map_or(-1, u64::cast_signed))
                .collect::<Value>()
        };
        let expected = json!({"distances": (0..plain.rows).map(row).collect::<Value>()});
        for board in [
            json!({"grid": lines(".", "#", "\n"), "legend": null}),
            json!({"grid": ([vec![String::new()], lines(".", "#", "\r"), vec![String::new()]].concat())}),
            json!({"grid": lines(".", "#", "\r\n").concat()}),
            json!({"grid": format!("\n\n{}", lines(".", "#", "").join("\n"))}),
            json!({"grid": lines(".", "#", "\r\n").iter().map(characters).collect::<Vec<_>>()}),
            json!({"grid": lines(" ", "█", ""), "legend": legend(json!([" ", "K"]), json!(["█", "█"]))}),
            json!({"grid": lines("#", ".", ""), "legend": legend(json!(["#"]), json!(["."]))}),
            json!({"grid": lines("0", "1", ""), "legend": legend(json!([false]), json!([1.0]))}),
            json!({"grid": drawn([json!(0), json!(1)]), "legend": legend(json!(["0"]), json!([true]))}),
            json!({"grid": drawn([json!(false), json!(true)]), "legend": binary}),
            json!({"grid": drawn([json!(-0.0), json!("1")]), "legend": binary}),
            json!({"grid": drawn([json!(130), json!(-1)]), "legend": legend(json!([130]), json!([-1]))}),
        ] {
            assert_eq!(service.ask("map", map_of(&board)).answer(), expected, "{board}");
        }
    }
}

#[test]
fn a_fault_in_a_grid_is_named_with_its_place() {
    let service = Service::start(&[]);
    let with = |legend| json!({"grid": [[0, 1], [0, 2]], "legend": legend});
    for (board, pointer, cause) in [
        (json!({"grid": [[0, 1]]}), "/grid/0", "0 as mark 1, which is neither free nor blocked"),
        (json!({"grid": ["..", ".@"]}), "/grid/1", r#""legend": {"free": [], "blocked": []}"#),
        (json!({"grid": "..\n. \n"}), "/grid", r#"line 2 has " " as character 2"#),
        (json!({"grid": "..\r.."}), "/grid", r#""\r" as character 3"#),
        (json!({"grid": "..\n\n.."}), "/grid", "line 2 is empty"),
        (json!({"grid": "..\n..."}), "/grid", "line 2 has 3 squares"),
        (json!({"grid": "\n"}), "/grid", "empty"),
        (json!({"grid": ["..", "", "", ".."]}), "/grid/1", "empty"),
        (json!({"grid": [0, 1]}), "/grid/0", "a list with a mark a square"),
        (json!({"grid": [[".", ".."]]}), "/grid/0", r#"".." as mark 2, but a mark is one"#),
        (json!({"grid": [[0.5]]}), "/grid/0", "a whole number"),
        (with(json!({"free": [0], "blocked": [1]})), "/grid/1", "2 as mark 2"),
        (
            with(json!({"free": [0, 1], "blocked": [2, true]})),
            "/legend/blocked/1",
            "also calls free",
        ),
        (with(json!({"free": [0, 1, 2]})), "/legend/blocked", "missing"),
        (with(json!({"free": "012", "blocked": []})), "/legend/free", "a list of marks"),
        (with(json!({"free": [null], "blocked": []})), "/legend/free/0", "one character"),
        (json!({"rows": 2, "cols": 2, "legend": {}}), "/legend", "needs a grid"),
    ] {
        let problem = service.ask("map", map_of(&board)).problem(422, "invalid_request", cause);
        assert_eq!(problem["pointer"], format!("/board{pointer}"));
    }
}
