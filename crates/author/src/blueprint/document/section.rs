//! The values under one heading of `blueprint.toml`, read as people type them.

use super::Document;
use crate::input::{Place, Problem, Value};
use std::{borrow::Cow, ops::Range};
use toml::{Spanned, de::DeValue};

type Entry<'a> = &'a Spanned<DeValue<'a>>;

pub struct Section<'a> {
    pub(super) document: &'a Document<'a>,
    pub name: &'static str,
    pub(super) at: usize,
    pub(super) entries: Vec<(&'static str, Entry<'a>)>,
}

impl<'a> Section<'a> {
    fn entry(&self, key: &str) -> Option<Entry<'a>> {
        self.entries.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// The bytes from its heading to its last value.
    pub fn extent(&self) -> Range<usize> {
        self.at..self.entries.iter().map(|(_, value)| value.span().end).fold(self.at, usize::max)
    }

    /// A key's value as it was typed.
    pub fn typed(&self, key: &str) -> Option<String> {
        let value = self.entry(key)?;
        Some(self.scalar(value).map_or_else(|_| self.as_typed(value).text().into(), String::from))
    }

    /// The place of a key's value, or of the section if it lacks the key.
    pub fn place(&self, key: &str) -> Place {
        let at = self.entry(key).map_or(self.at, |value| value.span().start);
        self.document
            .place(at, Some(format!("{}.{key}", self.name).trim_start_matches('.').to_owned()))
    }

    pub fn refuse(&self, key: &str, problem: Problem) {
        self.document.refuse(self.place(key), problem);
    }

    pub fn refuse_whole(&self, problem: Problem) {
        self.document.refuse(self.document.place(self.at, None), problem);
    }

    /// Refuses the section for each of these keys that it lacks.
    pub fn require(&self, keys: &[&str]) {
        for key in keys.iter().filter(|key| !self.has(key) && !self.document.has_gaps()) {
            self.refuse_whole(Problem::Missing(format!("the key `{key}`")));
        }
    }

    fn read<T>(&self, key: &str, parse: impl FnOnce(Entry<'a>) -> Result<T, Problem>) -> Option<T> {
        parse(self.entry(key)?).map_err(|problem| self.refuse(key, problem)).ok()
    }

    pub fn get<T>(&self, key: &str, parse: impl FnOnce(Value) -> Result<T, Problem>) -> Option<T> {
        self.read(key, |value| parse(Value::new(&self.scalar(value)?)))
    }

    /// A file's path, with either kind of slash: a folder from Windows has to build everywhere.
    pub fn path(&self, key: &str) -> Option<String> {
        self.read(key, |value| {
            let text = self.scalar(value)?;
            // TOML makes a tab of the `\t` in "art\terrain.png", and no file's name has one.
            let is_escaped = text.contains(char::is_control);
            let text = if is_escaped { self.as_typed(value).text() } else { &text };
            Ok(Value::new(text).filled("the name of a file")?.replace('\\', "/"))
        })
    }

    /// A value such as `[-40, 8]`.
    pub fn pair<T>(
        &self,
        key: &str,
        parse: impl Fn(Value) -> Result<T, Problem>,
    ) -> Option<[T; 2]> {
        self.read(key, |value| self.pair_in(value, &parse))
    }

    /// A value such as `[[-40, 8], [0, 12]]`.
    pub fn pairs<T>(
        &self,
        key: &str,
        parse: impl Fn(Value) -> Result<T, Problem>,
    ) -> Option<Vec<[T; 2]>> {
        self.read(key, |value| match value.get_ref().as_array() {
            Some(all) if all.iter().all(|pair| pair.get_ref().is_array()) => {
                all.iter().map(|pair| self.pair_in(pair, &parse)).collect()
            }
            _ => Err(self.as_typed(value).invalid("a list of points, as [[-40, 8], [0, 12]]")),
        })
    }

    fn pair_in<T>(
        &self,
        value: Entry<'a>,
        parse: impl Fn(Value) -> Result<T, Problem>,
    ) -> Result<[T; 2], Problem> {
        let part = |value| parse(Value::new(&self.scalar(value)?));
        match value.get_ref().as_array().map(|all| &all[..]) {
            Some([x, z]) => Ok([part(x)?, part(z)?]),
            _ => Err(self.as_typed(value).invalid("x and z in square brackets, as [-40, 8]")),
        }
    }

    /// A value such as `["texture", "sound"]`. A list of one may go without its brackets.
    pub fn list<T>(&self, key: &str, parse: impl Fn(Value) -> Result<T, Problem>) -> Vec<T> {
        let read = |value: Entry<'a>| {
            let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |all| all);
            items.iter().map(|item| parse(Value::new(&self.scalar(item)?))).collect()
        };
        self.read(key, read).unwrap_or_default()
    }

    fn as_typed(&self, value: Entry) -> Value<'a> {
        Value::new(self.document.text.get(value.span()).unwrap_or_default().trim_matches('"'))
    }

    /// Every kind of single value as text, so that `"35%"` and `0.35` take the same path.
    fn scalar(&self, value: Entry<'a>) -> Result<Cow<'a, str>, Problem> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.as_ref().into()),
            DeValue::Float(number) => Ok(number.as_str().into()),
            DeValue::Boolean(flag) => Ok(flag.to_string().into()),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string().into())
                .map_err(|_| self.as_typed(value).invalid("a smaller number")),
            _ => Err(self.as_typed(value).invalid("a single number or word")),
        }
    }
}
