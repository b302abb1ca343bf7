//! A world's configuration, and the memory that it needs.

use super::TerrellaWorld;
use crate::blueprint::TerrellaBlueprint;
use crate::handle::{bytes_for, handle_bytes};
use crate::medium::Callbacks;
use crate::sized::{self, growing};
use crate::status::TerrellaStatus;
use terrella::{Config, Dimension, DimensionId};

/// The most dimensions of a world, with the first.
pub const TERRELLA_DIMENSIONS: usize = 16;

const _: () = assert!(TERRELLA_DIMENSIONS == DimensionId::COUNT);

/// The sizes, timing, slot and dimensions of a world. Start from one of the three `terrella_config_` calls.
#[repr(C)]
pub struct TerrellaConfig {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    /// Chunks from the first viewer's to a side of its square.
    pub radius: u8,
    /// Edits in memory at once, at 8 bytes each.
    pub edits: u32,
    /// Edited chunks in memory at once.
    pub edited_chunks: u32,
    /// How many chunks can be saved between two compactions. A save may hold any number.
    pub saved_chunks: u32,
    /// Room for the game's records. Each takes its length and 2 to 4 bytes.
    pub record_bytes: u32,
    /// The workspace that the generators of all dimensions share.
    pub generator_bytes: u32,
    /// Room for a save's blueprint that is not one of the game's, and for matching their names.
    pub update_bytes: u32,
    /// The game time between autosaves.
    pub autosave_ms: u32,
    /// The game time from leaving unsaved edits behind to the commit that saves them.
    pub unload_delay_ms: u32,
    /// The pool of chunks that has to hold the squares of all viewers, as if none overlapped. It always
    /// holds the first viewer's.
    pub chunks: u32,
    /// How far a reader of events may fall behind, at 16 bytes each. With 0 there are no events.
    pub events: u32,
    /// The most viewers at once. There is always one.
    pub viewers: u16,
    /// Which of the medium's `TERRELLA_SLOTS` holds the world.
    pub slot: u8,
    /// How many dimensions follow the first. Their numbers count from 1. One that the save lacks is
    /// added to it, and one that is left out stays in the save untouched.
    pub dimension_count: u8,
    /// A blueprint for each of them, or null for whatever the save has.
    pub dimensions: *const TerrellaBlueprint,
    /// Room for the blocks that a `TerrellaLife` derives, at 10 bytes each: columns of flowing liquid, of
    /// which a bucket makes up to 112, and crops that have grown. A handheld takes 512.
    pub derived: u32,
}

growing!(TerrellaConfig: radius edits edited_chunks saved_chunks record_bytes generator_bytes
    update_bytes autosave_ms unload_delay_ms chunks events viewers slot dimension_count dimensions
    derived);

/// Makes a `$To` of the fields that C and the core share, and of any `$more`.
macro_rules! copy_config {
    ($from:expr => $To:ident { $($more:tt)* }) => {{
        let from = $from;
        $To {
            radius: from.radius,
            edits: from.edits,
            edited_chunks: from.edited_chunks,
            saved_chunks: from.saved_chunks,
            record_bytes: from.record_bytes,
            generator_bytes: from.generator_bytes,
            update_bytes: from.update_bytes,
            autosave_ms: from.autosave_ms,
            unload_delay_ms: from.unload_delay_ms,
            chunks: from.chunks,
            events: from.events,
            viewers: from.viewers,
            derived: from.derived,
            $($more)*
        }
    }};
}

impl TerrellaConfig {
    fn new(sizes: Config) -> Self {
        copy_config!(sizes => Self { size: size_of::<Self>() as u32, slot: 0, dimension_count: 0, dimensions: core::ptr::null() })
    }

    pub(crate) fn sizes(&self) -> Config {
        copy_config!(self => Config {})
    }

    pub(super) fn bytes_needed(&self) -> usize {
        let dimensions = usize::from(self.dimension_count) * bytes_for::<Dimension<'_>>();
        handle_bytes::<TerrellaWorld>(self.sizes().words())
            .saturating_add(bytes_for::<Callbacks>() + dimensions)
    }
}

/// For a handheld: 4,096 edits and any preset. `TERRELLA_HANDHELD_BYTES` sizes a static array for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_config_handheld_into(
    radius: u8,
    config: *mut TerrellaConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(TerrellaConfig::new(Config::new(radius)))) }
}

/// For a microcontroller: 32 edits and "classic".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_config_tiny_into(
    radius: u8,
    config: *mut TerrellaConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(TerrellaConfig::new(Config::tiny(radius)))) }
}

/// For a desktop: two million edits, and events, in some 29 MiB beside the chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_config_desktop_into(
    radius: u8,
    config: *mut TerrellaConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(TerrellaConfig::new(Config::desktop(radius)))) }
}

/// Gives a configuration room for so many viewers of its radius.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_config_set_viewers(
    config: *mut TerrellaConfig,
    viewers: u16,
) -> TerrellaStatus {
    unsafe {
        sized::answer(config, || {
            let old = sized::read(config)?;
            Ok(copy_config!(old.sizes().with_viewers(viewers) => TerrellaConfig { ..old }))
        })
    }
}

/// The memory that a world needs, or 0 for a bad pointer or size. Any more goes to edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_bytes(config: *const TerrellaConfig) -> usize {
    unsafe { sized::read(config) }.map_or(0, |config| config.bytes_needed())
}
