//! The values and the repeated sections of `blueprint.toml`.

use crate::blueprint::{controls, drawn};
use std::fmt;
use toml_writer::{ToTomlValue, TomlStringBuilder};

/// What a key is set to.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
#[cfg_attr(feature = "js", serde(untagged))]
pub enum Value {
    /// On or off.
    Flag(bool),
    /// A whole number or a fraction.
    Number(f64),
    /// A name, a path, or a number as somebody typed it.
    Text(String),
    /// A point, or a list of points or names.
    List(Vec<Value>),
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::List(items.map(T::into).into())
    }
}

/// As TOML, on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) if number.abs() < 1e15 => write!(f, "{}", number + 0.0),
            // TOML has no room for it, so it is left to the reader to refuse at its key.
            Self::Number(number) => write!(f, "\"{number:e}\""),
            Self::Text(text) => {
                f.write_str(&TomlStringBuilder::new(text).as_basic().to_toml_value())
            }
            Self::List(items) => {
                write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
            }
        }
    }
}

/// A section that may be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
#[cfg_attr(feature = "js", serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "each is the heading of its name")]
pub enum Section {
    Pin,
    HeightImage,
    BiomeImage,
    MoistureImage,
    TemperatureImage,
    River,
    Road,
}

impl Section {
    pub(super) const IMAGES: [Self; 4] =
        [Self::HeightImage, Self::BiomeImage, Self::MoistureImage, Self::TemperatureImage];
    pub(super) const LINES: [Self; 2] = [Self::River, Self::Road];

    pub(super) fn all() -> impl Iterator<Item = Self> {
        [Self::Pin].into_iter().chain(Self::IMAGES).chain(Self::LINES)
    }

    /// Its heading.
    pub fn name(self) -> &'static str {
        let mut names = controls::SECTIONS.into_iter().chain(drawn::SECTIONS);
        names.nth(self as usize).expect("each has a heading")
    }

    pub(super) fn keys(self) -> &'static [&'static str] {
        match controls::IMAGE_KEYS.iter().find(|(name, _)| *name == self.name()) {
            Some((_, keys)) => keys,
            None if self == Self::Pin => controls::PIN_KEYS,
            None => drawn::KEYS,
        }
    }
}
