//! Checking every byte of the log, and naming what is damaged.

use super::{
    Key, Store, Volume,
    body::{Check, Place},
    error::Step,
    log::Io,
    pack::MIN_HEADER_BYTES,
    tail::TailSearch,
    walk::{Content, Entry, OnDamage, Walk},
};
use crate::{Budget, medium::Medium};

/// One piece of damage, and what salvage makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The key's latest record is damaged. Salvage drops the key; no older record comes back.
    Lost(Key),
    /// One byte is wrong in this vital record, or in the pack that begins with this record. Salvage
    /// mends it.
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

/// A place in the list of a save's damage; see [`Store::next_damage`]. It is good until the next
/// commit.
#[derive(Clone)]
pub struct Audit {
    bank_damage_told: u8,
    /// At least the number of records that have been passed.
    pub(super) records: u32,
    walk: Walk,
    /// The body that is being checked, and the search for a later record of its key.
    current: Option<(Check, TailSearch)>,
}

impl Audit {
    /// The start of the list.
    pub const fn new() -> Self {
        Self { bank_damage_told: 0, records: 0, walk: Walk::START, current: None }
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
        self.volume.check_mounted()?;
        self.volume.audit(&mut Io { medium, budget }, audit)
    }
}

impl Volume<'_> {
    pub fn audit(&mut self, io: &mut Io, audit: &mut Audit) -> Step<Option<Damage>> {
        while let Some(&damage) = self.bank_damage.get(usize::from(audit.bank_damage_told)) {
            audit.bank_damage_told += 1;
            if damage.is_some() {
                return Ok(damage);
            }
        }
        loop {
            if let Some((check, search)) = &mut audit.current {
                let place = self.log.check_body(io, check)?;
                let is_sound = place.is_checked && place.wrong_bits == 0;
                let damage = match is_sound {
                    true => self.check_headers(io, place)?,
                    false => Some(self.judge(io, place, search)?),
                };
                audit.current = None;
                if damage.is_some() {
                    return Ok(damage);
                }
            }
            let entry = &mut { Entry::END };
            self.log.next_entry(io, &mut audit.walk, OnDamage::GoOn, entry)?;
            let offset = self.log.offset(entry.at);
            match entry.content {
                Content::End => return Ok(None),
                Content::Unreadable => {
                    return Ok(Some(Damage::Unreadable { offset, bytes: entry.bytes }));
                }
                Content::Truncated => return Ok(Some(Damage::Lost(entry.key))),
                Content::Record | Content::Base => {
                    let place = self.log.place_of(entry);
                    audit.records += 1 + u32::from(place.packed_bytes) / MIN_HEADER_BYTES;
                    audit.current = Some((Check::new(place), TailSearch::Unstarted));
                }
                Content::Removal | Content::Mark => {}
            }
            if entry.was_mended {
                return Ok(Some(Damage::Framing { offset }));
            }
        }
    }

    /// Walks through the rest of a pack, which may pass its checksum and still make no sense.
    fn check_headers(&mut self, io: &mut Io, place: &mut Place) -> Step<Option<Damage>> {
        while place.packed_bytes != 0 {
            if !self.advance_in_pack(io, place, Key::MAX)? {
                let offset = self.log.offset(place.at + place.bytes);
                return Ok(Some(Damage::Unreadable { offset, bytes: place.packed_bytes.into() }));
            }
        }
        Ok(None)
    }

    /// Says what a body costs that has failed its checksum.
    fn judge(&mut self, io: &mut Io, place: &Place, search: &mut TailSearch) -> Step<Damage> {
        let frame_at = place.at - self.log.layout.frame_bytes();
        let offset = self.log.offset(frame_at);
        if place.is_unchecked_pack() {
            let bytes = self.log.layout.record_bytes(place.body_bytes());
            return Ok(Damage::Unreadable { offset, bytes });
        }
        if place.packed_bytes == 0 {
            self.update_index(io)?;
            let latest = self.first_in_tail(io, search, place.key)?;
            if latest.is_some_and(|latest| latest.key == place.key && latest.at != frame_at) {
                return Ok(Damage::Framing { offset });
            }
        }
        Ok(if place.is_checked { Damage::Mendable(place.key) } else { Damage::Lost(place.key) })
    }
}
