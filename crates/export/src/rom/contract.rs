//! What the game and the patcher agree on. The game compiles this file too, so it needs only the core.
//!
//! The game's ROM ends with a slot of eight little-endian words, and a world's blueprint follows that:
//! [`MARK`], [`VERSION`], the blueprint's length or 0, the seed's low and high half, and the start's x and z.

use terrella::{ColumnPos, Config, Seed};

/// Opens the slot. It is nowhere else in the game.
pub const MARK: [u8; 8] = *b"TRLworld";
/// Raise this with any change to this file that a built game would not bear.
pub const VERSION: u32 = 1;

pub const MOST_BLOCKS: usize = 256;
pub const MOST_RESOURCES: usize = 256;
pub const MOST_ITEMS: usize = 160;
pub const MOST_RECIPES: usize = 96;

/// SRAM does not wear, so the game saves often. The index holds as many chunks as the chip can.
pub const CONFIG: Config = Config {
    autosave_ms: 5_000,
    saved_chunks: 640,
    record_bytes: 320,
    derived: 1_024,
    viewers: 2,
    events: 192,
    ..Config::new(4)
};

pub type SlotBytes = [[u8; 4]; 8];

/// The world that a ROM carries.
#[derive(Clone, Copy)]
pub struct Slot {
    pub blueprint_bytes: u32,
    pub seed: Seed,
    /// The spawn point, which can take the console minutes to find.
    pub start: ColumnPos,
}

impl Slot {
    pub const EMPTY: Self = Self { blueprint_bytes: 0, seed: Seed(0), start: ColumnPos::ORIGIN };

    pub const fn to_bytes(self) -> SlotBytes {
        let [a, b, c, d, e, f, g, h] = MARK;
        [
            [a, b, c, d],
            [e, f, g, h],
            VERSION.to_le_bytes(),
            self.blueprint_bytes.to_le_bytes(),
            (self.seed.0 as u32).to_le_bytes(),
            ((self.seed.0 >> 32) as u32).to_le_bytes(),
            self.start.x().to_le_bytes(),
            self.start.z().to_le_bytes(),
        ]
    }

    /// It is `None` for a slot of another version.
    pub fn from_bytes(bytes: SlotBytes) -> Option<Self> {
        let [_, _, version, blueprint_bytes, low, high, x, z] = bytes.map(u32::from_le_bytes);
        let seed = Seed(i64::from(high) << 32 | i64::from(low));
        let start = ColumnPos::new(x as i32, z as i32).unwrap_or_default();
        (version == VERSION).then_some(Self { blueprint_bytes, seed, start })
    }
}
