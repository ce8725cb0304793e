//! A value in a request, read in place. It knows where it stands, so a fault can point at it.
//!
//! serde's derives would keep the last of two equal keys, take an array for an object, and lose
//! the cause inside a choice of forms. A tree of values would take many times the body's memory.

use std::borrow::Cow;
use std::fmt;

use super::problem::{QUOTED_CHARS, excerpt};
use super::scan::{parts, unquote};
use super::{Code, Problem, number};
use crate::engine::MAX_SIDE;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// Well-formed JSON, or nothing for a field that was left out.
    pub json: &'a str,
    parent: Option<(&'a Node<'a>, Step<'a>)>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Field(&'a str),
    Index(usize),
}

/// The fields that an object may have.
pub(super) struct Shape<const N: usize> {
    pub fields: [&'static str; N],
    /// Completes "must be …", and shows an example.
    pub usage: &'static str,
}

impl<'a> Node<'a> {
    pub fn root(json: &'a str) -> Self {
        Self { json, parent: None }
    }

    /// Whether an optional field has a value.
    pub fn is_given(&self) -> bool {
        !matches!(self.json, "" | "null")
    }

    pub fn string(&self) -> Option<Cow<'a, str>> {
        self.json.starts_with('"').then(|| unquote(self.json))
    }

    /// A whole number from `least` to 10^15.
    pub fn whole(&self, least: i64) -> Result<i64, Problem> {
        number::whole(self.json).filter(|n| (least..=MAX_SIDE).contains(n)).ok_or_else(|| {
            let least: &dyn fmt::Display = if least == -MAX_SIDE { &"-10^15" } else { &least };
            self.expected(&format!("a whole number from {least} to 10^15"))
        })
    }

    pub fn items(&'a self) -> Option<impl Iterator<Item = Self>> {
        Some(self.parts('[')?.enumerate().map(|(index, json)| self.item(index, json)))
    }

    pub fn item(&'a self, index: usize, json: &'a str) -> Self {
        Self { json, parent: Some((self, Step::Index(index))) }
    }

    /// The object's fields, in the order of `shape`.
    pub fn fields<const N: usize>(&'a self, shape: &Shape<N>) -> Result<[Self; N], Problem> {
        let mut parts = self.parts('{').ok_or_else(|| self.expected(shape.usage))?;
        let mut fields = shape.fields.map(|name| self.field(name));
        while let (Some(name), Some(json)) = (parts.next().map(unquote), parts.next()) {
            let known = shape.fields.iter().position(|&known| known == name);
            let field = &mut fields[known.ok_or_else(|| self.unknown_field(&name, shape))?];
            if !field.json.is_empty() {
                return Err(field.invalid("is given twice: keep one."));
            }
            field.json = json;
        }
        Ok(fields)
    }

    /// The fault of a value that is missing, or isn't `what` belongs here.
    pub fn expected(&self, what: &str) -> Problem {
        if self.json.is_empty() {
            return self.invalid(format!("is missing: it must be {what}."));
        }
        let is_quoted_number = self.string().is_some_and(|text| text.parse::<i64>().is_ok());
        let hint = if is_quoted_number { " Numbers go without quotes." } else { "" };
        self.invalid(format!("is {}, but must be {what}.{hint}", excerpt(self.json)))
    }

    /// A fault in this value. `complaint` follows the value's name.
    pub fn invalid(&self, complaint: impl fmt::Display) -> Problem {
        self.blame(Code::InvalidRequest.because(format!("{self} {complaint}")))
    }

    pub fn blame(&self, mut problem: Problem) -> Problem {
        problem.pointer = Some(self.pointer());
        problem
    }

    fn field(&'a self, name: &'a str) -> Self {
        Self { json: "", parent: Some((self, Step::Field(name))) }
    }

    fn parts(&self, bracket: char) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        self.json.starts_with(bracket).then(|| parts(self.json))
    }

    fn unknown_field<const N: usize>(&self, name: &str, shape: &Shape<N>) -> Problem {
        let quoted = excerpt(name);
        let lowered = quoted.to_lowercase();
        let guess = (shape.fields.iter())
            .map(|known| (strsim::osa_distance(&lowered, known), known))
            .filter(|&(edits, known)| edits <= known.len() / 3)
            .min()
            .map_or(String::new(), |(_, known)| format!(" (did you mean \"{known}\"?)"));
        let usage = shape.usage;
        let problem =
            self.invalid(format!("has an unknown field \"{quoted}\"{guess}. It must be {usage}."));
        // A pointer can't be shortened, so one to a very long name stops at the object.
        if name.len() > 4 * QUOTED_CHARS { problem } else { self.field(name).blame(problem) }
    }

    fn pointer(&self) -> String {
        match self.parent {
            None => String::new(),
            Some((parent, Step::Index(index))) => format!("{}/{index}", parent.pointer()),
            Some((parent, Step::Field(name))) => {
                format!("{}/{}", parent.pointer(), name.replace('~', "~0").replace('/', "~1"))
            }
        }
    }
}

/// The value's name in a message, such as `queries[17].target`.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parent {
            None => f.write_str("the request"),
            Some((Node { parent: None, .. }, Step::Field(name))) => f.write_str(name),
            Some((parent, Step::Field(name))) => write!(f, "{parent}.{name}"),
            Some((parent, Step::Index(index))) => write!(f, "{parent}[{index}]"),
        }
    }
}
