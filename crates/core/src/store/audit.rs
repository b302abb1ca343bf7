//! Checking every byte of the log, and naming what is damaged.

use super::{
    Key, Store,
    checksum::{Mend, MendSearch},
    error::Step,
    log::{Io, Log, PIECE_BYTES, Place},
    read::Body,
    walk::{Content, Walk},
};
use crate::{Budget, medium::Medium};

/// Wider damage passes for one wrong byte about once in 2^24 / length times, so longer records
/// are not mended.
const MAX_MENDED_BYTES: u32 = 16 * 1024;

/// One piece of damage, and what salvage makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The key's latest record is damaged. Salvage drops the key; no older record comes back.
    Lost(Key),
    /// One byte of a vital record is wrong. Salvage mends it.
    Mendable(Key),
    /// A header or an outdated record is damaged. Nothing is lost.
    Framing {
        /// Where on the medium.
        offset: u32,
    },
    /// Records whose keys cannot be told are gone, so any key may be missing or out of date.
    Unreadable {
        /// Where on the medium.
        offset: u32,
        /// The size of the stretch.
        bytes: u32,
    },
    /// The file has lost its end, so any key may be missing or out of date.
    CutShort {
        /// How many committed bytes are gone.
        missing_bytes: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Sound,
    Mendable(Mend),
    Broken,
}

/// The check of one record's body.
#[derive(Clone)]
pub(super) enum Check {
    Reading(Body),
    Mending(MendSearch),
    Done(Verdict),
}

impl Log {
    pub fn check_body(&mut self, io: &mut Io, check: &mut Check) -> Step<Verdict> {
        loop {
            match check {
                Check::Reading(body) => match self.read_body(io, body, &mut [0; PIECE_BYTES])?.1 {
                    None => {}
                    Some(0) => *check = Check::Done(Verdict::Sound),
                    Some(mismatch) => {
                        let Place { key, bytes, .. } = body.place;
                        let may_mend = key.is_vital() && bytes <= MAX_MENDED_BYTES;
                        let places = if may_mend { self.layout.body_bytes(bytes) } else { 0 };
                        *check = Check::Mending(MendSearch::new(mismatch, places));
                    }
                },
                Check::Mending(search) => {
                    io.check()?;
                    io.spend(50);
                    match search.advance(32) {
                        Some(mend) => *check = Check::Done(Verdict::Mendable(mend)),
                        None if search.offset == 0 => *check = Check::Done(Verdict::Broken),
                        None => {}
                    }
                }
                Check::Done(verdict) => return Ok(*verdict),
            }
        }
    }
}

/// A place in the list of a save's damage; see [`Store::next_damage`]. It is good until the next
/// commit.
#[derive(Clone)]
pub struct Audit {
    bank_damage_told: u8,
    walk: Walk,
    /// The record being checked, and how far the log has been searched for a later one.
    current: Option<(Place, Check, Walk)>,
}

impl Audit {
    /// The start of the list.
    pub const fn new() -> Self {
        Self { bank_damage_told: 0, walk: Walk::START, current: None }
    }
}

impl Default for Audit {
    fn default() -> Self {
        Self::new()
    }
}

impl Store<'_> {
    /// Checks on until it finds damage, or the end. It only reads.
    pub fn next_damage(
        &mut self,
        medium: &mut dyn Medium,
        audit: &mut Audit,
        budget: &mut Budget,
    ) -> Step<Option<Damage>> {
        let io = &mut Io { medium, budget };
        self.check_readable().and_then(|()| self.audit(io, audit))
    }

    pub(super) fn audit(&mut self, io: &mut Io, audit: &mut Audit) -> Step<Option<Damage>> {
        while let Some(&damage) = self.bank_damage.get(usize::from(audit.bank_damage_told)) {
            audit.bank_damage_told += 1;
            if damage.is_some() {
                return Ok(damage);
            }
        }
        loop {
            if let Some((place, check, after)) = &mut audit.current {
                let damage = match self.log.check_body(io, check)? {
                    Verdict::Sound => None,
                    _ if !self.is_live(io, *place, after)? => {
                        Some(Damage::Framing { offset: self.log.offset(place.at) })
                    }
                    Verdict::Mendable(_) => Some(Damage::Mendable(place.key)),
                    Verdict::Broken => Some(Damage::Lost(place.key)),
                };
                audit.current = None;
                if damage.is_some() {
                    return Ok(damage);
                }
            }
            let Some(entry) = self.log.next_entry(io, &mut audit.walk)? else { return Ok(None) };
            let offset = self.log.offset(entry.at);
            match entry.content {
                Content::Unreadable { bytes } => {
                    return Ok(Some(Damage::Unreadable { offset, bytes }));
                }
                Content::Truncated(key) => return Ok(Some(Damage::Lost(key))),
                Content::Record(place) => {
                    audit.current = Some((place, Check::Reading(Body::new(place)), audit.walk));
                }
                Content::Removal(_) | Content::Mark => {}
            }
            if entry.was_mended {
                return Ok(Some(Damage::Framing { offset }));
            }
        }
    }
}
