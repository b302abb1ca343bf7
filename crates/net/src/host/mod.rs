//! The authority over a shared world.

mod config;
mod feed;
mod greeting;
mod grid;
mod listen;
mod publish;
mod referee;
mod roster;
mod seat;
mod watch;

pub use config::HostConfig;
pub use roster::SavedPlayer;

use crate::game_data::GameDataTooLong;
use crate::link::{Slots, Stream, Traffic};
use crate::memory::{Memory, SetupError};
use crate::note::Note;
use crate::refusal::Refusal;
use crate::report::{Event, Player, PlayerId, Pose};
use crate::ring::Ring;
use crate::square::{MAX_RADIUS, chunks_within};
use crate::text::{BadText, Line, Name};
use crate::wire::MAX_PENDING;
use bytemuck::Zeroable;
use feed::{Feed, Stale};
use grid::Grid;
use seat::{Phase, Seat, Visit};
use terrella::life::{Life, Survivor};
use terrella::physics::Point;
use terrella::{BlockPos, Budget, DimensionId, EditError, EventReader, ViewerId, World};
use watch::{Watch, Watched};

/// Why a player got no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectError {
    /// All of [`HostConfig::players`] are taken.
    #[error("the host has no free seat")]
    Full,
    /// The player in this seat has the name. If it is the same player, disconnect that first.
    #[error("a player of that name is connected")]
    NameTaken(PlayerId),
    /// The name is not a [`Name`].
    #[error(transparent)]
    BadName(#[from] BadText),
}

/// Shares one world with clients. It lives in a buffer that the game lends, and holds nothing that has
/// to be saved. Make a new one whenever a world is opened, and pass it no other world.
///
/// Calls with the id of a free seat do nothing.
pub struct Host<'a> {
    config: HostConfig,
    seats: &'a mut [Seat],
    survivors: &'a mut [Survivor],
    lanes: Lanes<'a>,
    grid: Grid<'a>,
    notes: Ring<'a, Note>,
    /// How many notes the game has read.
    notes_read: u32,
    changes: EventReader,
    home: BlockPos,
    /// The lowest bits of the world's clock at the last update.
    clock_ms: u32,
    salt: u32,
    /// The seats that go first when the host next publishes, and when it next listens.
    turns: [u16; 2],
}

/// The memory whose size for each seat follows from the configuration.
struct Lanes<'a> {
    slots: Slots<'a>,
    flags: &'a mut [u8],
    stale: &'a mut [Stale],
    watched: &'a mut [Watched],
    set: &'a mut [u32],
}

impl Lanes<'_> {
    fn of<'l>(
        &'l mut self,
        config: &HostConfig,
        index: usize,
        seat: &'l mut Seat,
    ) -> (Stream<'l>, Feed<'l>) {
        let (chunks, stale) = (chunks_within(config.radius), config.stale_len());
        let feed = Feed {
            state: &mut seat.visit.feed,
            flags: &mut self.flags[index * chunks..][..chunks],
            stale: &mut self.stale[index * stale..][..stale],
        };
        (self.slots.stream(index, &mut seat.stream), feed)
    }
}

impl<'a> Host<'a> {
    /// A host without players. New ones begin at `home`, in the first dimension.
    ///
    /// `memory` has at least [`HostConfig::words`] words, and may hold anything.
    pub fn new(
        memory: &'a mut [u32],
        config: &HostConfig,
        world: &World<'_>,
        home: BlockPos,
    ) -> Result<Self, SetupError> {
        config.link.check()?;
        if config.radius > MAX_RADIUS {
            return Err(SetupError::Radius);
        }
        let (memory, seats) =
            (&mut Memory::new(memory, config.words())?, usize::from(config.players));
        Ok(Self {
            config: *config,
            seats: memory.take(seats),
            survivors: memory.take(seats),
            lanes: Lanes {
                slots: Slots::new(memory, &config.link, seats),
                flags: memory.take(seats * chunks_within(config.radius)),
                stale: memory.take(seats * config.stale_len()),
                watched: memory.take(seats * config.watched_len()),
                set: memory.take(Watch::set_len(config.watched_len())),
            },
            // A player may be a chunk from the centre of their square.
            grid: Grid::new(memory, seats, u32::from(config.radius) + 1),
            notes: Ring::new(memory.take(config.notes_len())),
            notes_read: 0,
            changes: world.events().ok_or(SetupError::NoEvents)?,
            home,
            clock_ms: world.clock_ms() as u32,
            salt: world.clock_ms() as u32,
            turns: [0; 2],
        })
    }

    fn seat(&mut self, name: &str, phase: Phase) -> Result<PlayerId, ConnectError> {
        let name = Name::new(name)?;
        if let Some(index) = self.seats.iter().position(|seat| seat.name == name) {
            return Err(ConnectError::NameTaken(PlayerId(index as u16)));
        }
        let index = self
            .seats
            .iter()
            .position(|seat| seat.phase == Phase::FREE)
            .ok_or(ConnectError::Full)?;
        (self.seats[index].name, self.seats[index].phase) = (name, phase);
        Ok(PlayerId(index as u16))
    }

