//! Acts on what the host has sent.

use super::origin::Next;
use super::{Client, ClientState};
use crate::ids::Way;
use crate::note::Note;
use crate::refusal::{Denial, Refusal};
use crate::report::PlayerId;
use crate::square::Site;
use crate::text::{Line, Name};
use crate::wire::{self, Down, MAX_MESSAGE_BYTES, Malformed, Up};
use terrella::mirror::Scope;
use terrella::{Block, Budget, ChunkPos, DimensionId, World};

const MESSAGE_UNITS: u32 = 25;
const CHUNK_UNITS: u32 = 2;
/// A clock that is ahead of the host's by more than this is set back at once. Less may be a late message.
const CLOCK_AHEAD_MS: u64 = 5000;
const MAX_CLOCK_MS: u64 = 1 << 48;

impl Client<'_> {
    /// Acts on at least one message. It leaves those that could overwrite an event of this update.
    pub(super) fn listen(
        &mut self,
        mut world: Option<&mut World<'_>>,
        budget: &mut Budget,
    ) -> Result<(), Denial> {
        let (notes_before, mut bytes) = (self.notes.pushed(), [0; MAX_MESSAGE_BYTES]);
        while self.state != ClientState::Invited && !self.notes.is_full_for(notes_before) {
            let mut stream = self.slots.stream(0, &mut self.session.stream);
            if self.state == ClientState::Fetching {
                // A blueprint's bytes come in long messages, so these are read where they lie.
                let Some(unread) = Some(stream.unread()).filter(|unread| !unread.is_empty()) else {
                    break;
                };
                let (message, len) = wire::read(unread).map_err(|_| Denial::Malformed)?;
                let next = self.origin.take(&message)?;
                stream.advance(len);
                match next {
                    Next::Listen => {}
                    Next::Ask(want) => self.wish = Some(want),
                    Next::Open if self.has_world => self.begin_to_enter(),
                    Next::Open => self.state = ClientState::Invited,
                }
            } else {
                let (len @ 1.., Some(world)) =
                    (stream.copy_unread(&mut bytes), world.as_deref_mut())
                else {
                    break;
                };
                let (message, len) = wire::read(&bytes[..len]).map_err(|_| Denial::Malformed)?;
                stream.advance(len);
                if message == Down::Full {
                    return Err(Denial::Full);
                }
                self.take(message, world, budget).map_err(|_| Denial::Malformed)?;
            }
            budget.spend(MESSAGE_UNITS);
            if budget.is_spent() {
                break;
            }
        }
        Ok(())
    }

    fn take(
        &mut self,
        message: Down<'_>,
        world: &mut World<'_>,
        budget: &mut Budget,
    ) -> Result<(), Malformed> {
        let name = |name| Name::new(name).map_err(|_| Malformed);
        match (message, self.has_entered) {
            (Down::Entered { id, radius, slots }, false) => {
                self.chunks.begin(world, radius)?;
                self.own.enter(id, slots, world);
                self.has_entered = true;
            }
            (_, false) => return Err(Malformed),
            (Down::Moved { dimension, feet }, _) => self.own.move_to(dimension, feet, world)?,
            (Down::Slot(slot, stack), _) => {
                let place = self.own.agreed.slots_mut().get_mut(usize::from(slot));
                *place.ok_or(Malformed)? = self.origin.ids.stack(Way::FromHost, stack);
            }
            (Down::GameData(bytes), _) => self.own.game_data.set(bytes).map_err(|_| Malformed)?,
            (Down::Refused { number, why }, _) => {
                self.notes.push(Note::refused(number, Refusal::from_code(why).ok_or(Malformed)?));
            }
            (Down::Status { done, vitals, is_creative }, _) => {
                self.own.take_status(done, vitals, is_creative, world)?;
                self.state = ClientState::Playing;
            }
            (Down::Clock(clock_ms @ ..MAX_CLOCK_MS), _) => {
                let ahead_ms = world.clock_ms().saturating_sub(clock_ms);
                let is_late = (1..CLOCK_AHEAD_MS).contains(&ahead_ms);
                world.mirror_clock(if is_late {
                    world.clock_ms() - ahead_ms.div_ceil(16)
                } else {
                    clock_ms
                });
            }
            (Down::Sight(slot, sight), _) => {
                let (square, stream) = (self.chunks.state.square, &self.session.stream);
                // On a long path, reports come less evenly.
                let interval_ms =
                    stream.terms.pose_interval_ms() + (stream.traffic.round_trip_ms / 8).min(100);
                square.is_placed().then_some(()).ok_or(Malformed)?;
                self.others.take(
                    (slot, sight),
                    square.centre,
                    &self.origin.ids,
                    world.clock_ms(),
                    interval_ms,
                )?;
            }
            (Down::Joined { id, name: own }, _) => {
                self.notes.push(Note::new(Note::JOINED, PlayerId(id), name(own)?))
            }
            (Down::Left { id, name: own }, _) => {
                self.notes.push(Note::new(Note::LEFT, PlayerId(id), name(own)?))
            }
            (Down::Chat { name: own, text }, _) => {
                let from = if own.is_empty() { Name::EMPTY } else { name(own)? };
                self.notes.push(Note::chat(from, Line::new(text).map_err(|_| Malformed)?));
            }
            _ => self.take_terrain(message, world, budget)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn take_terrain(
        &mut self,
        message: Down<'_>,
        world: &mut World<'_>,
        budget: &mut Budget,
    ) -> Result<(), Malformed> {
        let (chunks, ids, guesses) = (&mut self.chunks, &self.origin.ids, &self.own.guesses);
        let mut put_block = |chunk, column, y, block: Option<Block>| {
            let pos = chunks.block_pos(chunk, column, y)?;
            let is_outdated = guesses.is_at(chunks.site(chunk)?, pos);
            if is_outdated { Ok(()) } else { chunks.put_block(world, chunk, pos, block, budget) }
        };
        match message {
            Down::Block { chunk, column, y, block } => put_block(
                chunk,
                column,
                y,
                Some(ids.block(Way::FromHost, Block::from_bits(u16::from_le_bytes(block)))),
            ),
            Down::Generated { chunk, column, y } => put_block(chunk, column, y, None),
            Down::Column { chunk, column, edits } => {
                let scope = Scope { kinds: Scope::COLUMNS, low: column, high: column };
                chunks.put_edits(world, (chunk, scope, 0..Scope::END), edits, ids, budget)
            }
            Down::Edits { chunk, scope, from, to, edits } => chunks.put_edits(
                world,
                (chunk, scope, from..if to == 0 { Scope::END } else { to }),
                edits,
                ids,
                budget,
            ),
            Down::Centre { dimension, x, z } => {
                let dimension = world.dimension(DimensionId(dimension)).ok_or(Malformed)?.id();
                budget.spend(CHUNK_UNITS * chunks.state.square.len() as u32);
                chunks.move_to(
                    world,
                    Site::new(dimension, ChunkPos::new(x, z).map_err(|_| Malformed)?),
                );
                Ok(())
            }
            Down::Known(rings) => {
                budget.spend(CHUNK_UNITS * chunks.state.square.len() as u32);
                chunks.know(world, rings)
            }
            Down::Check { chunk, scope, sum } => {
                let site = chunks.site(chunk)?;
                if !guesses.is_near(site)
                    && let Some(scope) =
                        chunks.check(world, (chunk, scope, u32::from_le_bytes(sum)), ids, budget)?
                {
                    let mut stream = self.slots.stream(0, &mut self.session.stream);
                    // If the window is full, a later check finds it again.
                    stream.write(&Up::Mend {
                        dimension: site.dimension as u8,
                        x: site.x,
                        z: site.z,
                        scope,
                    });
                    stream.state.traffic.mends = stream.state.traffic.mends.wrapping_add(1);
                }
                Ok(())
            }
            _ => Err(Malformed),
        }
    }
}
