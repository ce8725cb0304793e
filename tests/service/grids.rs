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
    ][rng.usize(..11)]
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
    let end = rng.choice(["\n", "\r\n", "\r", "\r\r\n"]).unwrap();
    let mut lines: Vec<_> =
        header.into_iter().chain((0..rows).map(row)).map(|line| line + end).collect();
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
        (json!("[[0 0]\n [0 1]]"), "Remove brackets", "legend"),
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
fn a_line_that_can_be_a_row_is_one() {
    let board = json!({"grid": "2 2\n0 0\n0 0", "legend": {"free": [0, 2], "blocked": []}});
    let answer = Service::start(&[]).ask("map", map_of(&board)).answer();
    assert_eq!(answer["distances"], json!([[0, -1], [-1, -1], [-1, 1]]));
}

#[test]
fn a_grid_in_one_string_fits_the_memory_if_its_body_does() {
    let service = Service::start(&["--max-memory=16MiB"]);
    let grid = (".".repeat(1999) + "#\n").repeat(2000);
    let request = json!({"board": {"grid": grid}, "start": [0, 0], "target": [2, 2]});
    assert_eq!(service.ask("distance", request.to_string()).answer()["distance"], 4);
}
