//! Puts a world into a ROM of the Game Boy Advance game, which then boots into it.

mod contract;

use crate::search;
use crate::world::with_generator;
use contract::{CONFIG, Slot, SlotBytes};
use terrella::blueprint::{Blueprint, BlueprintError};
use terrella::medium::Sram;
use terrella::{Seed, World};

/// The most that a cartridge holds.
pub const MAX_ROM_BYTES: usize = 32 << 20;
/// A world has to leave this much of the save for the player's bag and first edits.
const MIN_SAVE_ROOM_BYTES: u32 = 1024;

const SRAM_BYTES: usize = 32 << 10;
/// Where a cartridge's header has the byte that every cartridge has.
const FIXED_BYTE: (usize, u8) = (0xB2, 0x96);

/// Why a world was not put into a ROM, or read from it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RomError {
    /// The file has no cartridge's header, or is larger than any.
    #[error("this is not a Game Boy Advance ROM")]
    NotARom,
    /// The ROM has no slot for a world.
    #[error("this ROM is another game, or Terrella's of release 0.1, or is cut short")]
    NotTheGame,
    /// The ROM's slot is of another version.
    #[error("this ROM is from another release of Terrella; take the game that came with this one")]
    OtherRelease,
    /// The blueprint in the ROM does not pass its checks.
    #[error("the world in this ROM cannot be read: {0}")]
    DamagedWorld(BlueprintError),
    /// A table is longer than the game has memory for.
    #[error("the blueprint has {rows} {table}, and the game has room for {most}")]
    TooManyRows {
        /// The table's name.
        table: &'static str,
        /// Its rows.
        rows: usize,
        /// The game's limit.
        most: usize,
    },
    /// The game and the blueprint together pass [`MAX_ROM_BYTES`].
    #[error(
        "the ROM would have {bytes} bytes, and a cartridge holds {MAX_ROM_BYTES}; use smaller images"
    )]
    TooLarge {
        /// The length that the ROM would have.
        bytes: usize,
    },
    /// The save's copy of the blueprint leaves the player less than a kibibyte.
    #[error(
        "the blueprint's settings and tables take {bytes} bytes, so the save's copy of them leaves the \
         player too little of the cartridge's SRAM; take out rows, pins or columns of your own"
    )]
    SaveTooSmall {
        /// The length of the blueprint's definition.
        bytes: usize,
    },
    /// The world has no spawn point.
    #[error("this seed has no dry, open land near 0,0 for the player to start on")]
    NoLand,
}

/// A copy of the game's `rom` with this world in it, in place of any that it had.
pub fn with_world(rom: &[u8], seed: Seed, blueprint: Blueprint<'_>) -> Result<Vec<u8>, RomError> {
    let (game, _, _) = split(rom)?;
    let blueprint_bytes = blueprint.definition().len() + blueprint.images().len();
    let bytes = (game.len() + size_of::<SlotBytes>() + blueprint_bytes).next_multiple_of(4);
    if bytes > MAX_ROM_BYTES {
        return Err(RomError::TooLarge { bytes });
    }
    check_rows(blueprint)?;
    save_room_bytes(blueprint)?;
    let start = with_generator(seed, blueprint, search::spawn).ok_or(RomError::NoLand)?;
    let slot = Slot { blueprint_bytes: blueprint_bytes as u32, seed, start }.to_bytes();
    let mut rom = [game, slot.as_flattened(), blueprint.definition(), blueprint.images()].concat();
    rom.resize(bytes, 0);
    Ok(rom)
}

/// The world in a ROM of the game, or `None` if it asks the player for a seed.
pub fn world_of(rom: &[u8]) -> Result<Option<(Seed, Blueprint<'_>)>, RomError> {
    let (_, slot, rest) = split(rom)?;
    if slot.blueprint_bytes == 0 {
        return Ok(None);
    }
    let bytes = rest.get(..slot.blueprint_bytes as usize).ok_or(BlueprintError::Damaged);
    let blueprint = bytes.and_then(Blueprint::parse).map_err(RomError::DamagedWorld)?;
    Ok(Some((slot.seed, blueprint)))
}

/// What a new save of this blueprint leaves of the cartridge's SRAM for the player's edits.
pub fn save_room_bytes(blueprint: Blueprint<'_>) -> Result<u32, RomError> {
    let (memory, chip) = (&mut vec![0; CONFIG.words()], &mut vec![0xFF; SRAM_BYTES]);
    let chip = &mut Sram::new(chip);
    let world = World::create(memory, &CONFIG, Seed(0), blueprint, chip);
    let room = world.ok().and_then(|world| world.counters().room_bytes);
    room.filter(|&room| room >= MIN_SAVE_ROOM_BYTES)
        .ok_or(RomError::SaveTooSmall { bytes: blueprint.definition().len() })
}

fn check_rows(blueprint: Blueprint<'_>) -> Result<(), RomError> {
    let tables = [
        ("blocks", blueprint.blocks().len(), contract::MOST_BLOCKS),
        ("resources", blueprint.resources().len(), contract::MOST_RESOURCES),
        ("items", blueprint.items().len(), contract::MOST_ITEMS),
        ("recipes", blueprint.recipes().len(), contract::MOST_RECIPES),
    ];
    match tables.into_iter().find(|&(_, rows, most)| rows > most) {
        Some((table, rows, most)) => Err(RomError::TooManyRows { table, rows, most }),
        None => Ok(()),
    }
}

/// The game, its slot, and what follows that.
fn split(rom: &[u8]) -> Result<(&[u8], Slot, &[u8]), RomError> {
    if rom.len() > MAX_ROM_BYTES || rom.get(FIXED_BYTE.0) != Some(&FIXED_BYTE.1) {
        return Err(RomError::NotARom);
    }
    let (words, _) = rom.as_chunks::<4>();
    let is_slot = |slot: &&SlotBytes| slot[..2] == Slot::EMPTY.to_bytes()[..2];
    let (index, &slot) = words
        .array_windows()
        .enumerate()
        .find(|(_, slot)| is_slot(slot))
        .ok_or(RomError::NotTheGame)?;
    let (game, rest) = rom.split_at(4 * index);
    let slot = Slot::from_bytes(slot).ok_or(RomError::OtherRelease)?;
    Ok((game, slot, &rest[size_of::<SlotBytes>()..]))
}
