//! A world that owns its memory, its blueprints and its medium, so that it can be an engine's resource.
//!
//! ```
//! use terrella::{Block, ColumnPos, Config, Seed, blueprint::presets};
//! use terrella_host::{file::SaveFile, owned::OwnedWorld};
//!
//! let folder = tempfile::tempdir()?;
//! let mut world = OwnedWorld::builder(Config::desktop(2))
//!     .blueprint(presets::CLASSIC.blueprint())
//!     .dimension(presets::CELLS.blueprint())
//!     .open_or_create(Seed(7), SaveFile::open_or_create(folder.path().join("game.sav"))?)?;
//!
//! let place = ColumnPos::ORIGIN;
//! world.write(|world| world.load_around(place))?;
//! world.write(|world| world.set_block(place.at(1), Block::AIR))?;
//! assert_eq!(world.read(|world| world.block(place.at(1))), Some(Block::AIR));
//! std::thread::spawn(move || world.write(|world| world.close())).join().unwrap()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod movable;
#[cfg(test)]
mod tests;

use crate::terrain::Terrain;
use bumpalo::Bump;
use movable::Movable;
use self_cell::{MutBorrow, self_cell};
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock};
use terrella::blueprint::Blueprint;
use terrella::medium::Medium;
use terrella::{Blueprints, Config, Dimension, DimensionId, OpenError, Opening};
use terrella::{Palette, Seed, World};

type SharedMedium = dyn Medium + Send + Sync;

/// A [`World`] with all that it borrows. It is `Send` and `Sync`.
///
/// Dropping it saves what has changed, unless the thread is panicking. Only [`close`](World::close)
/// can tell of a failure, and [`discard`](Self::discard) quits without saving.
pub struct OwnedWorld {
    cell: Arc<Cell>,
    saves_when_dropped: bool,
    /// The play clock as the save had it.
    opened_at_ms: u64,
}

/// All that a world borrows.
struct Storage {
    memory: Vec<u32>,
    medium: Option<Box<SharedMedium>>,
    builder: Builder,
    /// Holds the dimensions, which have to live as long as the memory that they borrow.
    arena: Bump,
}

struct Opened<'a> {
    /// Only the [`OwnedWorld`] takes this lock, so it never waits. Workers share the other fields.
    world: RwLock<Movable<'a>>,
    blueprint: Blueprint<'a>,
    terrains: Vec<Terrain<'a>>,
}

self_cell!(
    struct Cell {
        owner: MutBorrow<Storage>,
        #[not_covariant]
        dependent: Opened,
    }
);

impl OwnedWorld {
    /// Starts to describe a world: in slot 0, of one dimension, and with the save's own blueprint.
    pub fn builder(config: Config) -> Builder {
        Builder { config, slot: 0, current: None, known: Vec::new(), others: Vec::new() }
    }

    /// Lends the world to be read. Any number of threads may do so at once.
    pub fn read<T>(&self, look: impl FnOnce(&World<'_>) -> T) -> T {
        self.cell.with_dependent(|_, opened| {
            look(opened.world.read().unwrap_or_else(PoisonError::into_inner).get())
        })
    }

    /// Lends the world to be changed. After a panic in `change`, it can still be saved.
    ///
    /// # Panics
    /// Every later call panics if `change` puts a world on another medium in its place.
    pub fn write<T>(&mut self, change: impl FnOnce(&mut World<'_>) -> T) -> T {
        self.cell.with_dependent(|_, opened| {
            change(opened.world.write().unwrap_or_else(PoisonError::into_inner).get_mut())
        })
    }

    /// The game's blueprint; see [`World::blueprint`].
    pub fn blueprint(&self) -> Blueprint<'_> {
        self.cell.with_dependent(|_, opened| opened.blueprint)
    }

    /// The palette of the first dimension. All dimensions share its ids and names.
    pub fn palette(&self) -> &Palette<'_> {
        self.cell.with_dependent(|_, opened| &opened.terrains[DimensionId::FIRST.index()].palette)
    }

