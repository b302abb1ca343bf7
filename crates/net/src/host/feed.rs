//! Keeps one client's chunks equal to the host's.
//!
//! It notes only where the client is behind, and reads the world when there is room to send. So a slow
//! client costs no more memory than a quick one, and skips what has changed again meanwhile.

use crate::digest;
use crate::ids::Ids;
use crate::link::Stream;
use crate::square::{Site, Square};
use crate::wire::{Down, edits};
use bytemuck::{Pod, Zeroable};
use terrella::mirror::{Scope, Shared};
use terrella::{
    BlockPos, Budget, Change, ChunkPos, ChunkView, ColumnPos, LocalColumn, WORLD_LIMIT, World,
};

/// The client lacks the chunk, or too much of it to list.
const OWED: u8 = 1;
/// The client may have edits in it.
const TOLD: u8 = 2;

/// The row of chunks at the world's southern edge, whose data is the players' own and is never shared.
pub(super) const PRIVATE_ROW: i32 = WORLD_LIMIT >> 4;

const CHECK_INTERVAL_MS: u32 = 500;
/// What a message of edits has beside them at most, and the least room in which one is begun.
const HEAD_BYTES: usize = 16;
const LEAST_ROOM: usize = 40;
const LOOKUP_UNITS: u32 = 6;
const MESSAGE_UNITS: u32 = 20;
const BYTE_UNITS: u32 = 2;

/// A part of a chunk in which the client is behind.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stale {
    site: Site,
    /// The keys below this have been sent.
    from: u32,
    /// Without any kinds, it stands for the one block at `y` in its column.
    scope: Scope,
    y: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FeedState {
    pub square: Square,
    /// The owed chunk that is being sent, if its scope has any kinds.
    bulk: Stale,
    stale_len: u32,
    /// Where the search for owed chunks goes on, and the first ring in which it had to pass one over.
    ring: u32,
    step: u32,
    waiting_ring: u32,
    /// How many rings the client knows to be complete.
    known_rings: u32,
    pub check_wait_ms: u32,
    /// The chunk and the column of the next check.
    check_index: u32,
    check_column: u32,
}

pub(super) struct Feed<'f> {
    pub state: &'f mut FeedState,
    pub flags: &'f mut [u8],
    pub stale: &'f mut [Stale],
}

fn chunk_of<'w>(world: &'w World<'_>, site: Site) -> Option<ChunkView<'w>> {
    world.dimension(site.dimension())?.chunk(site.chunk()?)
}

fn public(site: Site, scope: Scope) -> Scope {
    if site.z == PRIVATE_ROW { Scope { kinds: scope.kinds & !Scope::DATA, ..scope } } else { scope }
}

fn columns(kinds: u8, low: LocalColumn, high: LocalColumn) -> Scope {
    Scope { kinds, low: low.index() as u8, high: high.index() as u8 }
}

/// The part of a chunk that a change has touched, as a scope and a y.
pub(super) fn touched_by(change: Change) -> Option<(ChunkPos, Scope, u8)> {
    let (low, high, kinds) = match change {
        Change::Blocks { low, high } if low == high => (low, high, 0),
        // A cleared feature and an opened chest leave a mark.
        Change::Blocks { low, high } => (low, high, Scope::COLUMNS | Scope::MARKS),
        Change::Chest(at) | Change::Sign(at) => (at, at, Scope::COLUMNS | Scope::MARKS),
        Change::Data { chunk, id } => {
            return Some((chunk, Scope { kinds: Scope::DATA, low: id, high: id }, 0));
        }
        Change::ChunkReset(chunk) => return Some((chunk, Scope::CHUNK, 0)),
        _ => return None,
    };
    let y = if kinds == 0 { low.y() } else { 0 };
    Some((low.chunk(), columns(kinds, low.local().column, high.local().column), y))
}

