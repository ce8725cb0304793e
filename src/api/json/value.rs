//! A value in a document, read in place. It knows where it stands, so a fault can point at it.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use super::fault::{Fault, excerpt};
use super::number;
use super::scan::{plain_length, skip_punctuation, skip_space, value_length};
use super::unescape::unescape;
use crate::engine::meter::{Meter, Stop};

/// Up to this many bytes, a string's escapes are undone without asking the meter.
const SHORT_STRING: usize = 1024;

pub struct Value<'a> {
    /// The document from this value on, or nothing for a field that was left out.
    pub(super) rest: &'a str,
    /// The length of the value's text. It is kept once the value has been read, so that its list
    /// can go on without a second look.
    pub(super) length: Cell<Option<usize>>,
    parent: Option<(&'a Value<'a>, Step<'a>)>,
    /// In the root, whether any part of the document was passed over without being read.
    pub(super) has_skipped: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Field(&'a str),
    Index(usize),
}

impl Step<'_> {
    /// This step as a part of a JSON Pointer.
    pub(super) fn pointer(self) -> String {
        match self {
            Self::Index(index) => format!("/{index}"),
            Self::Field(name) => format!("/{}", name.replace('~', "~0").replace('/', "~1")),
        }
    }
}

impl<'a> Value<'a> {
    pub fn root(text: &'a str) -> Self {
        Self { rest: text, length: Cell::new(None), parent: None, has_skipped: Cell::new(false) }
    }

    /// The value of the field `name`, kept from an earlier reading of its object.
    pub fn kept_field(&'a self, name: &'a str, text: &'a str) -> Self {
        self.child(Step::Field(name), text)
    }

    /// Stands for a list's item in a message, after the item itself is gone.
    pub fn kept_item(&'a self, index: usize) -> Self {
        self.child(Step::Index(index), "")
    }

    pub(super) fn child(&'a self, step: Step<'a>, rest: &'a str) -> Self {
        Self { parent: Some((self, step)), ..Self::root(rest) }
    }

    /// Notes that this value won't be read, so that the whole document's syntax is checked.
    #[cold]
    pub fn skip(&self) {
        match self.parent {
            Some((parent, _)) => parent.skip(),
            None => self.has_skipped.set(true),
        }
    }