    /// Ends the world without saving, so that the medium keeps its last commit.
    pub fn discard(mut self) {
        self.saves_when_dropped = false;
    }

    pub(crate) fn share_terrains(&self) -> SharedTerrains {
        SharedTerrains(Arc::clone(&self.cell))
    }
}

impl Drop for OwnedWorld {
    fn drop(&mut self) {
        // A panic may have left the game's state half changed.
        if self.saves_when_dropped && !std::thread::panicking() {
            self.cell.with_dependent(|_, opened| {
                let mut world = opened.world.write().unwrap_or_else(PoisonError::into_inner);
                let is_played = |it: &World| !it.is_saved() || it.clock_ms() != self.opened_at_ms;
                if world.has_its_medium() && is_played(world.get()) {
                    _ = world.get_mut().close();
                }
            });
        }
    }
}

impl fmt::Debug for OwnedWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.read(|world| f.debug_tuple("OwnedWorld").field(world).finish())
    }
}

/// Keeps an owned world's memory alive for a thread that reads its terrains.
#[derive(Clone)]
pub(crate) struct SharedTerrains(Arc<Cell>);

impl SharedTerrains {
    pub fn terrains(&self) -> &[Terrain<'_>] {
        self.0.with_dependent(|_, opened| &opened.terrains[..])
    }
}

/// A copy of a blueprint.
#[derive(Clone, Debug)]
struct Copied {
    definition: Vec<u8>,
    images: Vec<u8>,
}

impl Copied {
    fn new(blueprint: Blueprint<'_>) -> Self {
        Self { definition: blueprint.definition().into(), images: blueprint.images().into() }
    }

    fn blueprint(&self) -> Blueprint<'_> {
        Blueprint::from_parts(&self.definition, &self.images)
            .expect("these are a blueprint's parts")
    }
}

/// What a world is opened with, apart from its medium.
struct Lent<'a> {
    memory: &'a mut [u32],
    config: &'a Config,
    blueprints: Blueprints<'a, 'a>,
    slot: u8,
    others: &'a mut [Dimension<'a>],
}

impl<'a> Lent<'a> {
    fn opening<T>(self, open: impl FnOnce(Opening<'a, 'a>, &'a mut [u32]) -> T) -> T {
        let opening = Opening::new(self.config, self.blueprints).slot(self.slot);
        open(opening.dimensions(self.others), self.memory)
    }
}

/// Describes an [`OwnedWorld`], as an [`Opening`] does a [`World`]. It copies the blueprints.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    config: Config,
    slot: u8,
    current: Option<Copied>,
    known: Vec<Copied>,
    others: Vec<Option<Copied>>,
}

impl Builder {
    /// The game's blueprint, which a new world needs; see [`Blueprints::current`].
    pub fn blueprint(self, blueprint: Blueprint<'_>) -> Self {
        Self { current: Some(Copied::new(blueprint)), ..self }
    }

    /// Adds one that the save may have been made with; see [`Blueprints::known`].
    pub fn known(mut self, blueprint: Blueprint<'_>) -> Self {
        self.known.push(Copied::new(blueprint));
        self
    }

