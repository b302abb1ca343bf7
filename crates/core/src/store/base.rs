//! The base: the records that the last compaction wrote, in the order of their keys.

use super::{
    Key, StoreError, Volume,
    body::{Check, Place},
    error::Step,
    log::Io,
    pack, units,
    walk::{Content, Entry, OnDamage, Walk},
};

/// How much of a pack one step searches for headers.
const HEADER_PIECE_BYTES: u32 = 48;

#[derive(Clone)]
enum Stage {
    NextFrame,
    /// The frame to start from is not before fence `low`, and is before fence `high`.
    Bisect {
        low: u32,
        high: u32,
    },
    /// Frames are passed for as long as the one after them is not beyond the key.
    Skip(Option<Place>),
    CheckPack(Check),
    At(Place),
    End,
}

/// A place in the base, which only moves towards greater keys.
#[derive(Clone)]
pub(super) struct BaseSearch {
    /// The frame after the one that is being looked at.
    walk: Walk,
    stage: Stage,
}

impl BaseSearch {
    pub const START: Self = Self { walk: Walk::START, stage: Stage::NextFrame };
}

// Each stage is a call of its own, so that their buffers do not add up on the stack.
impl Volume<'_> {
    /// The base's record with the least key from `from` up to and including `last`.
    pub fn first_in_base<'s>(
        &mut self,
        io: &mut Io,
        search: &'s mut BaseSearch,
        from: &Key,
        last: &Key,
    ) -> Step<Option<&'s Place>> {
        loop {
            match &mut search.stage {
                Stage::NextFrame | Stage::Skip(_) => self.take_frame(io, search, from)?,
                Stage::Bisect { low, high } if *high - *low > 1 => {
                    let middle = low.midpoint(*high);
                    *(if self.is_fence_above(io, middle, from)? { high } else { low }) = middle;
                }
                Stage::Bisect { low, .. } => {
                    search.walk = Walk::from(self.index.fences.get(*low).max(search.walk.at));
                    search.stage = Stage::Skip(None);
                }
                Stage::At(place) if place.key > *last => return Ok(None),
                Stage::At(Place { is_checked: false, packed_bytes: 1.., .. })
                | Stage::CheckPack(_) => {
                    self.check_pack(io, &mut search.stage)?;
                }
                Stage::At(place) if place.key >= *from => break,
                Stage::At(place) if place.packed_bytes == 0 => search.stage = Stage::NextFrame,
                Stage::At(place) => {
                    if !self.advance_in_pack(io, place, *from)? {
                        self.skip_damaged_pack(&mut search.stage)?;
                    }
                }
                Stage::End => return Ok(None),
            }
        }
        Ok(if let Stage::At(place) = &search.stage { Some(place) } else { None })
    }

    /// Reads the next frame, and decides what to do about it.
    #[inline(never)]
    fn take_frame(&mut self, io: &mut Io, search: &mut BaseSearch, from: &Key) -> Step {
        let (BaseSearch { walk, stage }, entry) = (search, &mut { Entry::END });
        if walk.at < self.index.base_end {
            self.log.next_entry(io, walk, self.on_damage(), entry)?;
        }
        match (entry.content, &mut *stage) {
            (Content::End, Stage::Skip(Some(nearest))) => *stage = Stage::At(*nearest),
            (Content::End, _) => *stage = Stage::End,
            (Content::Base, Stage::Skip(Some(nearest))) if entry.key > *from => {
                *walk = Walk::from(entry.at);
                *stage = Stage::At(*nearest);
            }
            (Content::Base, Stage::Skip(nearest)) => *nearest = Some(self.log.place_of(entry)),
            (Content::Base, _) if entry.key < *from => {
                *walk = Walk::from(entry.at);
                *stage = Stage::Bisect { low: 0, high: self.index.fences.len() };
            }
            (Content::Base, _) => *stage = Stage::At(self.log.place_of(entry)),
            _ => {}
        }
        Ok(())
    }

    #[inline(never)]
    fn is_fence_above(&mut self, io: &mut Io, fence: u32, key: &Key) -> Step<bool> {
        let entry = &mut { Entry::END };
        self.log.record_at(io, self.index.fences.get(fence), entry)?;
        io.spend(units::FENCE);
        Ok(entry.key > *key)
    }

    #[inline(never)]
    fn check_pack(&mut self, io: &mut Io, stage: &mut Stage) -> Step {
        match stage {
            Stage::At(place) => *stage = Stage::CheckPack(Check::new(*place)),
            Stage::CheckPack(check) => match self.log.check_body(io, check)? {
                place if place.is_checked => *stage = Stage::At(*place),
                _ => self.skip_damaged_pack(stage)?,
            },
            _ => debug_assert!(false, "no pack is at hand"),
        }
        Ok(())
    }

    fn skip_damaged_pack(&self, stage: &mut Stage) -> Step {
        if self.on_damage() == OnDamage::Fail {
            return Err(StoreError::Damaged.into());
        }
        *stage = Stage::NextFrame;
        Ok(())
    }

    /// Moves on through one piece of a checked pack, but not past the first key from `from` on.
    /// It gives `false` if the next header makes no sense.
    #[inline(never)]
    pub fn advance_in_pack(&mut self, io: &mut Io, place: &mut Place, from: Key) -> Step<bool> {
        io.check()?;
        let mut piece = [0; HEADER_PIECE_BYTES as usize];
        let piece = &mut piece[..HEADER_PIECE_BYTES.min(place.packed_bytes.into()) as usize];
        let piece_at = place.at + place.bytes;
        self.log.read_checked(io, place, piece_at, piece)?;
        io.spend(units::PIECE);
        let mut offset = 0;
        while place.key < from
            && let Some(rest) = piece.get(offset as usize..)
            && let Some((key, bytes, header_bytes)) = pack::decode_header(rest)
            && let Some(after) = u32::from(place.packed_bytes).checked_sub(header_bytes + bytes)
        {
            io.spend(units::PACKED_HEADER);
            (place.key, place.at) = (key, piece_at + offset + header_bytes);
            (place.bytes, place.packed_bytes) = (bytes, after as u16);
            offset += header_bytes + bytes;
        }
        Ok(offset != 0)
    }
}
