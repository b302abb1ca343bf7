//! The word lists and patterns that [`names`](crate::names) are made of.
//!
//! In their section, each culture is eight texts that each follow their length, a `u32`: its name,
//! its words, and its patterns for each [`NameKind`]. Reading is safe on any bytes, so a game that
//! asks for no name links no check of them either.

use super::{
    Blueprint, BlueprintError, CultureFault, MAX_NAME_BYTES,
    tagged::{Tag, take_counted},
};

/// The most cultures in a blueprint.
pub const MAX_CULTURES: usize = 64;
/// The most bytes in all of a culture's words, and in its patterns for one kind.
pub const MAX_WORD_LIST_BYTES: usize = 16 << 10;
/// The most bytes in a syllable.
pub const MAX_SYLLABLE_BYTES: usize = 24;
/// The most bytes in a pattern beside its `{}`. So a sign has room for any pattern and any syllable.
pub const MAX_PATTERN_BYTES: usize = 40;

/// What is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum NameKind {
    /// A town of any size.
    Town,
    /// A river.
    River,
    /// A mountain range.
    Range,
    /// A sea.
    Sea,
    /// A dungeon.
    Dungeon,
    /// Anything else: a ruin, a ship, a person.
    Other,
}

impl NameKind {
    /// All six, in the order of their discriminants.
    pub const ALL: [Self; 6] =
        [Self::Town, Self::River, Self::Range, Self::Sea, Self::Dungeon, Self::Other];

    /// Its name in tables.
    pub const fn name(self) -> &'static str {
        ["town", "river", "range", "sea", "dungeon", "other"][self as usize]
    }
}

/// How the people of some regions name their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Culture<'a> {
    /// What the designer and the game call it.
    pub name: &'a str,
    /// Words that sound right, with a space between them and hyphens between their syllables:
    /// `Ash-wick Mar-ling-ton`.
    pub words: &'a str,
    /// By [`NameKind`], with a line break between them: `{} River`, where `{}` is the new word. With
    /// none, that word stands alone.
    pub patterns: [&'a str; NameKind::ALL.len()],
}

impl<'a> Culture<'a> {
    /// Refuses a word that names could not be made of.
    #[doc(hidden)]
    pub fn check_word(word: &str) -> Result<(), CultureFault> {
        let is_sound = |syllable: &str| {
            (1..=MAX_SYLLABLE_BYTES).contains(&syllable.len()) && is_plain(syllable)
        };
        word.split('-').all(is_sound).then_some(()).ok_or(CultureFault::BadSyllable)
    }

    /// Refuses a pattern that might not give a name which fits a sign.
    #[doc(hidden)]
    pub fn check_pattern(pattern: &str) -> Result<(), CultureFault> {
        let sides = pattern.split_once("{}").filter(|(before, after)| {
            before.len() + after.len() <= MAX_PATTERN_BYTES && is_plain(before) && is_plain(after)
        });
        sides.map(drop).ok_or(CultureFault::BadPattern)
    }

    fn check(&self) -> Result<(), CultureFault> {
        if !(1..=MAX_NAME_BYTES).contains(&self.name.len()) {
            return Err(CultureFault::BadName);
        }
        if self.words.is_empty() {
            return Err(CultureFault::NoWord);
        }
        if self.patterns.iter().chain([&self.words]).any(|list| list.len() > MAX_WORD_LIST_BYTES) {
            return Err(CultureFault::LongList);
        }
        self.words.split(' ').try_for_each(Self::check_word)?;
        let lists = self.patterns.iter().filter(|list| !list.is_empty());
        lists.flat_map(|list| list.split('\n')).try_for_each(Self::check_pattern)
    }

    fn read([name, words, patterns @ ..]: Texts<'a>) -> Self {
        let text = |bytes| core::str::from_utf8(bytes).unwrap_or("");
        Self { name: text(name), words: text(words), patterns: patterns.map(text) }
    }
}

fn is_plain(text: &str) -> bool {
    !text.contains(|letter: char| letter.is_control() || matches!(letter, '{' | '}'))
}

/// A culture as it is stored.
type Texts<'a> = [&'a [u8]; 2 + NameKind::ALL.len()];

impl<'a> Blueprint<'a> {
    /// Its cultures. Without any, names come from a built-in one.
    pub fn cultures(&self) -> impl Iterator<Item = Culture<'a>> + use<'a> {
        self.culture_texts().map(Culture::read)
    }

    /// The culture that a hash draws, unless there is none. The others' text is not looked at.
    pub(crate) fn drawn_culture(&self, hash: u32) -> Option<Culture<'a>> {
        let index = hash.checked_rem(self.culture_texts().count() as u32)?;
        self.culture_texts().nth(index as usize).map(Culture::read)
    }

    fn culture_texts(&self) -> impl Iterator<Item = Texts<'a>> + use<'a> {
        let mut rest = self.tagged(Tag::Cultures);
        core::iter::from_fn(move || {
            let mut texts = Texts::default();
            for text in &mut texts {
                *text = take_counted(&mut rest)?;
            }
            Some(texts)
        })
        .fuse()
    }
}

/// Refuses cultures that would not give the names that they were meant to.
pub(super) fn check(cultures: &[Culture], edition: i32) -> Result<(), BlueprintError> {
    cultures.iter().enumerate().try_for_each(|(index, culture)| {
        let outcome = if edition < 2 {
            Err(CultureFault::NeedsEdition)
        } else if index >= MAX_CULTURES {
            Err(CultureFault::TooMany)
        } else if cultures[..index].iter().any(|other| other.name == culture.name) {
            Err(CultureFault::BadName)
        } else {
            culture.check()
        };
        outcome.map_err(|fault| BlueprintError::Culture { index: index as u16, fault })
    })
}
