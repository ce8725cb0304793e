//! The JSON reader, on seeded documents and on damaged copies of them.

use fastrand::Rng;

use super::oracle::check_reader;
use super::{Object, Shape, read};
use crate::api::{Code, Problem};
use crate::engine::meter::Meter;

const SCALARS: [&str; 14] = [
    "0",
    "-0",
    "17",
    "-1000000000000000",
    "2.50e1",
    "1E+2",
    "true",
    "false",
    r#""""#,
    r#""]}[{,:""#,
    r#""\\\"\n\u00e9\\""#,
    r#""♞ \ud83d\ude00""#,
    r#""................................................................""#,
    r#""...............................\"...............................""#,
];

fn document(rng: &mut Rng, depth: usize) -> String {
    let space = |rng: &mut Rng| rng.choice(["", "", " ", "\r\n\t"]).unwrap();
    let value = match rng.u8(..if depth == 0 { 1 } else { 3 }) {
        0 => rng.choice(SCALARS).unwrap().to_owned(),
        1 => {
            let items: Vec<_> = (0..rng.u8(..4)).map(|_| document(rng, depth - 1)).collect();
            format!("[{}{}]", items.join(","), space(rng))
        }
        _ => {
            let mut names = ["a", r"\u0062", "é"];
            rng.shuffle(&mut names);
            let count = rng.usize(..4);
            let field = |name| format!("\"{name}\"{}:{}", space(rng), document(rng, depth - 1));
            let fields: Vec<_> = names[..count].iter().map(field).collect();
            format!("{{{}{}}}", space(rng), fields.join(","))
        }
    };
    format!("{}{value}{}", space(rng), space(rng))
}

#[test]
fn the_reader_agrees_with_serde_json() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let text = document(&mut rng, 3);
        assert!(check_reader(text.as_bytes()), "{text}");
        for _ in 0..10 {
            let mut damaged = text.clone().into_bytes();
            let at = rng.usize(..damaged.len());
            let stray = rng.choice(b"[]{},:\"\\ \n\x0c\0-+.e01nx\xff").copied();
            let (removed, inserted) = (rng.usize(..2), stray.filter(|_| rng.bool()));
            damaged.splice(at..at + removed, inserted);
            check_reader(&damaged);
        }
    }
}

#[test]
fn a_field_that_is_listed_but_never_read_must_still_be_json() {
    const SHAPE: Shape = Shape::new(&["forgotten"], "an object");
    let code = |body: &str| {
        let outcome = read(body.as_bytes(), &mut Meter::default(), |value, _| {
            Object::read(value, &SHAPE).map(drop).map_err(Problem::from)
        });
        outcome.err().map(|problem| problem.code)
    };
    assert_eq!(code(r#"{"forgotten": [true]}"#), None);
    assert_eq!(code(r#"{"forgotten": [tru,,}}"#), Some(Code::MalformedJson));
}

#[test]
fn a_whole_number_that_no_float_holds_is_read_exactly() {
    let body = b"9999999999999991.0e+00";
    let number = read(body, &mut Meter::default(), |value, _| Ok::<_, Problem>(value.integer()));
    assert_eq!(number.ok(), Some(Some(9_999_999_999_999_991)));
}
