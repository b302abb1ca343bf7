//! Sizing, opening, salvaging and erasing.

use super::{Opened, TerrellaWorld};
use crate::blueprint::TerrellaBlueprint;
use crate::medium::{Callbacks, TerrellaMedium};
use crate::memory::{Arena, answer, bytes_for, call, handle_bytes, value};
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::TerrellaPlace;
use core::ffi::c_void;
use terrella::{Blueprints, ChunkPos, Config, Loss, Seed, World};

/// The sizes and timing of a world. Start from one of the three `terrella_config_` calls.
#[repr(C)]
pub struct TerrellaConfig {
    /// Chunks from the player's to a side of the resident square.
    pub radius: u8,
    /// Edits in memory at once, at 8 bytes each.
    pub edits: u32,
    /// Edited chunks in memory at once.
    pub edited_chunks: u32,
    /// Saved chunks that the index holds. With more, loading a chunk searches the medium.
    pub saved_chunks: u32,
    /// Room for the game's records. Each takes its length and 2 to 4 bytes.
    pub record_bytes: u32,
    /// The generator's workspace.
    pub generator_bytes: u32,
    /// Room for a save's blueprint that is not one of the game's, and for matching their names.
    pub update_bytes: u32,
    /// The game time between autosaves.
    pub autosave_ms: u32,
    /// The game time from leaving unsaved edits behind to the commit that saves them.
    pub unload_delay_ms: u32,
}

macro_rules! copy_config {
    ($from:expr => $To:ident) => {{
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
        }
    }};
}

/// For a handheld: 4,096 edits and any preset. `TERRELLA_HANDHELD_BYTES` sizes a static array for it.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_config_handheld(radius: u8) -> TerrellaConfig {
    copy_config!(Config::new(radius) => TerrellaConfig)
}

/// For a microcontroller: 32 edits and "classic".
#[unsafe(no_mangle)]
pub extern "C" fn terrella_config_tiny(radius: u8) -> TerrellaConfig {
    copy_config!(Config::tiny(radius) => TerrellaConfig)
}

/// For a desktop: two million edits, in some 24 MiB beside the chunks.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_config_desktop(radius: u8) -> TerrellaConfig {
    copy_config!(Config::desktop(radius) => TerrellaConfig)
}

fn bytes_needed(config: &Config) -> usize {
    handle_bytes::<TerrellaWorld>(config.words()).saturating_add(bytes_for::<Callbacks>())
}

/// The memory that a world needs, or 0 for a bad pointer. Any more goes to edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_bytes(config: *const TerrellaConfig) -> usize {
    unsafe { value(config) }.map_or(0, |config| bytes_needed(&copy_config!(config => Config)))
}

/// The arguments that every way of opening has.
struct Site {
    arena: Arena<TerrellaWorld>,
    config: Config,
}

impl Site {
    unsafe fn new(
        memory: *mut c_void,
        bytes: usize,
        config: *const TerrellaConfig,
    ) -> Result<Self> {
        let config = copy_config!(unsafe { value(config) }? => Config);
        Ok(Self { arena: unsafe { Arena::new(memory, bytes, bytes_needed(&config)) }?, config })
    }

    unsafe fn keep(&mut self, medium: *const TerrellaMedium) -> Result<&'static mut Callbacks> {
        self.arena.take(unsafe { Callbacks::new(medium) }?)
    }

    fn open(
        mut self,
        open: impl FnOnce(&'static mut [u32], &Config) -> Opened,
    ) -> Result<*mut TerrellaWorld> {
        let (words, config) = (self.arena.take_words(), &self.config);
        let handle = self.arena.finish_with(|| TerrellaWorld(open(words, config)));
        match unsafe { &(*handle).0 } {
            Ok(_) => Ok(handle),
            Err(error) => Err((*error).into()),
        }
    }
}

unsafe fn choices<'k>(
    first: *const TerrellaBlueprint,
    count: usize,
) -> Result<Blueprints<'static, 'k>> {
    let known = unsafe { TerrellaBlueprint::all(first, count) }?;
    Ok(Blueprints { current: known.first().copied(), known })
}

/// A world without a save. Its edits last as long as it does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_new(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    seed: i64,
    blueprint: *const TerrellaBlueprint,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let (site, blueprint) =
                (Site::new(memory, bytes, config)?, TerrellaBlueprint::get(blueprint)?);
            site.open(|words, config| World::new(words, config, Seed(seed), blueprint))
        })
    }
}

/// A new world on a medium that holds no save. The first ticks save it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_create(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    seed: i64,
    blueprint: *const TerrellaBlueprint,
    medium: *const TerrellaMedium,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let mut site = Site::new(memory, bytes, config)?;
            let (blueprint, medium) = (TerrellaBlueprint::get(blueprint)?, site.keep(medium)?);
            site.open(|words, config| World::create(words, config, Seed(seed), blueprint, medium))
        })
    }
}

/// The world that is saved on a medium. Opening checks every byte, writes none and takes no budget.
///
/// The game uses the blocks and items of the first of `blueprints`, or with a count of 0 those of
/// the save. The others are earlier ones, whose control images a save may name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_open(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    blueprints: *const TerrellaBlueprint,
    blueprint_count: usize,
    medium: *const TerrellaMedium,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let mut site = Site::new(memory, bytes, config)?;
            let (blueprints, medium) = (choices(blueprints, blueprint_count)?, site.keep(medium)?);
            site.open(|words, config| World::open(words, config, blueprints, medium))
        })
    }
}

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
}

/// One piece of damage to a save.
#[repr(C)]
pub struct TerrellaLoss {
    pub kind: TerrellaLossKind,
    /// Which chunk, for `TERRELLA_LOSS_KIND_CHUNK`.
    pub chunk: TerrellaPlace,
    /// How much, for `TERRELLA_LOSS_KIND_UNKNOWN`.
    pub bytes: u32,
}

/// Is told of each loss.
pub type TerrellaLossReport =
    Option<unsafe extern "C" fn(context: *mut c_void, loss: *const TerrellaLoss)>;

unsafe fn reporter(report: TerrellaLossReport, context: *mut c_void) -> impl FnMut(Loss) {
    move |loss| {
        let of = |kind| TerrellaLoss { kind, chunk: ChunkPos::ORIGIN.into(), bytes: 0 };
        let loss = match loss {
            Loss::Nothing => of(TerrellaLossKind::Nothing),
            Loss::Chunk(pos) => TerrellaLoss { chunk: pos.into(), ..of(TerrellaLossKind::Chunk) },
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
            site.open(|words, config| World::salvage(words, config, blueprints, medium, report))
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
        Ok(World::list_damage(words, &site.config, medium, &mut reporter(report, context))?)
    })
}

/// Destroys whatever a medium holds, so that a new world can be created on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_save_erase(medium: *const TerrellaMedium) -> TerrellaStatus {
    call(|| Ok(World::erase(&mut unsafe { Callbacks::new(medium) }?)?))
}
