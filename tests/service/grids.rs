//! Grids as callers hold them.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::command::run;
use crate::harness::{Service, command};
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
        (json!({"grid": "..\n. \n"}), "/grid", "has 2. Make all rows equally long. If a space"),
        (json!({"grid": ["..\r.."]}), "/grid/0", r#""\r" as character 3"#),
        (json!({"grid": "..\n\n.."}), "/grid", "line 2 is empty"),
        (json!({"grid": "..\n..."}), "/grid", "line 2 has 3 squares"),
        (json!({"grid": "\n"}), "/grid", "empty"),
        (json!({"grid": ["..", "", "", ".."]}), "/grid/1", "empty"),
        (json!({"grid": [0, 1]}), "/grid/0", "a list of marks"),
        (json!({"grid": [[".", ".."]]}), "/grid/0", r#"".." as mark 2, which is neither"#),
        (json!({"grid": [[0.5]]}), "/grid/0", "a whole number"),
        (with(json!({"free": [0], "blocked": [1]})), "/grid/1", "2 as mark 2"),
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

/// One way in which a program saves a grid.
struct Style {
    marks: [&'static str; 2],
    listed: Value,
    separator: &'static str,
}

fn any_style(rng: &mut Rng) -> Style {
    let (marks, listed) = [
        (["0", "1"], json!([0, 1])),
        ([".", "@"], json!([".", "@"])),
        (["·", "█"], json!(["·", "█"])),
        (["0.000000000000000000e+00", "1.000000000000000000e+00"], json!([false, true])),
        (["False", "TRUE"], json!([0, "1"])),
        (["0.", "-1.0"], json!(["0.0", -1])),
        (["-1", "120"], json!(["-1", 120])),
        (["--", "bp"], json!(["--", "bp"])),
        (["", "x"], json!(["", "x"])),
        ([" ", "#"], json!([" ", "#"])),
        ([",", ";"], json!([",", ";"])),
        ([r#""0""#, "1"], json!([0, 1])),
        ([r#""a, b; c""#, r#""wall""#], json!(["a, b; c", "wall"])),
    ][rng.usize(..13)]
    .clone();
    let separators: &[_] = match marks[0] {
        "" => &[",", ";", "\t", ", "],
        " " => &["", ",", ";", "\t"],
        "," => &["", "\t", " "],
        "0" | "." | "·" => &["", "", ",", ";", "\t", " ", "  ", ", ", " ; "],
        _ => &[",", ";", "\t", " ", "   ", ", "],
    };
    Style { marks, listed, separator: separators[rng.usize(..separators.len())] }
}

fn saved(rng: &mut Rng, plain: &Plain, style: &Style) -> Value {
    let Style { marks, separator, .. } = *style;
    let Plain { rows, cols, .. } = *plain;
    let header = match rng.u8(..6) {
        0 => vec![format!("{rows} {cols}")],
        1 => vec![format!("{cols},{rows}"), String::new()],
        2 => vec![rows.to_string()],
        3 => vec![
            "type octile".into(),
            format!("height {rows}"),
            format!("width {cols}"),
            "map".into(),
        ],
        _ => vec![],
    };
    let may_pad = marks[0] != " ";
    let padding = match rng.u8(..4) {
        0 if may_pad => " ",
        1 if may_pad && !marks[0].is_empty() => separator,
        _ => "",
    };
    let row = |row| {
        let mark = |col| marks[usize::from(plain.blocked.contains(&(row, col)))];
        (0..cols).map(mark).collect::<Vec<_>>().join(separator) + padding
    };
    let has_empty_rows = [",", ";"].contains(&separator) && !["", " "].contains(&marks[0]);
    let empty_rows = vec![separator.repeat(2); if has_empty_rows { rng.usize(..3) } else { 0 }];
    let end = rng.choice(["\n", "\r\n", "\r", "\r\r\n"]).unwrap();
    let lines = [empty_rows.clone(), header, (0..rows).map(row).collect(), empty_rows].concat();
    let mut lines: Vec<_> = lines.into_iter().map(|line| line + end).collect();
    if rng.bool() {
        lines[0].insert(0, '\u{feff}');
    }
    if rng.bool() { json!(lines) } else { json!(lines.concat()) }
}

#[test]
fn a_grid_that_is_saved_in_any_style_reads_back_as_the_same_board() {
    let (service, rng) = (Service::start(&[]), &mut Rng::with_seed(2));
    for _ in 0..1500 {
        let mut plain = Plain::open(rng.i64(2..14), rng.i64(3..24));
        plain.blocked = plain.cells().skip(1).filter(|_| rng.u8(..4) == 0).collect();
        let style = any_style(rng);
        let legend = json!({"free": [style.listed[0]], "blocked": [style.listed[1]]});
        let board = json!({"grid": saved(rng, &plain, &style), "legend": legend});
        let cells: Vec<_> = plain.cells().collect();
        let request = json!({"board": board, "starts": &cells[..3], "targets": cells});
        let row = |&start| {
            let distances = plain.distances(start);
            plain
                .cells()
                .map(|cell| distances(cell).map_or(-1, u64::cast_signed))
                .collect::<Value>()
        };
        let reply = service.ask("matrix", request.to_string());
        assert_eq!(reply.status, 200, "{board}: {}", reply.body);
        assert_eq!(
            reply.answer()["distances"],
            cells[..3].iter().map(row).collect::<Value>(),
            "{board}"
        );
        let size = service.ask("map", map_of(&board)).answer()["distances"].clone();
        assert_eq!(
            json!([size.as_array().unwrap().len(), size[0].as_array().unwrap().len()]),
            json!([plain.rows, plain.cols])
        );
    }
}

#[test]
fn an_ambiguous_file_is_refused_with_its_cause_and_with_no_harmful_advice() {
    let service = Service::start(&[]);
    let list_it = "list it beside grid";
    for (grid, cause, harmful) in [
        (json!("9 3\n000\n010"), "size 9 × 3, but the rows below it have the size 2 × 3", list_it),
        (json!("type octile\nheight 3\nwidth 2\nmap\n000\n010"), "size 3 × 2", list_it),
        (json!([[3, 3], [0, 0, 0], [0, 1, 0]]), "size 3 × 3", list_it),
        (json!("My maze\n0,0\n0,1"), "title or the names of the columns, remove it", "space"),
        (json!(",a,b\n0,0,0\n1,0,1"), "remove it, along with any names of the rows", "space"),
        (json!("  000\n  010"), "Remove the indent", list_it),
        (json!("0|0|0\n0|1|0"), "separated by commas", "legend"),
        (json!("0 | 0\n0 | 1"), "separated by commas", "legend"),
        (json!("0-0-0\n0-1-0"), "separated by commas", "legend"),
        (json!("000\n0,1,0"), "every row as in the first", "legend"),
        (json!("0,0,0\n0;1;0"), "every row as in the first", "legend"),
        (json!("[[0 0]\n [0 1]]"), "as a JSON list", "legend"),
        (json!("[[0, 1, 0], [0, 0, 0]]"), "as a JSON list", "brackets"),
        (json!("12111\n10001\n10001\n11111"), r#"line 1 has "2" as character 2"#, "size"),
        (json!("1211\n1001"), r#"line 1 has "2""#, "title"),
        (json!("11111\n10201\n10001"), r#"line 2 has "2""#, "title"),
        (json!("11111\n1001\n10001\n11111"), "line 2 has 4 squares", "line 3"),
        (json!("2 3\n000\n000\n0 0 1 2"), "after the grid", "list"),
        (json!("2 3\n000\n000\n000"), "after the grid", "list"),
        (json!("3\n000\n000\n000\n3\n000"), "after the grid", "list"),
        (json!("000\n000\n\n010\n000"), "one grid at a time", "list"),
        (json!("1\n2 3\n0 0 0\n0 0 0"), "one grid at a time", "list"),
        (json!("000\n010\n,,,"), "line 3", list_it),
        (json!("0,0,0\n,,\n0,0,0"), "only separators", "list"),
        (json!("2 2\nAB\n00"), list_it, "title"),
        (json!(["A00", "000"]), list_it, "title"),
        (json!([["a", "b"], [0, 0]]), list_it, "title"),
        (json!("0,1,2,3\n0,0,0,0"), "names of the columns", "list"),
        (json!("0,0,1\n1,0,0\n2,1,0\n3,0,0"), "remove that column", "list"),
        (json!("3|000\n2|010\n1|000"), "remove that column", "list"),
        (json!("████████\n██0000██\n██  00██"), "two characters wide", "list"),
        (json!("\u{fffd}\u{fffd}0\0,\u{0}1\0"), "UTF-8", "list"),
        (json!("0,0;1,0\n0,0;0,0"), "decimal commas", "list"),
        (json!("\"1\",\"0\n0,0"), "quotes", "list"),
        (json!("\"0,0,1\"\n\"0,0,0\""), "quotes", "list"),
        (json!("1 1 1 1\n1     1\n1 1 1 1"), "one character for each square", list_it),
        (json!("\"000\"\n\"010\""), "Remove brackets and quotes", "legend"),
        (json!("11111\n1   1\n11111"), r#"list " " in the legend"#, list_it),
        (json!("1 1 1\n11111"), r#"list " " in the legend"#, list_it),
        (json!("1   1\n1 1 1"), r#"list " " in the legend"#, list_it),
        (json!("1 1\n1 1"), "no free square", list_it),
        (json!("0 0 0\n0 1"), "equally long", "legend"),
        (json!("0,0,0\n0,,0"), r#"empty. If that stands for a square, list """#, list_it),
        (json!("0,0,0\n0, ,0"), "empty", list_it),
    ] {
        let board = json!({"grid": grid, "legend": {"free": [0], "blocked": [1]}});
        let problem = service.ask("map", map_of(&board)).problem(422, "invalid_request", cause);
        assert!(!problem["detail"].as_str().unwrap().contains(harmful), "{problem}");
    }
    let beside = json!({"board": {"grid": "0"}, "legend": {}, "start": [0, 0]});
    service.ask("map", beside.to_string()).problem(422, "invalid_request", "goes inside");
}

#[test]
fn a_text_with_two_readings_gets_a_warning_until_its_size_is_given() {
    let service = Service::start(&[]);
    let legend = json!({"free": [0, 1, 2, " "], "blocked": [3, "#"]});
    for (grid, rows, cols, doubt) in [
        (
            "0,1,2\n0,3,0",
            2,
            3,
            Some("line 1 was read as a row, so the grid is 2 × 3. If it is the names"),
        ),
        ("\n\"1\";\"2\";\"3\"\n0;3;0", 2, 3, Some("line 2 was read as a row")),
        ("2,2\n0,0\n0,0", 3, 2, Some("If it states the size")),
        ("3\n000\n000", 2, 3, Some("cut short")),
        ("# # #\n#   #", 2, 5, Some("every second character")),
        ("012\n030", 2, 3, None),
        ("0,1,2", 1, 3, None),
        ("0,1,2,0\n0,0,0,0", 2, 4, None),
        ("2,3\n0,1,2\n0,0,0", 2, 3, None),
        ("3,2\n0,0\n0,0", 3, 2, None),
        ("2\n000\n000", 2, 3, None),
        ("# # #\n##  #", 2, 5, None),
        ("   \n   ", 2, 3, None),
    ] {
        let mut board = json!({"grid": grid, "legend": legend, "rows": rows});
        let mut answer = service.ask("map", map_of(&board)).answer();
        let warning = answer.as_object_mut().unwrap().remove("warning");
        let warning = warning.as_ref().map(|warning| warning.as_str().unwrap());
        assert_eq!(warning.is_some(), doubt.is_some(), "{grid:?}: {warning:?}");
        assert!(
            warning.zip(doubt).is_none_or(|(warning, doubt)| warning.contains(doubt)),
            "{warning:?}"
        );

        board["cols"] = json!(cols);
        assert_eq!(service.ask("map", map_of(&board)).answer(), answer);
        board["cols"] = json!(9);
        let sizes = format!("{rows} × 9, but the grid was read as {rows} × {cols}");
        assert_eq!(
            service.ask("map", map_of(&board)).problem(422, "invalid_request", &sizes)["pointer"],
            "/board/cols"
        );
    }
}

#[test]
fn every_route_warns_and_a_batch_warns_of_its_first_doubtful_grid() {
    let service = Service::start(&[]);
    let (board, at) = (json!({"grid": "3\n...\n..."}), json!([0, 0]));
    let query = json!({"board": board, "start": at, "target": at});
    let clean = json!({"board": 8, "start": at, "target": at});
    for (route, request, place) in [
        ("distance", query.clone(), "board"),
        ("path", query.clone(), "board"),
        ("matrix", json!({"board": board, "starts": [], "targets": []}), "board"),
        ("reach", json!({"board": board, "starts": [], "max_moves": 0}), "board"),
        ("batch", json!({"board": board, "queries": []}), "board"),
        ("batch", json!({"queries": [clean, query, query]}), "queries[1].board"),
    ] {
        let answer = service.ask(route, request.to_string()).answer();
        assert!(
            answer["warning"].as_str().unwrap().starts_with(&format!("{place}.grid line 1")),
            "{answer}"
        );
    }
    let (succeeded, printed, complaint) =
        run(command().args(["ask", "distance"]), query.to_string().as_bytes());
    assert!(
        succeeded && printed.contains("cut short") && complaint.starts_with("warning: board.grid")
    );
}

#[test]
fn a_grid_in_one_string_fits_the_memory_if_its_body_does() {
    let service = Service::start(&["--max-memory=16MiB"]);
    let grid = (".".repeat(1999) + "#\n").repeat(2000);
    let request = json!({"board": {"grid": grid}, "start": [0, 0], "target": [2, 2]});
    assert_eq!(service.ask("distance", request.to_string()).answer()["distance"], 4);
}