    /// Gives a client a seat. The caller vouches for the name: whoever has it gets the survivor that was
    /// saved under it. The seat stays through timeouts and new sessions, until it is disconnected.
    pub fn connect(&mut self, name: &str) -> Result<PlayerId, ConnectError> {
        self.seat(name, Phase::IDLE)
    }

    /// Seats a player of the host's own. The game moves them, their viewer and their survivor as it does
    /// without a host, through [`survivor_mut`](Self::survivor_mut).
    pub fn seat_local(&mut self, name: &str, survivor: Survivor) -> Result<PlayerId, ConnectError> {
        let id = self.seat(name, Phase::LOCAL)?;
        self.survivors[usize::from(id.0)] = survivor;
        self.notes.push(Note::new(Note::JOINED, id, self.seats[usize::from(id.0)].name));
        Ok(id)
    }

    /// Puts a player into the world's next commit, takes them out of the world, and frees their seat.
    pub fn disconnect(&mut self, id: PlayerId, world: &mut World<'_>) {
        if usize::from(id.0) < self.seats.len() {
            self.take_out(id.0.into(), world);
            self.seats[usize::from(id.0)] = Seat::zeroed();
        }
    }

    fn take_out(&mut self, index: usize, world: &mut World<'_>) {
        let (seat, survivor) = (&mut self.seats[index], &mut self.survivors[index]);
        if survivor.is_present() {
            // Its bag was saved with each change, so a refusal costs only the last steps.
            let _ = survivor.store(world);
            *survivor = Survivor::zeroed();
            self.notes.push(Note::new(Note::LEFT, PlayerId(index as u16), seat.name));
        }
        if core::mem::take(&mut seat.has_viewer) != 0 {
            // Only a game that has removed it itself gets a refusal.
            let _ = world.remove_viewer(seat.visit.viewer);
        }
    }

    /// Takes in a packet from a seat's client. It is only copied; [`update`](Self::update) acts on it.
    pub fn receive(&mut self, id: PlayerId, packet: &[u8]) {
        if let Some(seat) =
            self.seats.get_mut(usize::from(id.0)).filter(|seat| seat.phase >= Phase::IDLE)
        {
            seat.receive(
                id.0.into(),
                packet,
                &self.config.link,
                &mut self.lanes.slots,
                &mut self.salt,
            );
        }
    }

    /// Writes the next packet for a seat's client into `out`, which holds [`Link::packet_bytes`](crate::Link),
    /// and gives its length. Call it after each update until that is 0, or whenever the wire is free.
    pub fn send(&mut self, id: PlayerId, out: &mut [u8]) -> usize {
        let seat = self.seats.get_mut(usize::from(id.0));
        seat.map_or(0, |seat| seat.send(id.0.into(), out, &mut self.lanes.slots))
    }

    /// Does one frame's work, after those of the world and the rules. It tells the clients what has changed
    /// since the last call, and then carries out what they have sent.
    ///
    /// It stops within `budget` and a step of each of the two; the next call begins with the seats that were left.
    pub fn update(
        &mut self,
        world: &mut World<'_>,
        life: &mut Life<'_>,
        elapsed_ms: u32,
        budget: &mut Budget,
    ) {
        let notes_before = self.notes.pushed();
        self.pass(world, elapsed_ms);
        self.note_changes(world, budget);
        // Half is kept for listening, so that neither starves the other.
        let mut half = if budget.units_left() == u32::MAX {
            Budget::UNLIMITED
        } else {
            Budget::new(budget.units_left().div_ceil(2))
        };
        self.in_turn(0, &mut half, &mut |host, index, budget| {
            host.publish(index, world, life, budget)
        });
        budget.spend(half.spent_units());
        self.in_turn(1, budget, &mut |host, index, budget| {
            host.listen(index, world, life, notes_before, budget)
        });
    }

    /// Serves the seats that have a session, and at least one of them.
    fn in_turn(
        &mut self,
        turn: usize,
        budget: &mut Budget,
        serve: &mut dyn FnMut(&mut Self, usize, &mut Budget),
    ) {
        let (first, len) = (usize::from(self.turns[turn]), self.seats.len());
        // Who goes first changes even if all are served, since that decides who gets a chest's last item.
        let mut next = None;
        for index in (first..len).chain(0..first) {
            if self.seats[index].phase > Phase::OFFERED {
                serve(self, index, budget);
                next = next.or(Some(index + 1));
                if budget.is_spent() {
                    next = Some(index + 1);
                    break;
                }
            }
        }
        self.turns[turn] = next.filter(|&next| next < len).unwrap_or(0) as u16;
    }

    /// The next thing that has happened.
    pub fn next_event(&mut self) -> Option<Event> {
        self.notes.pop(&mut self.notes_read)?.event()
    }

