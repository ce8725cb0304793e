//! An object whose fields are known, each given once at most, and read by name in any order.

use std::cell::Cell;

use super::fault::{Fault, excerpt};
use super::scan::{skip_punctuation, skip_space, value_length};
use super::shape::{MAX_FIELDS, Shape};
use super::value::{Step, Value};

/// A pointer can't be shortened, so one to a longer name than this stops at the object.
const LONGEST_POINTED_NAME: usize = 160;

pub struct Object<'a> {
    value: &'a Value<'a>,
    shape: &'static Shape,
    /// The text of each of the shape's fields, which is empty if the field was left out.
    texts: [&'a str; MAX_FIELDS],
    /// A bit for each field that is there, and that nobody has asked for.
    unread: Cell<u64>,
}

impl<'a> Object<'a> {
    #[inline]
    pub fn read(value: &'a Value<'a>, shape: &'static Shape) -> Result<Self, Fault> {
        let wrong_form = || value.expected(shape);
        let mut object = Self { value, shape, texts: [""; MAX_FIELDS], unread: Cell::new(0) };
        let mut rest = skip_punctuation(value.rest, '{').ok_or_else(wrong_form)?;
        let mut is_first = true;
        while !rest.starts_with('}') {
            if !is_first {
                rest = skip_punctuation(rest, ',').ok_or_else(wrong_form)?;
            }
            is_first = false;
            let (index, after_key) = object.key(rest)?;
            if !object.texts[index].is_empty() {
                return Err(object.field_at(index).invalid("is given twice: keep one."));
            }
            rest = skip_punctuation(after_key, ':').ok_or_else(wrong_form)?;
            let (text, after_value) = rest.split_at(value_length(rest.as_bytes()));
            if text.is_empty() {
                return Err(wrong_form());
            }
            object.texts[index] = text;
            *object.unread.get_mut() |= 1 << index;
            rest = skip_space(after_value);
        }
        value.length.set(Some(value.rest.len() - rest.len() + 1));
        Ok(object)
    }

    /// A field that was left out is a value too: one that isn't given.
    #[inline]
    pub fn field(&self, name: &str) -> Value<'a> {
        self.field_at(self.shape.index_of(name).expect("the shape lists each field that is read"))
    }

    /// The fields that are there, with their names.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Value<'a>)> {
        self.fields_among(self.shape.names())
    }

    /// The same, if their names are in a list.
    #[inline]
    pub fn fields_among(&self, wanted: &[&str]) -> impl Iterator<Item = (&'static str, Value<'a>)> {
        let names = self.shape.names().iter().enumerate();
        names
            .filter(|&(index, name)| !self.texts[index].is_empty() && wanted.contains(name))
            .map(|(index, &name)| (name, self.field_at(index)))
    }

    #[inline]
    fn field_at(&self, index: usize) -> Value<'a> {
        self.unread.set(self.unread.get() & !(1 << index));
        let text = self.texts[index];
        let field = self.value.child(Step::Field(self.shape.names()[index]), text);
        field.length.set(Some(text.len()));
        field
    }

    /// The index in the shape of the name that `rest` begins with, and what follows that name.
    #[inline]
    fn key(&self, rest: &'a str) -> Result<(usize, &'a str), Fault> {
        let key = Value::root(rest);
        let Some(name) = key.short_string() else {
            return Err(self.unknown_field(key.text().trim_matches('"')));
        };
        let index = self.shape.index_of(&name).ok_or_else(|| self.unknown_field(&name))?;
        Ok((index, key.after()))
    }

    #[cold]
    fn unknown_field(&self, name: &str) -> Fault {
        let Self { value, shape, .. } = self;
        let quoted = excerpt(name);
        let cure = shape.cure(&quoted);
        let detail = format!("{value} has an unknown field \"{quoted}\"{cure} It must be {shape}.");
        let is_pointed_at = name.len() <= LONGEST_POINTED_NAME;
        let field = if is_pointed_at { Step::Field(name).pointer() } else { String::new() };
        Fault::UnknownField { detail, pointer: value.pointer(), field }
    }
}

/// Reading a value is what checks its syntax. So a field that is listed but never read must not
/// pass unchecked.
impl Drop for Object<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.unread.get() != 0 {
            self.value.skip();
        }
    }
}