impl Feed<'_> {
    pub fn begin(&mut self, radius: u8) {
        *self.state = FeedState { square: Square::nowhere(radius), ..FeedState::zeroed() };
    }

    fn search_from(&mut self, ring: u32) {
        let state = &mut *self.state;
        (state.ring, state.step, state.waiting_ring) =
            (state.ring.min(state.waiting_ring).min(ring), 0, u32::MAX);
    }

    fn owe(&mut self, index: usize, site: Site) {
        self.flags[index] |= OWED;
        self.search_from(site.distance(self.state.square.centre));
    }

    /// Has every chunk sent afresh, because events were missed.
    pub fn owe_all(&mut self) {
        self.flags.iter_mut().for_each(|flags| *flags |= OWED);
        self.state.stale_len = 0;
        self.search_from(0);
    }

    /// Notes that the client is behind in a part of a chunk, if it sees that.
    pub fn note(&mut self, site: Site, scope: Scope, y: u8) {
        let Some(index) =
            self.state.square.index(site).filter(|&index| self.flags[index] & OWED == 0)
        else {
            return;
        };
        let (new, len) = (Stale { site, from: 0, scope, y }, self.state.stale_len as usize);
        if self.stale[..len].contains(&new) {
        } else if let Some(place) = self.stale.get_mut(len).filter(|_| scope != Scope::CHUNK) {
            *place = new;
            self.state.stale_len += 1;
        } else {
            self.owe(index, site);
        }
    }

    /// The same where the client has edits of its own making, so that even an untouched chunk is sent.
    pub fn correct(&mut self, site: Site, scope: Scope, y: u8) {
        if let Some(index) = self.state.square.index(site).filter(|_| site.chunk().is_some()) {
            self.flags[index] |= TOLD;
            self.note(site, scope, y);
        }
    }

    /// Has one block of the square's dimension sent.
    pub fn correct_block(&mut self, pos: BlockPos) {
        let (chunk, at) = (pos.chunk(), pos.local().column);
        self.correct(
            Site { x: chunk.x(), z: chunk.z(), ..self.state.square.centre },
            columns(0, at, at),
            pos.y(),
        );
    }

    /// Has the columns within `reach` of one sent.
    pub fn correct_around(&mut self, middle: ColumnPos, reach: i32) {
        for (site, [low, high]) in self.state.square.centre.around(middle, reach) {
            self.correct(site, columns(Scope::COLUMNS | Scope::MARKS, low, high), 0);
        }
    }

    /// Moves the client's square, unless that cannot be sent now.
    pub fn follow(&mut self, centre: Site, stream: &mut Stream<'_>) {
        let message = Down::Centre { dimension: centre.dimension as u8, x: centre.x, z: centre.z };
        if centre != self.state.square.centre && stream.write(&message).is_some() {
            let moved = centre.distance(self.state.square.centre);
            self.state.known_rings = self.state.known_rings.saturating_sub(moved);
            self.state.square.move_to(centre, self.flags, OWED, &mut |_, _| {});
            self.search_from(0);
        }
    }

    /// Sends the small changes, in their order.
    pub fn send_changes(
        &mut self,
        world: &World<'_>,
        stream: &mut Stream<'_>,
        budget: &mut Budget,
    ) {
        let (len, mut done) = (self.state.stale_len as usize, 0);
        while done < len && (done == 0 || !budget.is_spent()) && !stream.is_behind(2) {
            let mut stale = self.stale[done];
            let is_done = self.send(&mut stale, world, stream, budget);
            let has_moved = stale != self.stale[done];
            self.stale[done] = stale;
            done += usize::from(is_done);
            if !is_done && (!has_moved || budget.is_spent()) {
                break;
            }
        }
        self.stale.copy_within(done..len, 0);
        self.state.stale_len -= done as u32;
    }

    /// Sends the next message of a stale part if there is room, and says whether it was the last.
    #[inline(never)]
    fn send(
        &mut self,
        stale: &mut Stale,
        world: &World<'_>,
        stream: &mut Stream<'_>,
        budget: &mut Budget,
    ) -> bool {
        let Some(index) =
            self.state.square.index(stale.site).filter(|&index| self.flags[index] & OWED == 0)
        else {
            return true;
        };
        let Some(view) = chunk_of(world, stale.site) else {
            self.owe(index, stale.site);
            return true;
        };
        self.flags[index] |= TOLD;
        budget.spend(MESSAGE_UNITS);
        let (chunk, column, y) = (index as u16, stale.scope.low, stale.y);
        let (mut bytes, mut rest) = ([0; edits::MAX_BYTES], None);
        let at = LocalColumn::from_index(column).at(y);
        let message = if stale.scope.kinds == 0 && view.is_plain(at) {
            match view.run_block(at) {
                Some(block) => Down::Block { chunk, column, y, block: block.bits().to_le_bytes() },
                None => Down::Generated { chunk, column, y },
            }
        } else {
            let Some(room) = stream.room(LEAST_ROOM) else { return false };
            stale.scope.kinds = stale.scope.kinds.max(Scope::COLUMNS);
            let (scope, from) = (stale.scope, stale.from);
            let bytes = &mut bytes[..(room - HEAD_BYTES).min(edits::MAX_BYTES)];
            let len;
            (len, rest) = edits::write(&mut view.shared(public(stale.site, scope), from), bytes);
            budget.spend(BYTE_UNITS * len as u32);
            match (scope.kinds, scope.high == column, from, rest) {
                (Scope::COLUMNS, true, 0, None) => {
                    Down::Column { chunk, column, edits: &bytes[..len] }
                }
                _ => {
                    Down::Edits { chunk, scope, from, to: rest.unwrap_or(0), edits: &bytes[..len] }
                }
            }
        };
        let Some(len) = stream.write(&message) else { return false };
        let total = &mut stream.state.traffic.terrain_bytes;
        *total = total.wrapping_add(len as u32);
        stale.from = rest.unwrap_or(stale.from);
        rest.is_none()
    }

    /// Sends the owed chunks, nearest first. An untouched one takes no message.
    pub fn send_chunks(&mut self, world: &World<'_>, stream: &mut Stream<'_>, budget: &mut Budget) {
        while self.state.square.is_placed() && !budget.is_spent() {
            if self.state.bulk.scope.kinds == 0 {
                let found = self.next_owed(world, budget);
                let complete = self.state.ring.min(self.state.waiting_ring);
                if complete > self.state.known_rings
                    && stream.write(&Down::Known(complete as u8)).is_some()
                {
                    self.state.known_rings = complete;
                }
                let Some(site) = found else { break };
                self.state.bulk = Stale { site, from: 0, scope: Scope::CHUNK, y: 0 };
            }
            let mut bulk = self.state.bulk;
            if self.send(&mut bulk, world, stream, budget) {
                bulk = Stale::zeroed();
            } else if bulk == self.state.bulk {
                break;
            }
            self.state.bulk = bulk;
        }
    }

    /// The next owed chunk that the host has, and that needs a message.
    fn next_owed(&mut self, world: &World<'_>, budget: &mut Budget) -> Option<Site> {
        let square = self.state.square;
        if self.state.ring > square.radius && self.state.waiting_ring <= square.radius {
            self.search_from(u32::MAX);
        }
        while self.state.ring <= square.radius {
            for (index, site) in square.ring(self.state.ring, self.state.step) {
                if budget.is_spent() {
                    return None;
                }
                self.state.step += 1;
                budget.spend(1);
                if self.flags[index] & OWED == 0 {
                    continue;
                }
                budget.spend(LOOKUP_UNITS);
                let view = chunk_of(world, site);
                if view.is_none() && site.chunk().is_some() {
                    self.state.waiting_ring = self.state.waiting_ring.min(self.state.ring);
                    continue;
                }
                self.flags[index] &= !OWED;
                let has_edits = |view: ChunkView<'_>| {
                    view.shared(public(site, Scope::CHUNK), 0).next().is_some()
                };
                if view.is_some_and(|view| self.flags[index] & TOLD != 0 || has_edits(view)) {
                    return Some(site);
                }
            }
            (self.state.ring, self.state.step) = (self.state.ring + 1, 0);
        }
        None
    }

    /// Whether the client has been sent all that the host can send.
    pub fn is_idle(&self) -> bool {
        self.state.stale_len == 0
            && self.state.bulk.scope.kinds == 0
            && self.state.ring > self.state.square.radius
    }

    /// Now and then sends the sum of a few columns that the client ought to have just as the host does.
    pub fn send_check(&mut self, world: &World<'_>, stream: &mut Stream<'_>, budget: &mut Budget) {
        if self.state.check_wait_ms > 0 || !self.is_idle() || budget.is_spent() {
            return;
        }
        self.state.check_wait_ms = CHECK_INTERVAL_MS;
        let (flags, state) = (&self.flags[..self.state.square.len()], &mut *self.state);
        let first = (state.check_index as usize).min(flags.len());
        let Some(index) = (first..flags.len()).chain(0..first).find(|&index| flags[index] == TOLD)
        else {
            return;
        };
        let low = if index == first { state.check_column as u8 } else { 0 };
        (state.check_index, state.check_column) = (index as u32 + 1, 0);
        let Some((site, view)) =
            state.square.site(index).and_then(|site| Some((site, chunk_of(world, site)?)))
        else {
            return;
        };
        // A slow link has slow machines at its ends, so they get fewer runs to add up at a time.
        let most_runs = (stream.state.terms.bytes_per_second as usize / 256).clamp(8, 1024);
        let mut runs =
            view.shared(Scope { kinds: Scope::COLUMNS, low, high: u8::MAX }, 0).filter_map(
                |edit| {
                    if let Shared::Run { column, .. } = edit { Some(column) } else { None }
                },
            );
        let high = runs.nth(most_runs - 1).unwrap_or(u8::MAX);
        let kinds = Scope::COLUMNS | Scope::DATA | if low == 0 { Scope::MARKS } else { 0 };
        let scope = public(site, Scope { kinds, low, high });
        let sum = digest::of_scope(&view, scope, &Ids::SAME, budget).to_le_bytes();
        stream.write(&Down::Check { chunk: index as u16, scope, sum });
        if high < u8::MAX {
            (state.check_index, state.check_column) = (index as u32, u32::from(high) + 1);
        }
    }
}
