//! How much memory a client gets.

use super::chunks::ChunksState;
use super::origin::OriginState;
use super::others::Others;
use super::own::Own;
use super::session::Session;
use crate::link::{Link, Slots};
use crate::memory::{total_words, words_of};
use crate::note::Note;
use crate::square::chunks_within;
use terrella::blueprint::{Blueprint, presets};

/// The blueprints of all presets, for [`Blueprints::known`](terrella::Blueprints::known). A host need not
/// send these to a client that has them.
pub static PRESETS: [Blueprint<'static>; presets::ALL.len()] = {
    let (mut all, mut index) = ([presets::ALL[0].blueprint(); presets::ALL.len()], 0);
    while index < all.len() {
        all[index] = presets::ALL[index].blueprint();
        index += 1;
    }
    all
};

/// The sizes of a [`Client`](crate::Client).
///
/// It may gain fields, so end a literal with `..ClientConfig::CABLE` or `..ClientConfig::INTERNET`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct ClientConfig {
    /// What the transport carries.
    pub link: Link,
    /// Room for the blueprints and the names that the client lacks. A name takes its length and 3 bytes.
    /// It needs none if it has the host's blueprints, and the host's world has no other names.
    pub download_bytes: u32,
    /// The most other players in sight, at 80 bytes each.
    pub players: u16,
    /// The most entities in sight, at 28 bytes each.
    pub entities: u16,
    /// The radius that it asks the host for: that of its world, or less.
    pub radius: u8,
}

impl ClientConfig {
    /// For a handheld whose host runs the same game.
    pub const CABLE: Self =
        Self { link: Link::CABLE, download_bytes: 0, players: 1, entities: 32, radius: 2 };
    /// For a desktop, with 16 MiB for downloads.
    pub const INTERNET: Self = Self {
        link: Link::INTERNET,
        download_bytes: 16 << 20,
        players: 32,
        entities: 256,
        radius: 8,
    };

    /// The length of the `[u32]` that the client needs.
    pub const fn words(&self) -> usize {
        total_words(&[
            words_of::<Session>(1),
            words_of::<Own>(1),
            words_of::<OriginState>(1),
            words_of::<ChunksState>(1),
            Slots::words(&self.link, 1),
            words_of::<u8>(chunks_within(self.radius)),
            Others::words(self.players, self.entities),
            words_of::<Note>(self.notes_len()),
            words_of::<u8>(self.download_bytes as usize),
        ])
    }

    /// The events of one update. Messages that would bring more wait for the next.
    pub(super) const fn notes_len(&self) -> usize {
        (self.link.window as usize / 4).next_power_of_two()
    }
}
