//! How much memory a host gets, and what it lets its players do.

use super::feed::Stale;
use super::grid::Grid;
use super::seat::Seat;
use super::watch::{Watch, Watched};
use crate::link::{Link, Slots};
use crate::memory::{total_words, words_of};
use crate::note::Note;
use crate::square::chunks_within;
use terrella::life::{BAG_SLOTS, Survivor};

/// The sizes and limits of a [`Host`](crate::Host).
///
/// It may gain fields, so end a literal with `..HostConfig::CABLE` or `..HostConfig::INTERNET`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct HostConfig {
    /// What the transport carries for each client.
    pub link: Link,
    /// The seats, with those of local players. The world needs a viewer for each of the others.
    pub players: u16,
    /// The most other players that one client is told of, nearest first.
    pub players_in_sight: u16,
    /// The same for entities.
    pub entities: u16,
    /// The greatest radius of a client's square. It gets less if the world's pool has no room for that.
    pub radius: u8,
    /// The chunks from a client's centre within which it is told of entities.
    pub entity_radius: u8,
    /// The slots of a new player's bag.
    pub slots: u8,
    /// The blocks from a player's eyes within which they may act.
    pub reach: u8,
    /// The blocks a second that a player may move along an axis, falling aside. A creative one has four
    /// times that.
    pub max_speed: u8,
    /// The intents a second that a player may keep up.
    pub max_intents: u8,
    /// Whether players are [creative](Survivor::is_creative) when they join.
    pub creative: bool,
    /// Whether the game is seen from above. Then heights do not count for reach and speed, and it is left
    /// to the clients to keep out of walls.
    pub is_flat: bool,
}

impl HostConfig {
    /// For two handhelds that play from above.
    pub const CABLE: Self = Self {
        link: Link::CABLE,
        players: 2,
        players_in_sight: 1,
        entities: 32,
        radius: 2,
        entity_radius: 1,
        reach: 3,
        is_flat: true,
        ..Self::INTERNET
    };

    /// For a desktop's server with 16 players.
    pub const INTERNET: Self = Self {
        link: Link::INTERNET,
        players: 16,
        players_in_sight: 32,
        entities: 256,
        radius: 8,
        entity_radius: 4,
        slots: BAG_SLOTS as u8,
        reach: 7,
        max_speed: 9,
        max_intents: 20,
        creative: false,
        is_flat: false,
    };

    /// The length of the `[u32]` that the host needs.
    pub const fn words(&self) -> usize {
        let seats = self.players as usize;
        total_words(&[
            words_of::<Seat>(seats),
            words_of::<Survivor>(seats),
            Slots::words(&self.link, seats),
            words_of::<u8>(seats.saturating_mul(chunks_within(self.radius))),
            words_of::<Stale>(seats.saturating_mul(self.stale_len())),
            words_of::<Watched>(seats.saturating_mul(self.watched_len())),
            words_of::<u32>(Watch::set_len(self.watched_len())),
            words_of::<Note>(self.notes_len()),
            Grid::words(seats),
        ])
    }

    /// The changes that can wait for one client. After that, whole chunks are sent.
    pub(super) const fn stale_len(&self) -> usize {
        3 * self.link.window as usize
    }

    pub(super) const fn watched_len(&self) -> usize {
        self.players_in_sight as usize + self.entities as usize
    }

    /// In one update each player may leave, and as many more events may follow from their messages.
    pub(super) const fn notes_len(&self) -> usize {
        (2 * self.players as usize).next_power_of_two()
    }
}
