//! The optional sections, which follow the twelve that every blueprint has.
//!
//! A new one takes a [`Tag`], is written between the writer's `begin_tagged` and `end_tagged`, and
//! is read by [`Blueprint::tagged`].

use super::{Blueprint, BlueprintError, fixed_len, u32_at};

/// What an optional section holds. The discriminant is its number in the bytes, and never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Tag {
    OwnColumns = 0,
    Styles = 1,
    Cultures = 2,
    Places = 3,
    Rules = 4,
}

impl Tag {
    /// Every number from this one on belongs to a newer version.
    const FIRST_UNKNOWN: u8 = Self::Rules as u8 + 1;
}

/// Takes bytes that follow their length, a `u32`, off the front.
pub(super) fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (counted, rest) = bytes.get(4..)?.split_at_checked(u32_at(bytes, 0)? as usize)?;
    *bytes = rest;
    Some(counted)
}

/// Takes a section, with the number of its tag, off the front.
fn take_section<'a>(bytes: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let (&tag, mut rest) = bytes.split_first()?;
    let section = take_counted(&mut rest)?;
    *bytes = rest;
    Some((tag, section))
}

impl<'a> Blueprint<'a> {
    /// An optional section; empty if the blueprint lacks it.
    #[inline(never)]
    pub(crate) fn tagged(&self, tag: Tag) -> &'a [u8] {
        let mut rest = self.all_tagged();
        let mut sections = core::iter::from_fn(|| take_section(&mut rest));
        sections.find(|(number, _)| *number == tag as u8).map_or(&[], |(_, section)| section)
    }

    /// Refuses a tag that is unknown or out of order, and sections that do not fill their place.
    #[inline(never)]
    pub(super) fn check_tags(&self) -> Result<(), BlueprintError> {
        let (mut rest, mut least) = (self.all_tagged(), 0);
        while !rest.is_empty() {
            match take_section(&mut rest) {
                Some((Tag::FIRST_UNKNOWN.., _)) => return Err(BlueprintError::Newer),
                Some((tag, _)) if tag >= least => least = tag + 1,
                _ => return Err(BlueprintError::Damaged),
            }
        }
        Ok(())
    }

    fn all_tagged(&self) -> &'a [u8] {
        let after_fixed = fixed_len(self.definition).and_then(|len| self.definition.get(len..));
        after_fixed.and_then(|rest| rest.get(4..)).unwrap_or(&[])
    }
}
