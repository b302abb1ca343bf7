//! The client's copy of the host's edits.

use crate::digest;
use crate::ids::{Ids, Way};
use crate::square::{Site, Square};
use crate::wire::{Malformed, edits};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;
use terrella::mirror::{MirrorError, Scope, Shared};
use terrella::{Block, BlockPos, Budget, LocalColumn, Transaction, World};

/// The host has sent all that it had for the chunk.
const KNOWN: u8 = 1;
/// The host knows that the chunk may have edits here, and checks them.
const TOLD: u8 = 2;
/// The chunk may have edits, if only from an earlier session.
const EDITED: u8 = 4;
/// Some of its edits did not fit into memory.
const INCOMPLETE: u8 = 8;

const SWEEP_INTERVAL_MS: u32 = 50;
const MIRROR_UNITS: u32 = 80;
const BYTE_UNITS: u32 = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ChunksState {
    pub square: Square,
    sweep_index: u32,
    sweep_wait_ms: u32,
}

pub(super) struct Chunks<'a> {
    pub state: &'a mut ChunksState,
    flags: &'a mut [u8],
}

type Change<'c> = &'c mut dyn FnMut(&mut Transaction<'_, '_>) -> Result<(), MirrorError>;

#[inline(never)]
fn change(world: &mut World<'_>, site: Site, change: Change<'_>) -> Result<(), MirrorError> {
    world.batch(|batch| {
        batch.enter(site.dimension())?;
        change(batch)
    })
}

/// Takes all edits out of a chunk.
fn clear(world: &mut World<'_>, site: Site) {
    if let Some(chunk) = site.chunk() {
        // That needs no room, and only a world with a save or without the dimension refuses it.
        let _ = change(world, site, &mut |batch| {
            batch.mirror(chunk, Scope::CHUNK, 0..Scope::END, &mut None::<Shared>.into_iter())
        });
    }
}

impl<'a> Chunks<'a> {
    pub fn new(state: &'a mut ChunksState, flags: &'a mut [u8]) -> Self {
        state.square = Square::nowhere(0);
        Self { state, flags }
    }

    /// Begins a session. What an earlier one has left stays in view until the host has replaced it.
    pub fn begin(&mut self, world: &mut World<'_>, radius: u8) -> Result<(), Malformed> {
        let square = Square::nowhere(radius);
        if square.len() > self.flags.len() {
            return Err(Malformed);
        } else if self.state.square.radius != square.radius {
            self.move_to(world, Site::NOWHERE);
            self.state.square = square;
        }
        self.flags.iter_mut().for_each(|flags| *flags &= EDITED);
        Ok(())
    }

    pub fn move_to(&mut self, world: &mut World<'_>, centre: Site) {
        self.state.square.move_to(centre, self.flags, 0, &mut |site, flags| {
            if flags & EDITED != 0 {
                clear(world, site);
            }
        });
    }

    pub fn is_known(&self, site: Site) -> bool {
        self.state
            .square
            .index(site)
            .is_some_and(|index| self.flags[index] & (KNOWN | INCOMPLETE) == KNOWN)
    }

    /// The host has sent all within so many rings. Those that it did not name are untouched.
    pub fn know(&mut self, world: &mut World<'_>, rings: u8) -> Result<(), Malformed> {
        let square = self.state.square;
        if !square.is_placed() || u32::from(rings) > square.radius + 1 {
            return Err(Malformed);
        }
        for (index, site) in (0..rings.into()).flat_map(|ring| square.ring(ring, 0)) {
            if self.flags[index] & (TOLD | EDITED) == EDITED {
                clear(world, site);
                self.flags[index] &= !EDITED;
            }
            self.flags[index] |= KNOWN;
        }
        Ok(())
    }

    /// Notes a guess, which the host will confirm or correct.
    pub fn note_guess(&mut self, site: Site) {
        if let Some(index) = self.state.square.index(site) {
            self.flags[index] |= EDITED | if self.flags[index] & KNOWN != 0 { TOLD } else { 0 };
        }
    }

    pub fn site(&self, chunk: u16) -> Result<Site, Malformed> {
        self.state.square.site(chunk.into()).filter(|site| site.chunk().is_some()).ok_or(Malformed)
    }

