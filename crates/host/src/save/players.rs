//! Where the players of a save stand.

use super::lent::saved_chunks;
use super::{Error, Fault, Save};
use terrella::life::{Locker, Survivor};
use terrella::{BlockPos, ChunkPos, DimensionId, WORLD_LIMIT, World};

/// Where the sandbox and the GBA game keep their players.
const SEATS: [(Seat, Locker); 2] = [
    (Seat::Owner, Locker::Records { bag: 1, state: 3 }),
    (Seat::Guest, Locker::Records { bag: 4, state: 5 }),
];
/// A network's host keeps each of its players in a chunk of this row, under these ids.
const PLAYERS_ROW: i32 = WORLD_LIMIT >> 4;
const NAME_ID: u8 = 254;
const LOCKER_ID: u8 = 255;

/// Who a saved player is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The one whose save it is.
    Owner,
    /// The second player of the GBA game.
    Guest,
    /// One who has joined over a network.
    Named(String),
}

/// A player, as a save has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// Who they are.
    pub seat: Seat,
    /// The dimension that they are in.
    pub dimension: DimensionId,
    /// The block of their feet.
    pub pos: BlockPos,
}

impl Player {
    /// Whether a chunk lies in the row at the world's edge where a network's host keeps its players.
    pub fn may_be_kept_in(chunk: ChunkPos) -> bool {
        chunk.z() == PLAYERS_ROW
    }
}

impl Save {
    /// The slot's players, in all dimensions: those of Terrella's own games, and those who have
    /// joined over a network. Where another game keeps its own is not known.
    pub fn players(&mut self) -> Result<Vec<Player>, Error> {
        let players = self.source.world(self.info.slot).and_then(|mut world| players(&mut world));
        players.map_err(|fault| self.source.blame(fault))
    }
}

fn players(world: &mut World<'_>) -> Result<Vec<Player>, Fault> {
    let mut seats = SEATS.to_vec();
    let chunks = saved_chunks(world, DimensionId::FIRST)?;
    for chunk in chunks.into_iter().filter(|&chunk| Player::may_be_kept_in(chunk)) {
        let mut name = [0; terrella::CHUNK_DATA_BYTES];
        let bytes = world.chunk_data(chunk, NAME_ID, &mut name)?;
        let name = String::from_utf8_lossy(&name[..bytes]).into_owned();
        seats.push((Seat::Named(name), Locker::Chunk { chunk, id: LOCKER_ID }));
    }
    let mut players = Vec::new();
    for (seat, locker) in seats {
        if let Some(survivor) = Survivor::load(world, locker, 0)? {
            players.push(Player { seat, dimension: survivor.dimension(), pos: survivor.block() });
        }
    }
    Ok(players)
}
