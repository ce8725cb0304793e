//! The fields that an object may have, and what to tell a caller who sends others.

use std::fmt;

use crate::api::spelling;

/// An [`Object`](super::Object) keeps its fields in an array, so that reading one allocates nothing.
pub(super) const MAX_FIELDS: usize = 9;

/// Fields that callers expect an object to have, and a sentence on what to do instead.
pub type Advice = (&'static [&'static str], &'static str);

/// The fields that an object may have. Each shape is a constant, so one with too many fields
/// doesn't compile.
pub struct Shape {
    names: [&'static str; MAX_FIELDS],
    count: usize,
    /// Completes "must be …", and shows an example.
    usage: &'static str,
    advice: &'static [Advice],
    lists_other_fields: bool,
}

impl Shape {
    pub const fn new(names: &[&'static str], usage: &'static str) -> Self {
        let empty = [""; MAX_FIELDS];
        Self { names: empty, count: 0, usage, advice: &[], lists_other_fields: false }.and(names)
    }

    /// The same shape, with more fields.
    pub const fn and(mut self, mut names: &[&'static str]) -> Self {
        while let [name, rest @ ..] = names {
            assert!(self.count < MAX_FIELDS, "a shape has too many fields: raise MAX_FIELDS");
            self.names[self.count] = name;
            self.count += 1;
            names = rest;
        }
        self
    }

    pub const fn with_advice(self, advice: &'static [Advice]) -> Self {
        Self { advice, ..self }
    }

    /// The same shape, whose messages also name the fields that its example doesn't show.
    pub const fn listing_other_fields(self) -> Self {
        Self { lists_other_fields: true, ..self }
    }

    pub fn names(&self) -> &[&'static str] {
        &self.names[..self.count]
    }

    #[inline]
    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.names().iter().position(|known| is_same(known, name))
    }

    /// Ends the sentence about an unknown field, with advice or with the name that was meant.
    pub(super) fn cure(&self, unknown: &str) -> String {
        let unknown = unknown.to_lowercase();
        if let Some((_, advice)) = self.advice.iter().find(|(names, _)| names.contains(&&*unknown))
        {
            return format!(". {advice}");
        }
        match spelling::nearest(&unknown, self.names().iter().copied()) {
            Some(known) => format!(" (did you mean \"{known}\"?)."),
            None => ".".into(),
        }
    }
}

/// Completes "must be …".
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.usage)?;
        if !self.lists_other_fields {
            return Ok(());
        }
        let others: Vec<_> =
            self.names().iter().filter(|&name| !self.usage.contains(name)).collect();
        for (nth, name) in others.iter().enumerate() {
            let before = match nth {
                0 => ", which may also have",
                _ if nth + 1 == others.len() => " and",
                _ => ",",
            };
            write!(f, "{before} \"{name}\"")?;
        }
        Ok(())
    }
}

/// Names are too short to be worth a call to `memcmp`.
#[inline]
fn is_same(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(a, b)| a == b)
}
