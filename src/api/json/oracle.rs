//! Plays the JSON reader against `serde_json`.

use serde::de::IgnoredAny;
use serde_json::{Value as Tree, json};

use crate::api::json::{self, Fault, Object, Shape, Value};
use crate::api::{Code, Problem};
use crate::engine::meter::Meter;

const SHAPE: Shape = Shape::new(&["a", "b", "é"], "an object");

/// The oracle calls itself for each level, so it must stop before the stack does.
const DEEPEST: usize = 50;

/// Reads whatever the reader can: whole numbers, text, and lists and known objects of those.
fn tree(value: &Value, depth: usize) -> Result<Tree, Fault> {
    if depth > DEEPEST {
        return Err(value.expected("shallower"));
    }
    if let Some(number) = value.integer() {
        return Ok(json!(number));
    }
    if let Some(text) = value.short_string() {
        return Ok(json!(text));
    }
    if value.is_list() {
        let mut items = Vec::new();
        value.for_each_item("a list", |_, item| {
            tree(item, depth + 1).map(|item| items.push(item))
        })?;
        return Ok(json!(items));
    }
    if let Some(boolean) = value.boolean() {
        return Ok(json!(boolean));
    }
    let object = Object::read(value, &SHAPE)?;
    let given = SHAPE.names().iter().filter(|name| object.field(name).is_given());
    given.map(|&name| Ok((name, tree(&object.field(name), depth + 1)?))).collect()
}

/// Numbers as floats, and no `null` fields: the two readers needn't agree on more.
fn loosened(tree: &Tree) -> Tree {
    match tree {
        Tree::Number(number) => json!(number.as_f64().unwrap() + 0.0),
        Tree::Array(items) => items.iter().map(loosened).collect(),
        Tree::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(name, value)| (name, loosened(value))).collect()
        }
        _ => tree.clone(),
    }
}

/// Checks that both readers agree on what is JSON, and on what it says. Returns whether ours took
/// it.
pub fn check_reader(body: &[u8]) -> bool {
    let text = json::decode(body).unwrap_or_default();
    let case = String::from_utf8_lossy(body);
    let outcome = json::read(body, &mut Meter::default(), |value, _| Ok(tree(value, 0)?));
    let is_json = serde_json::from_str::<IgnoredAny>(text).is_ok();
    assert_eq!(
        !matches!(outcome, Err(Problem { code: Code::MalformedJson, .. })),
        is_json,
        "{case}"
    );
    if let (Ok(ours), Ok(theirs)) = (&outcome, serde_json::from_str(text)) {
        assert_eq!(loosened(ours), loosened(&theirs), "{case}");
    }
    outcome.is_ok()
}