    /// Refuses the intent of an [`Event::Custom`], so that its client gets an [`Event::Refused`]. After the
    /// next update that is too late.
    pub fn refuse(&mut self, id: PlayerId, number: u8, why: Refusal) {
        if let Some(Seat { visit, .. }) = self.seats.get_mut(usize::from(id.0))
            && number.wrapping_sub(visit.answered) < visit.judged.wrapping_sub(visit.answered)
        {
            visit.verdicts[usize::from(number) % MAX_PENDING] = why as u8;
        }
    }

    /// Sets what a seat's client reads as [`Client::game_data`](crate::Client::game_data), such as the gold
    /// or the weather. Only a change is sent, so call it in every frame. A slow client gets just the latest.
    pub fn set_game_data(&mut self, id: PlayerId, bytes: &[u8]) -> Result<(), GameDataTooLong> {
        if let Some(seat) = self.seats.get_mut(usize::from(id.0))
            && seat.phase != Phase::FREE
            && seat.game_data.get() != bytes
        {
            seat.game_data.set(bytes)?;
            seat.visit.owed |= Visit::OWES_GAME_DATA;
        }
        Ok(())
    }

    /// Says a line to everyone, for a player or as the host itself. It comes back as an event.
    pub fn say(&mut self, from: Option<PlayerId>, text: &str) -> Result<(), BadText> {
        let name = from.and_then(|id| self.name(id)).unwrap_or(Name::EMPTY);
        self.notes.push(Note::chat(name, Line::new(text)?));
        Ok(())
    }

    /// The name of a seat's player.
    pub fn name(&self, id: PlayerId) -> Option<Name> {
        Some(self.seats.get(usize::from(id.0))?.name).filter(|name| *name != Name::EMPTY)
    }

    fn visitor(&self, id: PlayerId) -> Option<&Seat> {
        self.seats.get(usize::from(id.0)).filter(|seat| seat.has_viewer != 0)
    }

    /// Whether a client's player has joined this world for the first time. Hand out what players begin with
    /// on their [`Event::Joined`], before the world's next update: then each gets it exactly once.
    pub fn is_new(&self, id: PlayerId) -> bool {
        self.visitor(id).is_some_and(|seat| seat.is_new != 0)
    }

    /// The viewer that the host has added for a client who is in the world. [Select](World::select) it for
    /// the calls that act in a viewer's dimension, and then the game's own again.
    pub fn viewer(&self, id: PlayerId) -> Option<ViewerId> {
        self.visitor(id).map(|seat| seat.visit.viewer)
    }

    /// The players who are in the world.
    pub fn players(&self) -> impl Iterator<Item = Player> {
        let present = self
            .seats
            .iter()
            .zip(&*self.survivors)
            .enumerate()
            .filter(|(_, (_, it))| it.is_present());
        present.map(|(index, (seat, survivor))| {
            let player = seat.player(index, survivor);
            Player { pose: Pose { feet: seat.shown_feet(survivor), ..player.pose }, ..player }
        })
    }

    /// One survivor for each seat, for [`Life::update`]. That of a player who is not in the world is nobody.
    pub fn survivors_mut(&mut self) -> &mut [Survivor] {
        self.survivors
    }

    /// The survivor of a player who is in the world.
    pub fn survivor(&self, id: PlayerId) -> Option<&Survivor> {
        self.survivors.get(usize::from(id.0)).filter(|survivor| survivor.is_present())
    }

    /// The survivor of a player who is in the world, to change. Its client is told of whatever differs,
    /// a new place too.
    pub fn survivor_mut(&mut self, id: PlayerId) -> Option<&mut Survivor> {
        self.survivors.get_mut(usize::from(id.0)).filter(|survivor| survivor.is_present())
    }

    /// Takes a player to any place, as through a portal.
    pub fn teleport(&mut self, id: PlayerId, dimension: DimensionId, feet: Point) {
        self.survivor_mut(id).into_iter().for_each(|survivor| survivor.enter(dimension, feet));
    }

    /// Says where a local player looks, and which slot is in their hand.
    pub fn set_look(&mut self, id: PlayerId, yaw: u8, pitch: i8, held_slot: u8) {
        if let Some(seat) =
            self.seats.get_mut(usize::from(id.0)).filter(|seat| seat.phase == Phase::LOCAL)
        {
            (seat.yaw, seat.pitch, seat.held_slot) = (yaw, pitch, held_slot);
        }
    }

    /// Puts every player into the world's next commit, with their last steps. Call it before closing.
    pub fn store(&self, world: &mut World<'_>) -> Result<(), EditError> {
        let results = self.survivors.iter().map(|survivor| survivor.store(world));
        results.reduce(Result::and).unwrap_or(Ok(()))
    }

    /// What has gone to and from a seat's client.
    pub fn traffic(&self, id: PlayerId) -> Traffic {
        self.seats.get(usize::from(id.0)).map(|seat| seat.stream.traffic).unwrap_or_default()
    }
}

impl core::fmt::Debug for Host<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Host").field("players", &self.players().count()).finish_non_exhaustive()
    }
}