    /// Adds the next dimension. With `None`, it is whatever the save has under that number.
    pub fn dimension<'b>(mut self, blueprint: impl Into<Option<Blueprint<'b>>>) -> Self {
        self.others.push(blueprint.into().map(Copied::new));
        self
    }

    /// Chooses a slot of the medium.
    pub fn slot(self, slot: u8) -> Self {
        Self { slot, ..self }
    }

    /// A world without a save.
    pub fn unsaved(self, seed: Seed) -> Result<OwnedWorld, OpenError> {
        self.build(None, |lent, _| lent.opening(|opening, memory| opening.unsaved(memory, seed)))
    }

    /// A world without a save that `open` makes, as a network client's does. It gets the memory, the
    /// configuration, and a [`Dimension`] for each call of [`dimension`](Self::dimension).
    pub fn unsaved_by(
        self,
        open: impl for<'a> FnOnce(
            &'a mut [u32],
            &'a Config,
            &'a mut [Dimension<'a>],
        ) -> Result<World<'a>, OpenError>,
    ) -> Result<OwnedWorld, OpenError> {
        self.build(None, |Lent { memory, config, others, .. }, _| open(memory, config, others))
    }

    /// A new world in a slot that is empty.
    pub fn create(
        self,
        seed: Seed,
        medium: impl Medium + Send + Sync + 'static,
    ) -> Result<OwnedWorld, OpenError> {
        self.build_on(medium, |opening, memory, medium| opening.create(memory, seed, medium))
    }

    /// The world that the slot holds.
    pub fn open(
        self,
        medium: impl Medium + Send + Sync + 'static,
    ) -> Result<OwnedWorld, OpenError> {
        self.build_on(medium, |opening, memory, medium| opening.open(memory, medium))
    }

    /// Opens the slot's world if it has one, whatever its seed, and creates one if not.
    pub fn open_or_create(
        self,
        seed: Seed,
        medium: impl Medium + Send + Sync + 'static,
    ) -> Result<OwnedWorld, OpenError> {
        self.build_on(medium, |opening, memory, medium| {
            opening.open_or_create(memory, seed, medium)
        })
    }

    fn build_on(
        mut self,
        mut medium: impl Medium + Send + Sync + 'static,
        open: impl for<'a> FnOnce(
            Opening<'a, 'a>,
            &'a mut [u32],
            &'a mut dyn Medium,
        ) -> Result<World<'a>, OpenError>,
    ) -> Result<OwnedWorld, OpenError> {
        // A file's own blueprints and images are read into memory, whose untouched pages cost nothing.
        let file_bytes = medium.geometry().bytes().or(medium.file_bytes().ok()).unwrap_or(0);
        self.config.update_bytes = self.config.update_bytes.saturating_add(file_bytes);
        self.build(Some(Box::new(medium)), |lent, medium| {
            lent.opening(|opening, memory| {
                open(opening, memory, medium.expect("it has just been given"))
            })
        })
    }

    fn build(
        mut self,
        medium: Option<Box<SharedMedium>>,
        open: impl for<'a> FnOnce(Lent<'a>, Option<&'a mut dyn Medium>) -> Result<World<'a>, OpenError>,
    ) -> Result<OwnedWorld, OpenError> {
        if self.others.len() >= DimensionId::COUNT {
            return Err(OpenError::TooManyDimensions);
        }
        // Each dimension gets a generator as large as the first one's.
        let generators = self.others.len() as u32 + 1;
        self.config.generator_bytes = self.config.generator_bytes.saturating_mul(generators);
        let memory = vec![0; self.config.words()];
        let storage = Storage { memory, medium, builder: self, arena: Bump::new() };
        let cell = Cell::try_new(MutBorrow::new(storage), |storage| {
            let Storage { memory, medium, builder, arena } = storage.borrow_mut();
            let Builder { config, slot, current, known, others } = &*builder;
            let known = arena.alloc_slice_fill_iter(known.iter().map(Copied::blueprint));
            let others = arena.alloc_slice_fill_iter(others.iter().map(|other| match other {
                Some(copied) => Dimension::new(copied.blueprint()),
                None => Dimension::saved(),
            }));
            let blueprints = Blueprints { current: current.as_ref().map(Copied::blueprint), known };
            let lent = Lent { memory, config, blueprints, slot: *slot, others };
            let world = Movable::open(medium.as_deref_mut(), |medium| open(lent, medium))?;
            let (blueprint, terrains) = (world.get().blueprint(), Terrain::all(world.get()));
            Ok::<_, OpenError>(Opened { world: RwLock::new(world), blueprint, terrains })
        })?;
        let mut owned =
            OwnedWorld { cell: Arc::new(cell), saves_when_dropped: true, opened_at_ms: 0 };
        owned.opened_at_ms = owned.read(|world| world.clock_ms());
        Ok(owned)
    }
}
