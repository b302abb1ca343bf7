//! `blueprint.toml` as sections of values that know their lines.

use crate::input::{InputError, Names, Place, Problem, Value, decoded};
use std::{borrow::Cow, fs::File, path::Path};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

const MAX_MIB: u64 = 1;

pub(super) fn read_text(file: &Path) -> Result<String, InputError> {
    String::from_utf8(super::read_all(file, File::open(file).map(decoded), MAX_MIB)?).map_err(
        |error| {
            let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            InputError::new(
                file,
                place_after(&String::from_utf8_lossy(sound), None),
                Problem::NotUtf8,
            )
        },
    )
}

fn place_after(before: &str, key: Option<String>) -> Place {
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Place::Text { line: before.matches('\n').count() + 1, column, key }
}

pub(super) struct Document<'a> {
    file: &'a Path,
    text: &'a str,
    root: DeTable<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(file: &'a Path, text: &'a str) -> Result<Self, InputError> {
        let mut document = Self { file, text, root: DeTable::new() };
        match DeTable::parse(text) {
            Ok(root) => document.root = root.into_inner(),
            Err(error) => {
                let at = error.span().map_or(0, |span| span.start);
                let before = text.get(..at).unwrap_or_default();
                let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next();
                let line: String = line.unwrap_or_default().chars().take(80).collect();
                let cause = format!("{}, in {line:?}", error.message());
                return Err(document.error(at, None, Problem::malformed("TOML", cause)));
            }
        }
        Ok(document)
    }

    fn error(&self, at: usize, key: Option<String>, problem: Problem) -> InputError {
        InputError::new(
            self.file,
            place_after(self.text.get(..at).unwrap_or_default(), key),
            problem,
        )
    }

    pub fn file_error(&self, problem: Problem) -> InputError {
        InputError::new(self.file, Place::File, problem)
    }

    /// Refuses every section that is not one of these.
    pub fn expect_sections(&self, names: &[&str]) -> Result<(), InputError> {
        let names = Names::new("section", names);
        self.root.keys().try_for_each(|key| {
            let found = names.find(key.get_ref());
            found.map(drop).map_err(|problem| self.error(key.span().start, None, problem))
        })
    }

    /// Every `[name]` or `[[name]]`, each with only these keys.
    pub fn sections(
        &'a self,
        name: &'static str,
        keys: &[&'static str],
    ) -> Result<Vec<Section<'a>>, InputError> {
        let (wanted, known) = (Names::new("section", [name]), Names::new("key", keys));
        let mut sections = Vec::new();
        for (_, value) in self.root.iter().filter(|(key, _)| wanted.contains(key.get_ref())) {
            let tables = value.get_ref().as_array().map_or(std::slice::from_ref(value), |all| all);
            for table in tables {
                let at = table.span().start;
                let mut section = Section { document: self, name, at, entries: Vec::new() };
                let not_a_table =
                    || section.error(Problem::Missing(format!("the heading [{name}]")));
                for (key, value) in table.get_ref().as_table().ok_or_else(not_a_table)? {
                    let at_key = |problem| self.error(key.span().start, None, problem);
                    let key = keys[known.find(key.get_ref()).map_err(at_key)?];
                    if section.entry(key).is_some() {
                        return Err(at_key(Problem::Duplicate {
                            kind: "key",
                            name: key.to_owned(),
                        }));
                    }
                    section.entries.push((key, value));
                }
                sections.push(section);
            }
        }
        Ok(sections)
    }
}

pub(super) struct Section<'a> {
    document: &'a Document<'a>,
    name: &'static str,
    at: usize,
    entries: Vec<(&'static str, &'a Spanned<DeValue<'a>>)>,
}

impl<'a> Section<'a> {
    fn entry(&self, key: &str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.entries.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    pub fn error(&self, problem: Problem) -> InputError {
        self.document.error(self.at, None, problem)
    }

    /// An error at a key's value, or at the section if it lacks the key.
    pub fn key_error(&self, key: &str, problem: Problem) -> InputError {
        let at = self.entry(key).map_or(self.at, |value| value.span().start);
        self.document.error(at, Some(format!("{}.{key}", self.name)), problem)
    }

    pub fn optional<T>(
        &self,
        key: &str,
        parse: impl FnOnce(Value) -> Result<T, Problem>,
    ) -> Result<Option<T>, InputError> {
        let parsed = self.entry(key).map(|value| parse(Value::new(&self.scalar(value)?)));
        parsed.transpose().map_err(|problem| self.key_error(key, problem))
    }

    pub fn get<T>(
        &self,
        key: &str,
        parse: impl FnOnce(Value) -> Result<T, Problem>,
    ) -> Result<T, InputError> {
        self.optional(key, parse)?.ok_or_else(|| self.missing(key))
    }

    pub fn missing(&self, key: &str) -> InputError {
        self.error(Problem::Missing(format!("the key `{key}`")))
    }

    /// A value such as `[-40, 8]`.
    pub fn pair<T>(
        &self,
        key: &str,
        parse: impl Fn(Value) -> Result<T, Problem>,
    ) -> Result<Option<[T; 2]>, InputError> {
        let part = |value| parse(Value::new(&self.scalar(value)?));
        let parsed =
            self.entry(key).map(|value| match value.get_ref().as_array().map(|all| &all[..]) {
                Some([x, z]) => Ok([part(x)?, part(z)?]),
                _ => Err(self.as_typed(value).invalid("[x, z]")),
            });
        parsed.transpose().map_err(|problem| self.key_error(key, problem))
    }

    fn as_typed(&self, value: &Spanned<DeValue>) -> Value<'a> {
        Value::new(self.document.text.get(value.span()).unwrap_or_default())
    }

    /// Every kind of single value as text, so that `"35%"` and `0.35` take the same path.
    fn scalar(&self, value: &'a Spanned<DeValue<'a>>) -> Result<Cow<'a, str>, Problem> {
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
