//! Listing a save's damage, salvaging it and erasing it.

use super::TerrellaWorld;
use super::config::TerrellaConfig;
use super::open::{Site, choices};
use crate::blueprint::TerrellaBlueprint;
use crate::medium::{Callbacks, TerrellaMedium};
use crate::memory::{answer, call};
use crate::status::{Status, TerrellaStatus};
use crate::tile::TerrellaPlace;
use core::ffi::c_void;
use terrella::{Blueprints, Loss, World};

/// What a piece of damage costs.
#[repr(u8)]
pub enum TerrellaLossKind {
    /// The damage can be mended, or hit only what was no longer needed.
    Nothing,
    /// A chunk goes back to generated terrain.
    Chunk,
    /// The game finds none of its records.
    Records,
    /// Blocks or items that came with game updates may turn into others.
    Names,
    /// The save opens only if the game has the same blueprint.
    Blueprint,
    /// The save cannot be opened.
    Seed,
    /// Part of the log is unreadable or cut off.
    Unknown,
    /// The play clock starts again from zero.
    Clock,
    /// Something is lost in another slot than the one that was asked about.
    InSlot,
}

/// One piece of damage to a save.
#[repr(C)]
pub struct TerrellaLoss {
    pub kind: TerrellaLossKind,
    /// Which chunk, for `TERRELLA_LOSS_KIND_CHUNK`.
    pub chunk: TerrellaPlace,
    /// How much, for `TERRELLA_LOSS_KIND_UNKNOWN`.
    pub bytes: u32,
    /// The dimension of `chunk`.
    pub dimension: u8,
    /// Which slot, for `TERRELLA_LOSS_KIND_IN_SLOT`.
    pub slot: u8,
}

/// Is told of each loss.
pub type TerrellaLossReport =
    Option<unsafe extern "C" fn(context: *mut c_void, loss: *const TerrellaLoss)>;

unsafe fn reporter(report: TerrellaLossReport, context: *mut c_void) -> impl FnMut(Loss) {
    move |loss| {
        let of = |kind| TerrellaLoss {
            kind,
            chunk: TerrellaPlace::default(),
            bytes: 0,
            dimension: 0,
            slot: 0,
        };
        let loss = match loss {
            Loss::Nothing => of(TerrellaLossKind::Nothing),
            Loss::Chunk(pos) => TerrellaLoss { chunk: pos.into(), ..of(TerrellaLossKind::Chunk) },
            Loss::ChunkOf { dimension, chunk } => TerrellaLoss {
                chunk: chunk.into(),
                dimension: dimension.0,
                ..of(TerrellaLossKind::Chunk)
            },
            Loss::Clock => of(TerrellaLossKind::Clock),
            Loss::InSlot(slot) => TerrellaLoss { slot, ..of(TerrellaLossKind::InSlot) },
            Loss::Records => of(TerrellaLossKind::Records),
            Loss::Names => of(TerrellaLossKind::Names),
            Loss::Blueprint => of(TerrellaLossKind::Blueprint),
            Loss::Seed => of(TerrellaLossKind::Seed),
            Loss::Unknown { bytes } => TerrellaLoss { bytes, ..of(TerrellaLossKind::Unknown) },
            _ => of(TerrellaLossKind::Unknown),
        };
        if let Some(report) = report {
            unsafe { report(context, &loss) };
        }
    }
}

/// Opens a damaged save with all that is undamaged, and rewrites it without the damage. A power cut
/// leaves it as it was or salvaged. `report` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_salvage(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    blueprints: *const TerrellaBlueprint,
    blueprint_count: usize,
    medium: *const TerrellaMedium,
    report: TerrellaLossReport,
    context: *mut c_void,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let (mut site, report) =
                (Site::new(memory, bytes, config)?, &mut reporter(report, context));
            let (blueprints, medium) = (choices(blueprints, blueprint_count)?, site.keep(medium)?);
            site.open(blueprints, |opening, words| opening.salvage(words, medium, report))
        })
    }
}

/// Tells `report` what a salvage would lose. It only reads, and needs a world's memory meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_save_list_damage(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    medium: *const TerrellaMedium,
    report: TerrellaLossReport,
    context: *mut c_void,
) -> TerrellaStatus {
    call(|| unsafe {
        let mut site = Site::new(memory, bytes, config)?;
        let (medium, report) = (site.keep(medium)?, Some(report.ok_or(Status::Null)?));
        let words = site.arena.take_words();
        let opening = site.opening(Blueprints::default()).presets(&[]);
        Ok(opening.list_damage(words, medium, &mut reporter(report, context))?)
    })
}

/// Destroys whatever a medium holds, in every slot. `terrella_slots_erase` empties one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_save_erase(medium: *const TerrellaMedium) -> TerrellaStatus {
    call(|| Ok(World::erase(&mut unsafe { Callbacks::new(medium) }?)?))
}