    pub fn block_pos(&self, chunk: u16, column: u8, y: u8) -> Result<BlockPos, Malformed> {
        let column = self
            .site(chunk)?
            .chunk()
            .and_then(|chunk| chunk.column(LocalColumn::from_index(column)).ok());
        Ok(column.ok_or(Malformed)?.at(y))
    }

    fn apply(
        &mut self,
        world: &mut World<'_>,
        chunk: u16,
        act: Change<'_>,
    ) -> Result<(), Malformed> {
        let site = self.site(chunk)?;
        // The host sends only a part of a chunk that it has found untouched, whatever an earlier session has left.
        if self.flags[usize::from(chunk)] & (TOLD | EDITED) == EDITED {
            clear(world, site);
        }
        let result = change(world, site, act);
        self.flags[usize::from(chunk)] |=
            TOLD | EDITED | if result.is_err() { INCOMPLETE } else { 0 };
        if result == Err(MirrorError::Malformed) { Err(Malformed) } else { Ok(()) }
    }

    pub fn put_block(
        &mut self,
        world: &mut World<'_>,
        chunk: u16,
        pos: BlockPos,
        block: Option<Block>,
        budget: &mut Budget,
    ) -> Result<(), Malformed> {
        budget.spend(MIRROR_UNITS);
        self.apply(world, chunk, &mut |batch| batch.mirror_block(pos, block))
    }

    pub fn put_edits(
        &mut self,
        world: &mut World<'_>,
        (chunk, scope, keys): (u16, Scope, Range<u32>),
        mut bytes: &[u8],
        ids: &Ids<'_>,
        budget: &mut Budget,
    ) -> Result<(), Malformed> {
        budget.spend(MIRROR_UNITS + BYTE_UNITS * bytes.len() as u32);
        let pos = self.site(chunk)?.chunk().ok_or(Malformed)?;
        if scope == Scope::CHUNK && keys.start == 0 {
            let flags = &mut self.flags[usize::from(chunk)];
            *flags = *flags & !INCOMPLETE | TOLD;
        }
        self.apply(world, chunk, &mut |batch| {
            let new = edits::read(&mut bytes);
            batch.mirror(
                pos,
                scope,
                keys.clone(),
                &mut new.map(|edit| ids.edit(Way::FromHost, edit)),
            )?;
            if bytes.is_empty() { Ok(()) } else { Err(MirrorError::Malformed) }
        })
    }

    /// The part of a chunk to ask for again, if the host's sum is not that of this side.
    pub fn check(
        &self,
        world: &World<'_>,
        (chunk, scope, sum): (u16, Scope, u32),
        ids: &Ids<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Scope>, Malformed> {
        let site = self.site(chunk)?;
        if self.flags[usize::from(chunk)] & INCOMPLETE != 0 {
            return Ok((scope.low == 0 && world.counters().edit_room > 0).then_some(Scope::CHUNK));
        }
        let view = world.dimension(site.dimension()).and_then(|view| view.chunk(site.chunk()?));
        Ok(view.filter(|view| digest::of_scope(view, scope, ids, budget) != sum).map(|_| scope))
    }

    /// Looks at one more of the chunks that the host has left untouched, and says whether it had drifted.
    /// That takes no message, so untouched land costs none.
    pub fn sweep(&mut self, world: &mut World<'_>, elapsed_ms: u32) -> bool {
        let state = &mut *self.state;
        state.sweep_wait_ms = state.sweep_wait_ms.saturating_sub(elapsed_ms);
        if state.sweep_wait_ms > 0 {
            return false;
        }
        let next = state.sweep_index as usize + 1;
        let index = if next < state.square.len() { next } else { 0 };
        (state.sweep_index, state.sweep_wait_ms) = (index as u32, SWEEP_INTERVAL_MS);
        let site = state.square.site(index).filter(|_| self.flags[index] == KNOWN);
        let has_edits = |site: &Site| {
            let view = world.dimension(site.dimension()).and_then(|view| view.chunk(site.chunk()?));
            view.is_some_and(|view| view.shared(Scope::CHUNK, 0).next().is_some())
        };
        site.filter(has_edits).map(|site| clear(world, site)).is_some()
    }
}
