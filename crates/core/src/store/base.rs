//! The base: the records that the last compaction wrote, in the order of their keys.

use super::{
    Key, StoreError, Volume,
    body::{Check, Place},
    error::Step,
    log::Io,
    pack, units,
    walk::{Content, Walk},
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

impl Volume<'_> {
    /// The base's record with the least key from `from` up to and including `last`.
    pub fn first_in_base(
        &mut self,
        io: &mut Io,
        BaseSearch { walk, stage }: &mut BaseSearch,
        from: Key,
        last: Key,
    ) -> Step<Option<Place>> {
        loop {
            *stage = match stage {
                Stage::NextFrame => match self.next_base_frame(io, walk)? {
                    Some((at, place)) if place.key < from => {
                        *walk = Walk::from(at);
                        Stage::Bisect { low: 0, high: self.index.fences.len() }
                    }
                    Some((_, place)) => Stage::At(place),
                    None => Stage::End,
                },
                Stage::Bisect { low, high } if *high - *low > 1 => {
                    let middle = low.midpoint(*high);
                    let key = self.log.record_at(io, self.index.fences.get(middle))?.key;
                    io.spend(units::FENCE);
                    *(if key <= from { low } else { high }) = middle;
                    continue;
                }
                Stage::Bisect { low, .. } => {
                    *walk = Walk::from(self.index.fences.get(*low).max(walk.at));
                    Stage::Skip(None)
                }
                Stage::Skip(nearest) => match (self.next_base_frame(io, walk)?, *nearest) {
                    (Some((at, next)), Some(nearest)) if next.key > from => {
                        *walk = Walk::from(at);
                        Stage::At(nearest)
                    }
                    (Some((_, next)), _) => Stage::Skip(Some(next)),
                    (None, nearest) => nearest.map_or(Stage::End, Stage::At),
                },
                Stage::CheckPack(check) => match self.log.check_body(io, check)? {
                    place if place.is_checked => Stage::At(place),
                    _ => self.pass_damage().map(|()| Stage::NextFrame)?,
                },
                Stage::At(place) if place.key > last => return Ok(None),
                Stage::At(place) if place.is_unchecked_pack() => {
                    Stage::CheckPack(Check::new(*place))
                }
                Stage::At(place) if place.key >= from => return Ok(Some(*place)),
                Stage::At(place) if place.packed_bytes == 0 => Stage::NextFrame,
                Stage::At(place) => match self.advance_in_pack(io, place, from)? {
                    true => continue,
                    false => self.pass_damage().map(|()| Stage::NextFrame)?,
                },
                Stage::End => return Ok(None),
            };
        }
    }

    /// The next record or pack of the base, with the position of its frame.
    fn next_base_frame(&mut self, io: &mut Io, walk: &mut Walk) -> Step<Option<(u32, Place)>> {
        while walk.at < self.index.base_end {
            let entry = self.next_readable(io, walk)?.ok_or(StoreError::Damaged)?;
            if let Content::Base(place) = entry.content {
                return Ok(Some((entry.at, place)));
            }
        }
        Ok(None)
    }

    /// Moves on through one piece of a checked pack, but not past the first key from `from` on.
    /// It gives `false` if the next header makes no sense.
    fn advance_in_pack(&mut self, io: &mut Io, place: &mut Place, from: Key) -> Step<bool> {
        io.check()?;
        let mut piece = [0; HEADER_PIECE_BYTES as usize];
        let piece = &mut piece[..HEADER_PIECE_BYTES.min(place.packed_bytes.into()) as usize];
        let piece_at = place.at + place.bytes;
        self.log.read_checked(io, place, piece_at, piece)?;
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
