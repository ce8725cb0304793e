//! Random boards, saved in many ways. The truth is the board that was made, not another reading.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::Service;

const ANY_SEPARATOR: &[&str] = &["", "", ",", ";", "\t", " ", "  ", ", ", " ; "];
const SOME_SEPARATOR: &[&str] = &[",", ";", "\t", " ", "   ", ", "];

/// How a program spells its squares, and what the legend calls them.
struct Style {
    free: &'static [&'static str],
    blocked: &'static [&'static str],
    legend: Value,
    separator: &'static str,
}

fn any_style(rng: &mut Rng) -> Style {
    const SAVETXT: [&str; 2] = ["0.000000000000000000e+00", "1.000000000000000000e+00"];
    let styles: [(&[_], &[_], _, &[_]); _] = [
        (&["0"], &["1"], json!([[0], [1]]), ANY_SEPARATOR),
        (&["0", "1", "2", "3"], &["4", "5"], json!([[0, 1, 2, 3], [4, 5]]), ANY_SEPARATOR),
        (&["."], &["@", "T"], json!([["."], ["@", "T"]]), ANY_SEPARATOR),
        (&["·"], &["█"], json!([["·"], ["█"]]), ANY_SEPARATOR),
        (&SAVETXT[..1], &SAVETXT[1..], json!([[false], [true]]), SOME_SEPARATOR),
        (&["False"], &["TRUE"], json!([[0], ["1"]]), SOME_SEPARATOR),
        (&["0."], &["-1.0"], json!([["0.0"], [-1]]), SOME_SEPARATOR),
        (&["--"], &["bp"], json!([["--"], ["bp"]]), SOME_SEPARATOR),
        (&[r#""0""#], &["1"], json!([[0], [1]]), SOME_SEPARATOR),
        (&[r#""a, b; c""#], &[r#""wall""#], json!([["a, b; c"], ["wall"]]), SOME_SEPARATOR),
        (&[""], &["x"], json!([[""], ["x"]]), &[",", ";", "\t", ", "]),
        (&[" "], &["#"], json!([[" "], ["#"]]), &["", "", " ", ",", "\t"]),
        (&[".", ","], &["#"], json!([[".", ","], ["#"]]), &["", "\t", " ", ";"]),
    ];
    let (free, blocked, listed, separators) = rng.choice(styles).unwrap();
    let legend = json!({"free": listed[0], "blocked": listed[1]});
    Style { free, blocked, legend, separator: rng.choice(separators).unwrap() }
}

/// Each square's cell, with what pandas or a spreadsheet may put around them.
fn cells(rng: &mut Rng, is_blocked: &[Vec<bool>], style: &Style) -> Vec<Vec<String>> {
    let mut spell = |&is_blocked: &bool| {
        rng.choice(if is_blocked { style.blocked } else { style.free }).unwrap().to_string()
    };
    let mut rows: Vec<Vec<_>> =
        is_blocked.iter().map(|row| row.iter().map(&mut spell).collect()).collect();
    if style.separator.trim_matches(' ').is_empty() || rng.u8(..3) > 0 {
        return rows;
    }
    let (prefix, first) = (rng.choice(["", "V"]).unwrap(), rng.usize(..2));
    let mut names: Vec<_> =
        (0..rows[0].len()).map(|col| format!("{prefix}{}", first + col)).collect();
    let has_names = rng.bool();
    if rng.bool() && (has_names || rows.len() > 2) {
        rows.iter_mut().zip(first..).for_each(|(row, number)| row.insert(0, number.to_string()));
        names.insert(0, String::new());
    }
    if has_names {
        rows.insert(0, names);
    }
    rows
}

fn lines_above(rng: &mut Rng, rows: usize, cols: usize) -> Vec<String> {
    let above = match rng.u8(..14) {
        0 => format!("{rows} {cols}\n"),
        1 => format!("{cols},{rows}\n\n"),
        2 => format!("{rows}\n"),
        3 => format!("{rows}\n{cols}\n"),
        4 => format!("{rows} {cols} 17\n"),
        5 => format!("type octile\nheight {rows}\nwidth {cols}\nmap\n"),
        // With a cell for each column, a title could be a row with mistakes.
        6 if ![2, 4].contains(&cols) => "Floor plan, level one\n".into(),
        7 => format!("Maze\n\n{rows} x {cols}\n"),
        _ => String::new(),
    };
    above.lines().map(String::from).collect()
}

/// Writes a word that the legend doesn't list into a row, in place of a square or after the last one.
fn spoil(rng: &mut Rng, cells: &mut Vec<String>, cols: usize) {
    let word = rng.choice(["Start", "door", "WALLS", "N/A"]).unwrap().to_owned();
    let place = cells.len() - rng.usize(..=cols);
    match cells.get_mut(place) {
        Some(cell) => *cell = word,
        None => cells.push(word),
    }
}

/// The `grid` of a request, and what a refusal would call the row that has a mistake.
fn saved(
    rng: &mut Rng,
    is_blocked: &[Vec<bool>],
    style: &Style,
    spoilt_row: Option<usize>,
) -> (Value, String) {
    let separator = style.separator;
    let has_blank_squares = style.free[0].trim().is_empty();
    let mut cells = cells(rng, is_blocked, style);
    let (rows, cols) = (is_blocked.len(), is_blocked[0].len());
    let is_bare = (cells.len(), cells[0].len()) == (rows, cols);
    let spoilt_line = cells.len() - rows + spoilt_row.unwrap_or(0);
    if spoilt_row.is_some() {
        spoil(rng, &mut cells[spoilt_line], cols);
    }
    let (indent, padding) = match rng.u8(..6) {
        _ if has_blank_squares => ("", ""),
        0 => ("", " "),
        1 => ("", separator),
        2 => ("  ", ""),
        _ => ("", ""),
    };
    let has_empty_rows = [",", ";"].contains(&separator) && !has_blank_squares;
    let empty_rows = vec![separator.repeat(2); if has_empty_rows { rng.usize(..3) } else { 0 }];
    let above = if is_bare { lines_above(rng, rows, cols) } else { Vec::new() };
    let grid =
        cells.iter().map(|row| format!("{indent}{}{padding}", row.join(separator))).collect();

    let index = empty_rows.len() + above.len() + spoilt_line;
    let end = rng.choice(["\n", "\r\n", "\r", "\r\r\n"]).unwrap();
    let lines = [empty_rows.clone(), above, grid, empty_rows].concat();
    let mut lines: Vec<_> = lines.into_iter().map(|line| line + end).collect();
    if rng.bool() {
        lines[0].insert(0, '\u{feff}');
    }
    if rng.bool() {
        (json!(lines), format!("board.grid[{index}] "))
    } else {
        (json!(lines.concat()), format!("board.grid line {} ", index + 1))
    }
}

fn any_board(rng: &mut Rng) -> Vec<Vec<bool>> {
    let [rows, cols] = [(); 2].map(|()| rng.choice([2, 3, 4, 5, 8, 13]).unwrap());
    let mut is_blocked: Vec<Vec<_>> =
        (0..rows).map(|_| (0..cols).map(|_| rng.u8(..4) == 0).collect()).collect();
    // The corners keep a row of blank squares from looking like an empty line.
    (is_blocked[0][0], is_blocked[0][1], is_blocked[rows - 1][cols - 1]) = (true, false, true);
    is_blocked
}

/// Which squares the service takes for blocked, or `None` if it refuses the board.
fn read_back(service: &Service, board: &Value) -> Option<Vec<Vec<bool>>> {
    let free = board["legend"]["free"].as_array().unwrap().iter();
    let starts: Value = free.map(|mark| json!({"mark": mark})).collect();
    let reply = service.ask("map", json!({"board": board, "starts": starts}).to_string());
    if reply.status == 422 {
        return None;
    }
    let rows: Vec<Vec<i64>> = serde_json::from_value(reply.answer()["distances"].take()).unwrap();
    Some(rows.iter().map(|row| row.iter().map(|&moves| moves != 0).collect()).collect())
}

#[test]
fn a_saved_board_is_read_as_itself_or_refused_and_is_always_read_with_its_size() {
    const BOARDS: usize = 4000;
    let (service, rng) = (Service::start(&[]), &mut Rng::with_seed(2));
    let mut refused = 0;
    for _ in 0..BOARDS {
        let (truth, style) = (any_board(rng), any_style(rng));
        let (rows, cols) = (truth.len(), truth[0].len());
        let (grid, _) = saved(rng, &truth, &style, None);
        let mut board = json!({"grid": grid, "legend": style.legend});
        match read_back(&service, &board) {
            Some(read) => assert_eq!(read, truth, "{board}"),
            None => refused += 1,
        }
        (board["rows"], board["cols"]) = (json!(rows), json!(cols));
        assert_eq!(read_back(&service, &board), Some(truth), "{board}");
    }
    assert!((1..BOARDS / 10).contains(&refused), "{refused} were refused");
}

#[test]
fn a_mistake_in_any_row_is_refused_and_that_row_is_named() {
    let (service, rng) = (Service::start(&[]), &mut Rng::with_seed(3));
    for _ in 0..4000 {
        let (truth, style) = (any_board(rng), any_style(rng));
        let row = if rng.bool() { 0 } else { rng.usize(..truth.len()) };
        let (grid, name) = saved(rng, &truth, &style, Some(row));
        let board = json!({"grid": grid, "legend": style.legend});
        let reply = service.ask("map", json!({"board": board, "starts": []}).to_string());
        // Where a separator is also a square, a spoilt text has no clear rows that could be named.
        let lists_a_separator = style.free.iter().any(|mark| [" ", ","].contains(mark));
        let names_the_row = lists_a_separator || reply.body.contains(&name);
        assert!(reply.status == 422 && names_the_row, "{name}in {board}: {}", reply.body);
    }
}
