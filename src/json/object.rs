//! An object whose fields are known, each given once at most, and read by name in any order.

use super::fault::{Fault, QUOTED_CHARS, excerpt};
use super::scan::{skip_mark, skip_space, value_length};
use super::value::{Step, Value};

const MAX_FIELDS: usize = 6;

/// The fields that an object may have.
pub struct Shape {
    pub fields: &'static [&'static str],
    /// Completes "must be …", and shows an example.
    pub usage: &'static str,
    /// Fields that callers expect it to have, and a sentence on what to do instead.
    pub advice: &'static [([&'static str; 2], &'static str)],
}

pub struct Object<'a> {
    value: &'a Value<'a>,
    shape: &'static Shape,
    /// The name and the text of each field that it has.
    fields: [(&'static str, &'a str); MAX_FIELDS],
    count: usize,
}

impl<'a> Object<'a> {
    #[inline]
    pub fn read(value: &'a Value<'a>, shape: &'static Shape) -> Result<Self, Fault> {
        let wrong_form = || value.expected(shape.usage);
        let mut object = Self { value, shape, fields: [("", ""); MAX_FIELDS], count: 0 };
        let mut rest = skip_mark(value.rest, '{').ok_or_else(wrong_form)?;
        while !rest.starts_with('}') {
            if object.count > 0 {
                rest = skip_mark(rest, ',').ok_or_else(wrong_form)?;
            }
            let (name, after) = object.key(rest)?;
            if object.has(name) {
                return Err(object.field(name).invalid("is given twice: keep one."));
            }
            rest = skip_mark(after, ':').ok_or_else(wrong_form)?;
            let (text, after) = rest.split_at(value_length(rest.as_bytes()));
            if text.is_empty() {
                return Err(wrong_form());
            }
            object.fields[object.count] = (name, text);
            object.count += 1;
            rest = skip_space(after);
        }
        value.length.set(Some(value.rest.len() - rest.len() + 1));
        Ok(object)
    }

    /// A field that was left out is a value too: one that isn't given.
    #[inline]
    pub fn field(&self, name: &'static str) -> Value<'a> {
        let text = self.text_of(name);
        let field = self.value.child(Step::Field(name), text);
        field.length.set(Some(text.len()));
        field
    }

    #[inline]
    pub fn has(&self, name: &str) -> bool {
        !self.text_of(name).is_empty()
    }

    #[inline]
    fn text_of(&self, name: &str) -> &'a str {
        let field = self.fields[..self.count].iter().find(|(given, _)| is_same(given, name));
        field.map_or("", |(_, text)| text)
    }

    /// The known name that `rest` begins with, and what follows it.
    #[inline]
    fn key(&self, rest: &'a str) -> Result<(&'static str, &'a str), Fault> {
        let key = Value::root(rest);
        let name = key.string().ok_or_else(|| self.unknown_field(key.text().trim_matches('"')))?;
        let known = self.shape.fields.iter().find(|known| is_same(known, &name));
        Ok((known.ok_or_else(|| self.unknown_field(&name))?, &rest[key.text().len()..]))
    }

    #[cold]
    fn unknown_field(&self, name: &str) -> Fault {
        let Self { value, shape: Shape { fields, usage, advice }, .. } = self;
        let quoted = excerpt(name);
        let lowered = quoted.to_lowercase();
        let guess = (fields.iter())
            .filter(|known| known.len().abs_diff(lowered.len()) <= known.len() / 3)
            .map(|known| (strsim::osa_distance(&lowered, known), known))
            .filter(|&(edits, known)| edits <= known.len() / 3)
            .min()
            .map_or(String::new(), |(_, known)| format!(" (did you mean \"{known}\"?)"));
        let advice = advice.iter().find(|(names, _)| names.contains(&lowered.as_str()));
        let cure = advice.map_or(format!("{guess}."), |(_, advice)| format!(". {advice}"));
        let detail = format!("{value} has an unknown field \"{quoted}\"{cure} It must be {usage}.");
        // A pointer can't be shortened, so one to a very long name stops at the object.
        let field = value.child(Step::Field(name), "");
        let pointer = if name.len() > 4 * QUOTED_CHARS { value.pointer() } else { field.pointer() };
        Fault::Invalid { detail, pointer }
    }
}

/// Names are too short to be worth a call to `memcmp`.
#[inline]
fn is_same(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(a, b)| a == b)
}
