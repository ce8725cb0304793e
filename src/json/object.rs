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
    /// Each field's text, in the shape's order.
    texts: [&'a str; MAX_FIELDS],
}

impl<'a> Object<'a> {
    #[inline]
    pub fn read(value: &'a Value<'a>, shape: &'static Shape) -> Result<Self, Fault> {
        let wrong_form = || value.expected(shape.usage);
        let mut object = Self { value, shape, texts: [""; MAX_FIELDS] };
        let mut rest = skip_mark(value.rest, '{').ok_or_else(wrong_form)?;
        let mut is_first = true;
        while !rest.starts_with('}') {
            if !std::mem::take(&mut is_first) {
                rest = skip_mark(rest, ',').ok_or_else(wrong_form)?;
            }
            let key = Value::root(rest);
            let Some(name) = key.string() else {
                return Err(object.unknown_field(key.text().trim_matches('"')));
            };
            let index = object.index_of(&name).ok_or_else(|| object.unknown_field(&name))?;
            if !object.texts[index].is_empty() {
                return Err(object.field(shape.fields[index]).invalid("is given twice: keep one."));
            }
            rest = skip_mark(key.after(), ':').ok_or_else(wrong_form)?;
            let (text, after) = rest.split_at(value_length(rest.as_bytes()));
            if text.is_empty() {
                return Err(wrong_form());
            }
            (object.texts[index], rest) = (text, skip_space(after));
        }
        value.length.set(Some(value.rest.len() - rest.len() + 1));
        Ok(object)
    }

    /// A field that was left out is a value too: one that isn't given.
    #[inline]
    pub fn field(&self, name: &'static str) -> Value<'a> {
        let text = self.index_of(name).map_or("", |index| self.texts[index]);
        let field = self.value.child(Step::Field(name), text);
        field.length.set(Some(text.len()));
        field
    }

    #[inline]
    fn index_of(&self, name: &str) -> Option<usize> {
        self.shape.fields.iter().position(|&known| known == name)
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
