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
        (json!({"grid": [[0, 1]]}), "/grid/0", "0 in column 1, which is neither free nor blocked"),
        (json!({"grid": ["..", ".@"]}), "/grid/1", r#""legend": {"free": [0], "blocked": [1]}"#),
        (
            json!({"grid": "..\n. \n"}),
            "/grid",
            "line 2 has 1 square, but line 1 has 2. Make all rows equally long. If a space",
        ),
        (json!({"grid": ["..\r.."]}), "/grid/0", r#""\r" in column 3"#),
        (json!({"grid": "..\n\n.."}), "/grid", "line 2 is empty"),
        (json!({"grid": "..\n..."}), "/grid", "line 2 has 3 squares"),
        (json!({"grid": "\n"}), "/grid", "must be a list of rows"),
        (json!({"grid": [["."], [".", "."]]}), "/grid/1", "2 squares, but grid[0] has 1"),
        (json!({"grid": ["..", "", "", ".."]}), "/grid/1", "empty"),
        (json!({"grid": [0, 1]}), "/grid/0", "a list of marks"),
        (json!({"grid": [[".", ".."]]}), "/grid/0", r#"".." in column 2, which is neither"#),
        (json!({"grid": [[0.5]]}), "/grid/0", "a whole number"),
        (with(json!({"free": [0], "blocked": [1]})), "/grid/1", "2 in column 2"),
        (
            with(json!({"free": [0, 1], "blocked": [2, true]})),
            "/legend/blocked/1",
            "also calls free",
        ),
        (with(json!({"free": [0, 1, 2]})), "/legend/blocked", "missing"),
        (with(json!({"free": "012", "blocked": []})), "/legend/free", "a list of marks"),
        (with(json!({"free": [null], "blocked": []})), "/legend/free/0", "a string"),
        (json!({"rows": 2, "cols": 2, "legend": {}}), "/legend", "needs a grid"),
    ] {
        let problem = service.ask("map", map_of(&board)).problem(422, "invalid_request", cause);
        assert_eq!(problem["pointer"], format!("/board{pointer}"));
    }
}

#[test]
fn a_file_that_no_reading_fits_is_refused_with_its_cause_and_with_no_harmful_advice() {
    let service = Service::start(&[]);
    let list_it = "list it in a legend";
    for (grid, cause, harmful) in [
        (json!("9 3\n000\n010"), "size 9 × 3, but the rows below it have the size 2 × 3", list_it),
        (
            json!("type octile\nheight 3\nwidth 4\nmap\n0000\n0100"),
            "line 2 gives the size 3 × 4",
            list_it,
        ),
        (json!("type octile\nheight 2\nwidth 3\nmap\n0T0\n000"), r#"line 5 has "T""#, "size"),
        (json!([[3, 3], [0, 0, 0], [0, 1, 0]]), "grid[0] has 3 in column 1", "size"),
        (json!("Maze\n0000\n0100"), "title or the names of the columns, remove it", "space"),
        (json!(",a,b\nr1,0,0\nr2,0,1"), "remove", "space"),
        (json!(",a,b\n0,0,0\n1,0,7"), r#"line 3 has "7" in column 3"#, "remove"),
        (json!(",a,b\n0,0,0\n2,0,1"), "line 3 doesn't begin with the next row's number", "list"),
        (json!("  000\n010"), "line 2 isn't indented like line 1", list_it),
        (json!("000\n0000\n0000"), "line 2 has 4 squares, but line 1 has 3", "cols"),
        (json!("0,+-1\n0,0"), r#""+-1" in column 2"#, "remove"),
        (json!("0,1.0.\n0,0"), r#""1.0." in column 2"#, "remove"),
        (json!("0|0|0\n0|1|0"), "separated by commas", "legend"),
        (json!("0 | 0\n0 | 1"), "separated by commas", "legend"),
        (json!("0-0-0\n0-1-0"), "separated by commas", "legend"),
        (json!("000\n0,1,0"), "the same way in every row", "legend"),
        (json!("0,0,0\n0;1;0"), "the same way in every row", "legend"),
        (json!("[[0 0]\n [0 1]]"), "as a JSON list", "legend"),
        (json!("[[0, 1, 0], [0, 0, 0]]"), "as a JSON list", "brackets"),
        (json!("12111\n10001\n10001\n11111"), r#"line 1 has "2" in column 2"#, "size"),
        (json!("1211\n1001"), r#"line 1 has "2""#, "title"),
        (json!("11111\n10201\n10001"), r#"line 2 has "2""#, "title"),
        (json!("11111\n1001\n10001\n11111"), "line 2 has 4 squares", "line 3"),
        (json!("2 3\n000\n000\n0 0 1 2"), "line 4 comes after the grid", "list"),
        (json!("2 3\n000\n000\n000"), "after the grid", "list"),
        (json!("3\n000\n000\n000\n3\n000"), "after the grid", "list"),
        (json!("000\n000\n\n010\n000"), "one grid at a time", "list"),
        (json!("1\n2 3\n0 0 0\n0 0 0"), "line 1 gives the size 1 × 2", "list"),
        (json!("000\n010\n,,,"), "line 3", list_it),
        (json!("0,0,0\n,,\n0,0,0"), "only separators", "list"),
        (json!("2 2\nAB\n00"), list_it, "title"),
        (json!(["A00", "000"]), list_it, "title"),
        (json!([["a", "b"], [0, 0]]), list_it, "title"),
        (json!("3,0,1\n2,0,0\n1,1,0"), "remove that column", "title"),
        (json!("\u{fffd}\u{fffd}0\0,\u{0}1\0"), "UTF-8", "list"),
        (json!("0,0;1,0\n0,0;0,0"), "decimal commas", "list"),
        (json!("\"1\",\"0\n0,0"), "quotes", "list"),
        (json!("\"0,0,1\"\n\"0,0,0\""), "quotes", "list"),
        (json!("1 1 1 1\n1     1\n1 1 1 1"), r#"list " " in the legend"#, list_it),
        (json!("\"000\"\n\"010\""), "Remove brackets and quotes", "legend"),
        (json!("11111\n1   1\n11111"), r#"list " " in the legend"#, list_it),
        (json!("1 1 1\n11111"), r#"list " " in the legend"#, list_it),
        (json!("1   1\n1 1 1"), r#"list " " in the legend"#, list_it),
        (json!("1 1\n1 1"), "Only if 2 × 2 is its true size", list_it),
        (json!("0 0 0\n0 1"), "equally long", "legend"),
        (json!("0,0,0\n0,,0"), r#"empty cell stands for a square, list """#, list_it),
        (json!(",0\n0,1\n1,0\n2,0"), "remove that column", list_it),
        (json!("0,0,0\n0, ,0"), "empty", list_it),
        (json!("001\n000\n100\nEnd of level\n"), "line 4 comes after the grid", "legend"),
        (json!("0,0,1\n0,0,0\nTotal,,\n"), "line 3 comes after the grid", "legend"),
        (json!("0,0,1\n0,0,door\n"), r#"line 2 has "door" in column 3"#, "after"),
        (json!(format!("10 10\n{}", "0 1 0 0 0 0 0 0 0 0\n".repeat(9))), "9 × 10", "column"),
    ] {
        let board = json!({"grid": grid, "legend": {"free": [0], "blocked": [1]}});
        let problem = service.ask("map", map_of(&board)).problem(422, "invalid_request", cause);
        assert!(!problem["detail"].as_str().unwrap().contains(harmful), "{problem}");
    }
    let beside = json!({"board": {"grid": "0"}, "legend": {}, "start": [0, 0]});
    service.ask("map", beside.to_string()).problem(422, "invalid_request", "goes inside");
}

#[test]
fn a_text_with_several_readings_names_their_sizes_and_each_size_chooses_one() {
    let service = Service::start(&[]);
    let legend = json!({"free": [0, 1, 2, " "], "blocked": [3, "#"]});
    for (grid, sizes) in [
        ("0,1,2\n0,3,0", &[[2, 3], [1, 3]][..]),
        ("\n\"1\";\"2\";\"3\"\n0;3;0", &[[2, 3], [1, 3]]),
        ("2,2\n0,0\n0,0", &[[3, 2], [2, 2]]),
        ("0,0,3\n1,0,0\n2,3,0", &[[3, 3], [3, 2]]),
        ("# # #\n#   #", &[[2, 5], [2, 3]]),
        ("  #   #\n  # # #", &[[2, 7], [2, 4]]),
    ] {
        let mut board = json!({"grid": grid, "legend": legend});
        let refusal = service.ask("map", map_of(&board));
        for &[rows, cols] in sizes {
            refusal.problem(422, "invalid_request", &format!("{rows} × {cols}"));
            (board["rows"], board["cols"]) = (json!(rows), json!(cols));
            let map = service.ask("map", map_of(&board)).answer()["distances"].take();
            let map: Vec<Vec<i64>> = serde_json::from_value(map).unwrap();
            assert_eq!([map.len(), map[0].len()], [rows, cols]);
        }
        (board["rows"], board["cols"]) = (json!(sizes[0][0]), json!(9));
        let problem =
            service.ask("map", map_of(&board)).problem(422, "invalid_request", "× 9, but");
        assert_eq!(problem["pointer"], "/board/cols");
    }
}

#[test]
fn only_what_cannot_be_a_row_is_skipped_and_the_unclear_only_beside_a_size() {
    let service = Service::start(&[]);
    let status = |above: &str, size: Value| {
        let mut board = size;
        board["grid"] = json!(format!("{above}..#.\n....\n"));
        service.ask("map", map_of(&board)).status
    };
    for (above, alone, with_its_size) in [
        ("Level one\n", 200, 200),
        (&"A title\n\n".repeat(8), 200, 200),
        (&"A title\n".repeat(9), 422, 422),
        ("2 4 9\n0 0\n", 200, 200),
        ("Maze\n", 422, 200),
        ("4\n", 422, 200),
        ("-----\n", 422, 200),
        ("#...\n", 200, 422),
    ] {
        let statuses = [json!({}), json!({"rows": 2, "cols": 4})].map(|size| status(above, size));
        assert_eq!(statuses, [alone, with_its_size], "{above:?}");
    }
}

#[test]
fn a_name_with_a_capital_is_refused_where_it_may_be_a_spreadsheets() {
    let service = Service::start(&[]);
    let ask = |separator, field: &str| {
        let mut request = json!({"board": {"grid": ".-.-.\n.-.-.".replace('-', separator)}});
        (request["starts"], request["targets"]) = (json!(["a1"]), json!(["c2"]));
        request[field] = json!(["A2"]);
        service.ask("matrix", request.to_string())
    };
    for field in ["starts", "targets", "blocked", "occupied"] {
        for separator in [",", ";", "\t"] {
            let problem = ask(separator, field).problem(422, "invalid_request", "[row, col]");
            assert_eq!(problem["pointer"], format!("/{field}/0"));
        }
        assert_eq!(ask("", field).answer(), ask(" ", field).answer());
    }
}

#[test]
fn a_grid_in_one_string_fits_the_memory_if_its_body_does() {
    let service = Service::start(&["--max-memory=16MiB"]);
    let grid = (".".repeat(1999) + "#\n").repeat(2000);
    let request = json!({"board": {"grid": grid}, "start": [0, 0], "target": [2, 2]});
    assert_eq!(service.ask("distance", request.to_string()).answer()["distance"], 4);
}

#[test]
fn numbers_with_no_legend_are_told_to_add_one() {
    let service = Service::start(&[]);
    for grid in [json!([[0, 0], [0, 0]]), json!([[0], [0]]), json!("0,0\n0,0"), json!("00\n00")] {
        let reply = service.ask("map", map_of(&json!({"grid": grid})));
        let problem = reply.problem(422, "invalid_request", r#"like "legend": {"free": [0]"#);
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.contains("in column 1") && !detail.contains("remove"), "{detail}");
    }
}

#[test]
fn a_top_row_with_a_word_is_no_title() {
    let service = Service::start(&[]);
    for (grid, free, blocked, cause) in [
        ("START,,\n,,\n,,x\n", "", "x", r#"line 1 has "START""#),
        ("... top\n...\n..#\n", ".", "#", r#"line 1 has " " in column 4"#),
        ("0,0,0,door\n0,0,0,\n0,0,1,\n", "0", "1", r#"line 1 has "door""#),
        ("Wall,,Wall\nwall,,\n,,wall\n", "", "wall", r#"line 1 has "Wall""#),
    ] {
        let board = json!({"grid": grid, "legend": {"free": [free], "blocked": [blocked]}});
        service.ask("map", map_of(&board)).problem(422, "invalid_request", cause);
    }
}

#[test]
fn titles_leading_zeros_and_listed_quotes_are_read_as_they_were_meant() {
    let service = Service::start(&[]);
    let legend = json!({"free": [0, "\""], "blocked": [1]});
    for (grid, rows) in [
        ("Level 1\n0010\n0000\n", json!(["0010", "0000"])),
        ("001\n000\n", json!([[0, 0, 1], [0, 0, 0]])),
        ("\" \" 0\n0 0 0\n0 1 0\n", json!(["000", "000", "010"])),
    ] {
        let [read, meant] = [json!(grid), rows].map(|grid| {
            service.ask("map", map_of(&json!({"grid": grid, "legend": legend}))).answer()
        });
        assert_eq!(read, meant, "{grid:?}");
    }
}

#[test]
fn rows_that_are_numbered_from_one_need_an_origin_unless_squares_are_marks() {
    let service = Service::start(&[]);
    let ask = |first: u8, mut request: Value| {
        let grid = format!(",a,b,c\n{first},S,0,0\n{},0,0,E\n", first + 1);
        request["board"] = json!({"grid": grid, "legend": {"free": [0, "S", "E"], "blocked": []}});
        service.ask("distance", request.to_string())
    };
    let (start, target) = (json!({"mark": "S"}), json!({"mark": "E"}));
    for (request, cause) in [
        (json!({"start": [0, 0], "target": [1, 2]}), r#""origin": 1"#),
        (json!({"start": start, "target": target, "blocked": [[1, 1]]}), r#""origin": 1"#),
        (json!({"start": "a2", "target": "c1", "origin": 1}), "chess name"),
    ] {
        ask(1, request.clone()).problem(422, "invalid_request", cause);
        assert_eq!(ask(0, request).answer()["distance"], 1);
    }
    for request in [
        json!({"start": start, "target": target}),
        json!({"start": [1, 1], "target": [2, 3], "origin": 1}),
        json!({"start": [0, 0], "target": [1, 2], "origin": 0}),
    ] {
        assert_eq!(ask(1, request).answer()["distance"], 1);
    }
}

#[test]
fn a_line_that_may_be_a_row_is_never_skipped() {
    let service = Service::start(&[]);
    let legend = |free, blocked| json!({"free": [free], "blocked": [blocked]});
    let [dots, bits, blanks] = [legend(".", "#"), legend("0", "1"), legend("", "wall")];
    for (board, cause) in [
        (json!({"grid": "2\n3 3\n.#.\n#..\n...\n3 2\n..\n..\n..", "legend": dots}), "line"),
        (json!({"grid": "3 3\nS#.\n...\n...\n...", "legend": dots}), r#"line 2 has "S""#),
        (json!({"grid": "S,door,E\n0,0,0\n0,1,0\n", "legend": bits}), r#"line 1 has "S""#),
        (json!({"grid": "2,,\n,wall,\n,,", "legend": blanks}), r#"line 1 has "2""#),
        (json!({"grid": "START\t\t\nwall\t\t\nwall\t\t", "legend": blanks}), r#""START""#),
        (
            json!({"grid": "strat,wall,\n,,\n,,", "legend": blanks, "rows": 2, "cols": 3}),
            r#"line 1 has "strat""#,
        ),
        (json!({"grid": "1\n3 4\n.#..\n....\n....", "legend": dots}), r#""rows" and "cols""#),
        (
            json!({"grid": "Level\n0,1\n1,1\n2,0", "legend": {"free": [0, 2], "blocked": [1]}}),
            "may be",
        ),
        (json!({"grid": "My level,,\n,wall,\n,,", "legend": blanks}), "is a title"),
        (json!({"grid": "0,0,1\n1,0,0", "legend": bits, "rows": 2, "cols": 2}), "of labels"),
    ] {
        service.ask("map", map_of(&board)).problem(422, "invalid_request", cause);
    }
}

#[test]
fn the_names_of_the_columns_are_skipped_if_they_count_up_or_the_size_is_stated() {
    let service = Service::start(&[]);
    let sheet = |names: &str| json!({"grid": format!("{names}\n0,0,0\n0,1,0"), "legend": {"free": [0], "blocked": [1]}});
    let mut sized = sheet("left,middle,right");
    (sized["rows"], sized["cols"]) = (json!(2), json!(3));
    for board in [sheet("0,1,2"), sheet(r#""V1","V2","V3""#), sheet("A,B,C"), sized] {
        let answer = service.ask("map", map_of(&board)).answer();
        assert_eq!(answer["distances"], json!([[0, -1, -1], [-1, -1, 1]]), "{board}");
    }
    for names in ["left,middle,right", "V1,V3,V2", "b,c,d"] {
        service.ask("map", map_of(&sheet(names))).problem(422, "invalid_request", "line 1");
    }
}