    /// The value as it was written.
    #[inline]
    pub fn text(&self) -> &'a str {
        let length = self.length.get().unwrap_or_else(|| value_length(self.rest.as_bytes()));
        self.length.set(Some(length));
        &self.rest[..length]
    }

    /// The text of one of its parts. Unlike the part itself, that lives as long as the document.
    pub fn text_of(&self, part: &Value) -> &'a str {
        let part = part.text();
        if part.is_empty() {
            return "";
        }
        let offset = part.as_ptr().addr() - self.rest.as_ptr().addr();
        &self.rest[offset..][..part.len()]
    }

    #[inline]
    pub(super) fn after(&self) -> &'a str {
        &self.rest[self.text().len()..]
    }

    /// Whether an optional field has a value.
    #[inline]
    pub fn is_given(&self) -> bool {
        !(self.rest.is_empty() || self.rest.starts_with('n') && self.text() == "null")
    }

    pub fn is_list(&self) -> bool {
        self.rest.starts_with('[')
    }

    pub fn is_string(&self) -> bool {
        self.rest.starts_with('"')
    }

    pub fn is_number(&self) -> bool {
        matches!(self.rest.as_bytes(), [b'-' | b'0'..=b'9', ..])
    }

    pub fn boolean(&self) -> Option<bool> {
        self.text().parse().ok()
    }

    /// An optional boolean, which is false if it isn't given.
    #[inline]
    pub fn flag(&self) -> Result<bool, Fault> {
        Ok(self.is_given() && self.boolean().ok_or_else(|| self.expected("true or false"))?)
    }

    #[inline]
    pub fn integer(&self) -> Option<i64> {
        let (value, length) = number::integer(self.rest)?;
        self.length.set(Some(length));
        Some(value)
    }

    /// A list of two whole numbers.
    #[expect(clippy::inline_always, reason = "it runs for each square of a long list")]
    #[inline(always)]
    pub fn pair(&self) -> Option<(i64, i64)> {
        let rest = skip_punctuation(self.rest, '[')?;
        let (first, length) = number::integer(rest)?;
        let rest = skip_punctuation(&rest[length..], ',')?;
        let (second, length) = number::integer(rest)?;
        let rest = skip_space(&rest[length..]).strip_prefix(']')?;
        self.length.set(Some(self.rest.len() - rest.len()));
        Some((first, second))
    }

    /// A string such as a name. `None` also if it is long and has escapes, or has half a surrogate
    /// pair, which is no text.
    #[inline]
    pub fn short_string(&self) -> Option<Cow<'a, str>> {
        match self.plain_string() {
            Some(plain) => Some(plain.into()),
            None if self.is_string() && self.text().len() <= SHORT_STRING => {
                serde_json::from_str(self.text()).ok().map(Cow::Owned)
            }
            None => None,
        }
    }

    /// Hands a string of any length to `read`. `None` if the value is no string, or no text.
    pub fn with_string<T>(
        &self,
        meter: &mut Meter,
        read: impl FnOnce(&str, &mut Meter) -> T,
    ) -> Result<Option<T>, Stop> {
        if let Some(plain) = self.plain_string() {
            return Ok(Some(read(plain, meter)));
        }
        let inside = self.text().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let Some(inside) = inside else { return Ok(None) };
        let Some(text) = unescape(inside, meter)? else { return Ok(None) };
        let outcome = read(&text, meter);
        meter.free(text);
        Ok(Some(outcome))
    }

    /// A string that has no escapes.
    #[inline]
    fn plain_string(&self) -> Option<&'a str> {
        let inside = self.rest.strip_prefix('"')?;
        let (plain, after) = inside.split_at(plain_length(inside.as_bytes()));
        if !after.starts_with('"') {
            return None;
        }
        self.length.set(Some(plain.len() + r#""""#.len()));
        Some(plain)
    }

    /// Counts a list's items, and skips them. `what` completes "must be …".
    pub fn count_items(&self, what: &str) -> Result<usize, Fault> {
        let mut count = 0;
        self.for_each_item(what, |_, item| {
            item.skip();
            count += 1;
            Ok::<_, Fault>(())
        })?;
        Ok(count)
    }

    /// Hands each item of a list to `read`. `what` completes "must be …".
    #[inline]
    pub fn for_each_item<E: From<Fault>>(
        &self,
        what: &str,
        mut read: impl FnMut(usize, &Value) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rest = skip_punctuation(self.rest, '[').ok_or_else(|| self.expected(what))?;
        let mut index = 0;
        while !rest.starts_with(']') {
            if index > 0 {
                rest = skip_punctuation(rest, ',').ok_or_else(|| self.expected(what))?;
            }
            let item = self.child(Step::Index(index), rest);
            read(index, &item)?;
            rest = skip_space(&rest[item.text().len()..]);
            index += 1;
        }
        self.length.set(Some(self.rest.len() - rest.len() + 1));
        Ok(())
    }

    /// The beginning of the value, for a message.
    pub fn excerpt(&self) -> String {
        excerpt(self.text())
    }

    /// The beginning of one item of a list that has been read, for a message.
    pub fn excerpt_of_item(&self, wanted: usize) -> String {
        let mut found = String::new();
        let _ = self.for_each_item("", |index, item| {
            if index == wanted {
                found = item.excerpt();
            }
            Ok::<_, Fault>(())
        });
        found
    }

    /// The fault of a value that is missing, or isn't `what` belongs here.
    #[cold]
    pub fn expected(&self, what: impl fmt::Display) -> Fault {
        if self.rest.is_empty() {
            return self.invalid(format_args!("is missing: it must be {what}."));
        }
        let is_quoted_number = self.short_string().is_some_and(|text| text.parse::<i64>().is_ok());
        let hint = if is_quoted_number { " Numbers go without quotes." } else { "" };
        self.invalid(format_args!("is {}, but must be {what}.{hint}", self.excerpt()))
    }

    /// A fault in this value. `complaint` follows the value's name.
    #[cold]
    pub fn invalid(&self, complaint: impl fmt::Display) -> Fault {
        Fault::Invalid { detail: format!("{self} {complaint}"), pointer: self.pointer() }
    }

    /// Where the value stands, as an RFC 6901 JSON Pointer.
    pub fn pointer(&self) -> String {
        match self.parent {
            None => String::new(),
            Some((parent, step)) => parent.pointer() + &step.pointer(),
        }
    }
}

/// The value's name in a message, such as `queries[17].target`.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parent {
            None => f.write_str("the request"),
            Some((Value { parent: None, .. }, Step::Field(name))) => f.write_str(name),
            Some((parent, Step::Field(name))) => write!(f, "{parent}.{name}"),
            Some((parent, Step::Index(index))) => write!(f, "{parent}[{index}]"),
        }
    }
}
