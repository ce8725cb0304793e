//! A plain model of the grids that have been released. Whatever it reads must keep that reading.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::Service;
use crate::plain::Plain;

/// Whether each square is blocked, row by row.
type Squares = Vec<Vec<bool>>;

#[derive(Clone, Copy)]
struct Legend {
    free: &'static [&'static str],
    blocked: &'static [&'static str],
}

const LEGENDS: &[Legend] = &[
    Legend { free: &["0"], blocked: &["1"] },
    Legend { free: &["0", "2", "3"], blocked: &["1"] },
    Legend { free: &["."], blocked: &["#"] },
    Legend { free: &[" "], blocked: &["#"] },
    Legend { free: &["", "2"], blocked: &["x", "3"] },
    Legend { free: &[",", "0"], blocked: &[";"] },
    Legend { free: &["\"0\"", "0"], blocked: &["\"", ";;"] },
];

impl Legend {
    fn lists(self, mark: &str) -> bool {
        self.free.contains(&mark) || self.blocked.contains(&mark)
    }

    fn is_blank(self, character: char) -> bool {
        matches!(character, ' ' | '\t') && !self.lists(&character.to_string())
    }

    fn separator(self, first_row: &str) -> Option<char> {
        let inside = first_row.trim_matches(|character| self.is_blank(character));
        let separators = [',', ';', ' '].into_iter();
        separators
            .filter(|separator| !self.lists(&separator.to_string()))
            .find(|&separator| inside.contains(separator))
    }

    fn marks(self, line: &str, separator: Option<char>) -> Vec<String> {
        let mut line = line.trim_end_matches(|character| self.is_blank(character));
        let Some(separator) = separator else { return line.chars().map(String::from).collect() };
        if separator == ' ' {
            return line.split_whitespace().map(String::from).collect();
        }
        if !self.lists("") {
            line = line.strip_suffix(separator).unwrap_or(line);
        }
        let mark = |cell: &str| {
            if cell == " " && self.lists(" ") { " ".into() } else { cell.trim().into() }
        };
        line.split(separator).map(mark).collect()
    }

    fn read_rows(self, lines: &[&str]) -> Option<Squares> {
        let is_a_row = |line: &&str| !line.chars().all(|character| self.is_blank(character));
        let lines = &lines[lines.iter().position(is_a_row)?..=lines.iter().rposition(is_a_row)?];
        let separator = self.separator(lines[0]);
        let square = |mark: String| self.lists(&mark).then(|| self.blocked.contains(&&*mark));
        let row = |line: &&str| {
            is_a_row(line).then(|| self.marks(line, separator))?.into_iter().map(square).collect()
        };
        let rows: Squares = lines.iter().map(row).collect::<Option<_>>()?;
        rows.iter().all(|row| row.len() == rows[0].len()).then_some(rows)
    }

    /// A text that is rows from its first line on is read so. Otherwise that line may be its size.
    fn read(self, text: &str) -> Option<Squares> {
        let lines: Vec<_> = text.lines().collect();
        if let Some(rows) = self.read_rows(&lines) {
            return Some(rows);
        }
        let top = lines.iter().position(|line| !line.trim().is_empty())?;
        let begins_with_two_rows =
            |count| self.read_rows(&lines[..count]).is_some_and(|rows| rows.len() == 2);
        if (2..=lines.len()).any(begins_with_two_rows) {
            return None;
        }
        let rows = self.read_rows(&lines[top + 1..])?;
        let [height, width] = [rows.len(), rows[0].len()].map(|side| side.to_string());
        let words: Vec<_> =
            lines[top].split([' ', ',', ';']).filter(|word| !word.is_empty()).collect();
        let sizes = [vec![&*height], vec![&width], vec![&height, &width], vec![&width, &height]];
        sizes.contains(&words).then_some(rows)
    }
}

/// A grid in some style, which is then damaged in a few places.
fn any_text(rng: &mut Rng, legend: Legend) -> String {
    let (rows, cols) = (rng.usize(1..6), rng.usize(1..6));
    let separator = rng.choice(["", "", ",", ";", " ", ", "]).unwrap();
    let marks = [legend.free, legend.blocked].concat();
    let headers = [
        format!("{rows}\n"),
        format!("{cols}\n"),
        format!("{rows} {cols}\n"),
        format!("{cols},{rows}\n"),
    ];
    let mut text = if rng.bool() { rng.choice(headers).unwrap() } else { String::new() };
    for _ in 0..rows {
        let row: Vec<_> = (0..cols).map(|_| *rng.choice(&marks).unwrap()).collect();
        text += &(row.join(separator) + "\n");
    }
    for _ in 0..rng.usize(..3) {
        let damage = rng.choice(["\n", ",", ",,\n", ";;\n", " ", "\"", "2", "3"]).unwrap();
        text.insert_str(rng.usize(..=text.len()), damage);
    }
    text
}

#[test]
fn every_text_that_the_model_reads_keeps_its_reading() {
    let (service, rng) = (Service::start(&[]), &mut Rng::with_seed(1));
    let mut compared = 0;
    for _ in 0..10_000 {
        let legend = *rng.choice(LEGENDS).unwrap();
        let text = any_text(rng, legend);
        // A grid with no free square is refused if it has lost spaces, which the model leaves out.
        let Some(squares) = legend.read(&text).filter(|rows| rows.concat().contains(&false)) else {
            continue;
        };
        let [rows, cols] =
            [squares.len(), squares[0].len()].map(|side| i64::try_from(side).unwrap());
        let mut plain = Plain::open(rows, cols);
        let cells: Vec<_> = plain.cells().collect();
        plain.blocked = cells
            .iter()
            .zip(squares.concat())
            .filter(|(_, is_blocked)| *is_blocked)
            .map(|(&cell, _)| cell)
            .collect();

        let legend = json!({"free": legend.free, "blocked": legend.blocked});
        let board = json!({"grid": text, "legend": legend, "rows": rows, "cols": cols});
        let reply = service
            .ask("matrix", json!({"board": board, "starts": cells, "targets": cells}).to_string());
        assert_eq!(reply.status, 200, "{board}: {}", reply.body);
        let row = |&start| {
            let distance = plain.distances(start);
            plain.cells().map(|cell| distance(cell).map_or(-1, u64::cast_signed)).collect::<Value>()
        };
        assert_eq!(
            reply.answer()["distances"],
            cells.iter().map(row).collect::<Value>(),
            "{board}"
        );
        compared += 1;
    }
    assert!(compared > 3000, "{compared}");
}
