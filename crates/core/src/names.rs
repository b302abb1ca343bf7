//! Names for places, in any script and without a heap.
//!
//! A [`Culture`] is a list of words in syllables. A new word has the shape of one of them, and takes
//! its first, its middle and its last syllables from those places in others.
//!
//! ```
//! use terrella::{ColumnPos, Seed, blueprint::presets, names::{NameKind, Namer}};
//!
//! let namer = Namer::new(Seed(7), presets::PLANET.blueprint());
//! let name = namer.name(NameKind::River, 12, ColumnPos::ORIGIN);
//! assert!(!name.is_empty() && name == namer.name(NameKind::River, 12, ColumnPos::ORIGIN));
//! ```

pub use crate::blueprint::{Culture, NameKind};

use crate::blueprint::{Blueprint, MAX_PATTERN_BYTES, MAX_SYLLABLE_BYTES, presets::PLAIN_CULTURE};
use crate::{ColumnPos, Seed, edits::SIGN_BYTES, hash::Key};

/// A name. It is never empty, and is also a [`SignText`](crate::SignText).
pub type Name = heapless::String<SIGN_BYTES>;

const _: () = assert!(MAX_PATTERN_BYTES + MAX_SYLLABLE_BYTES <= SIGN_BYTES);

/// A culture's regions are Voronoi cells about 2^this blocks across.
const REGION_BITS: u32 = 12;
/// The salt is part of every world's names.
const SALT: u32 = u32::from_le_bytes(*b"name");
/// So many words are tried for a syllable, before the word that gives the shape keeps its own.
const ATTEMPTS: usize = 6;

/// Gives the names of one world. They depend on nothing but its arguments.
#[derive(Clone, Copy, Debug)]
pub struct Namer<'a> {
    blueprint: Blueprint<'a>,
    key: Key,
}

impl<'a> Namer<'a> {
    /// The namer of a world.
    pub const fn new(seed: Seed, blueprint: Blueprint<'a>) -> Self {
        Self { blueprint, key: Key::new(seed, SALT) }
    }

    /// The name of the place with this id, in the culture of the column `at`. A place has to give the
    /// same column each time, such as its centre.
    pub fn name(&self, kind: NameKind, id: u64, at: ColumnPos) -> Name {
        let key = self.key.layer(kind as i32).layer((id >> 32) as i32);
        let mut dice = Dice { key, id: id as i32, throws: 0 };
        // Only bytes that no `Source` wrote can fail to give a name.
        let name = compose(&self.culture_at(at), kind, &mut dice)
            .or_else(|| compose(&PLAIN_CULTURE, kind, &mut dice));
        debug_assert!(name.is_some(), "the built-in culture is sound");
        name.unwrap_or_default()
    }

    /// The culture whose region holds a column.
    pub fn culture_at(&self, at: ColumnPos) -> Culture<'a> {
        // The origin lies in the middle of a square, so that a small world has few cultures.
        let [x, z] = [at.x(), at.z()].map(|block| block + (1 << REGION_BITS) / 2);
        let (key, mut nearest) = (self.key.next(), (i32::MAX, 0));
        for (east, south) in (-1..=1).flat_map(|south| (-1..=1).map(move |east| (east, south))) {
            let square = [(x >> REGION_BITS) + east, (z >> REGION_BITS) + south];
            let hash = key.hash2(square[0], square[1]);
            let gap = |block: i32, square: i32, hash: u32| {
                block - (square << REGION_BITS) - (hash % (1 << REGION_BITS)) as i32
            };
            let distance = gap(x, square[0], hash).pow(2) + gap(z, square[1], hash >> 16).pow(2);
            nearest = nearest.min((distance, hash));
        }
        self.blueprint.drawn_culture(key.hash2(nearest.1 as i32, 0)).unwrap_or(PLAIN_CULTURE)
    }
}

/// The random numbers of one name.
struct Dice {
    key: Key,
    id: i32,
    throws: i32,
}

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.throws += 1;
        ((u64::from(self.key.hash2(self.throws, self.id)) * count as u64) >> 32) as usize
    }

    /// The word around a random byte, so that a long list takes no longer than a short one.
    fn word<'a>(&mut self, words: &'a str) -> &'a str {
        let (before, after) = words.as_bytes().split_at(self.below(words.len()));
        let start = before.iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1);
        let rest = after.iter().position(|&byte| byte == b' ').unwrap_or(after.len());
        words.get(start..before.len() + rest).unwrap_or("")
    }

    fn one_of<'a>(&mut self, mut all: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
        all.nth(self.below(all.clone().count()))
    }

    /// The last syllable of a random word, or one from its middle, if it has such a one.
    fn later_syllable<'a>(&mut self, words: &'a str, is_last: bool) -> Option<&'a str> {
        let mut later = self.word(words).split('-');
        let (_first, last) = (later.next(), later.next_back());
        if is_last { last } else { self.one_of(later) }
    }
}

fn compose(culture: &Culture, kind: NameKind, dice: &mut Dice) -> Option<Name> {
    let pattern = dice.one_of(culture.patterns[kind as usize].split('\n'))?;
    let (before, after) = pattern.split_once("{}").unwrap_or_default();
    let mut name = Name::try_from(before).ok()?;
    let mut previous = dice.word(culture.words).split('-').next().filter(|it| !it.is_empty())?;
    name.push_str(previous).ok()?;

    let mut shape = dice.word(culture.words).split('-').skip(1).peekable();
    while let Some(own) = shape.next() {
        let is_last = shape.peek().is_none();
        let mut tries = (0..ATTEMPTS).filter_map(|_| dice.later_syllable(culture.words, is_last));
        let syllable = tries.find(|syllable| follows_well(previous, syllable)).unwrap_or(own);
        if name.len() + syllable.len() + after.len() <= SIGN_BYTES {
            name.push_str(syllable).ok()?;
            previous = syllable;
        }
    }
    name.push_str(after).ok()?;
    Some(name)
}

/// Whether the joint neither stutters nor doubles a letter, which might be a double one already.
fn follows_well(previous: &str, next: &str) -> bool {
    let last = previous.chars().next_back().map(|letter| letter.to_ascii_lowercase());
    !previous.eq_ignore_ascii_case(next) && last != next.chars().next()
}
