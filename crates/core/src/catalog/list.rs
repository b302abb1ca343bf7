//! A save's list of names, which lies in memory as it is saved. docs/save-records.md has its bytes.

use super::Kind;
use crate::blueprint::Blueprint;

/// Opens a list whose names follow on from the rows of the saved blueprint's table.
pub const MORE_NAMES: u8 = 1;
/// Opens a list that takes the place of that table.
pub const ALL_NAMES: u8 = 2;
/// The most bytes that a [`Listed::Gap`] takes.
pub const GAP_BYTES: usize = 4;

/// One entry of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed<'a> {
    Name(&'a str),
    /// So many ids whose names were lost. They are never given out again.
    Gap(u16),
}

impl Listed<'_> {
    /// Writes it to the front of `out`, and returns its length if it fits.
    pub fn put(self, out: &mut [u8]) -> Option<usize> {
        let written = match self {
            Self::Name(name) => postcard::to_slice(name, out),
            Self::Gap(ids) => postcard::to_slice(&("", ids), out),
        };
        written.ok().map(|written| written.len())
    }
}

/// The bytes that a name of at most 127 bytes adds to a list.
pub const fn name_bytes(name: &str) -> usize {
    1 + name.len()
}

fn take<'a>(rest: &mut &'a [u8]) -> Option<Listed<'a>> {
    let (listed, after) = match postcard::take_from_bytes::<&str>(rest).ok()? {
        ("", after) => {
            postcard::take_from_bytes(after).map(|(ids, end)| (Listed::Gap(ids), end)).ok()?
        }
        (name, after) if name.len() < 128 => (Listed::Name(name), after),
        _ => return None,
    };
    *rest = after;
    Some(listed)
}

/// The entries of a list, as far as they are well formed.
pub fn entries(list: &[u8]) -> impl Iterator<Item = Listed<'_>> {
    let mut rest = list.get(1..).unwrap_or(&[]);
    core::iter::from_fn(move || take(&mut rest))
}

/// The names in a list.
pub fn names(list: &[u8]) -> impl Iterator<Item = &str> {
    entries(list)
        .filter_map(|listed| if let Listed::Name(name) = listed { Some(name) } else { None })
}

pub fn is_well_formed(list: &[u8]) -> bool {
    let [MORE_NAMES | ALL_NAMES, rest @ ..] = list else { return false };
    let mut rest = rest;
    while take(&mut rest).is_some() {}
    rest.is_empty()
}

/// How many of a save's ids are rows of its blueprint's table.
pub fn table_rows(layout: u8, kind: Kind, terrain: &Blueprint<'_>) -> u16 {
    if layout == ALL_NAMES { 0 } else { kind.rows(terrain) as u16 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_has_the_documented_bytes() {
        let list = b"\x01\x05glass\x00\x80\x20\x03tnt";
        let expected = [Listed::Name("glass"), Listed::Gap(4096), Listed::Name("tnt")];
        assert!(entries(list).eq(expected) && is_well_formed(list));
        assert!(!is_well_formed(&list[..12]));

        let (mut written, mut len) = ([MORE_NAMES; 14], 1);
        expected.iter().for_each(|listed| len += listed.put(&mut written[len..]).unwrap());
        assert_eq!(&written, list);
    }
}
