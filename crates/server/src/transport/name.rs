//! A player's name.

use std::{fmt, str::FromStr};

/// One to 16 ASCII letters, digits, `_` and `-`, so that no name can pass for another by a foreign
/// or hidden letter. Names that differ only in case are equal.
#[derive(Clone, Debug, Eq)]
pub struct Name(String);

/// The text is not a [`Name`].
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a name is 1 to {} ASCII letters, digits, `_` and `-`", Name::MAX_BYTES)]
pub struct NameError;

impl Name {
    /// The length of the longest name.
    pub const MAX_BYTES: usize = 16;

    /// The name as it was spelled.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let is_plain = text.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it));
        let fits = (1..=Self::MAX_BYTES).contains(&text.len());
        (is_plain && fits).then(|| Self(text.to_owned())).ok_or(NameError)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
