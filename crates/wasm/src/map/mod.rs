//! A world seen from above: tiles, labels and searches.

mod search;
mod types;

pub use types::{Area, Layer};

use crate::saves::{self, Played};
use crate::{BlueprintSource, OwnedBlueprint, Result, SeedSource, whole};
use js_sys::{Uint8Array, Uint8ClampedArray};
use self_cell::{MutBorrow, self_cell};
use terrella::{ColumnPos, DimensionId, Seed};
use terrella_export::World;
use terrella_export::map::{self, Atlas as Pages, Grid, Square};
use terrella_host::save::Save;
use tsify::{Ts, Tsify};
use types::{CoarseTile, ColumnFacts, Label, Legend, WorldFacts};
use wasm_bindgen::prelude::*;

/// The most samples that one call for labels or heights covers along a side.
const MAX_SIDE_SAMPLES: u32 = 8_192;

enum Origin {
    Designed(OwnedBlueprint, Seed),
    Saved(Box<Save>),
}

self_cell!(
    struct Bound {
        owner: MutBorrow<(Origin, Vec<u32>)>,
        #[not_covariant]
        dependent: Pages,
    }
);

/// A world seen from above. It keeps its generator's caches between calls.
#[wasm_bindgen]
pub struct Atlas {
    bound: Bound,
    played: Played,
}

#[wasm_bindgen]
impl Atlas {
    /// The world of a blueprint and a seed.
    #[wasm_bindgen(constructor)]
    pub fn new(blueprint: &BlueprintSource, seed: &SeedSource) -> Result<Atlas> {
        Self::open(Origin::Designed(blueprint.read()?, seed.read()?))
    }

    /// A player's world with its edits. `images` are built blueprints whose control images the
    /// save of a cartridge only names.
    #[wasm_bindgen(js_name = fromSave)]
    pub fn from_save(
        save: Vec<u8>,
        slot: f64,
        dimension: f64,
        images: Vec<Uint8Array>,
    ) -> Result<Atlas> {
        let (slot, dimension) = (whole("slot", slot)?, DimensionId(whole("dimension", dimension)?));
        let save = Save::within(saves::open(save, &images)?, slot, dimension);
        Self::open(Origin::Saved(Box::new(save.map_err(saves::explain)?)))
    }

    /// What kind of world it is.
    pub fn facts(&self) -> Result<Ts<WorldFacts>> {
        Ok(self.with_world(WorldFacts::of).into_ts()?)
    }

    /// The built bytes of its terrain's blueprint.
    pub fn blueprint(&self) -> Vec<u8> {
        self.with_world(|world| world.blueprint().parts().concat())
    }

    /// `size` × `size` pixels of red, green, blue and alpha, with `step` blocks to each and the first
    /// at `x`, `z`. Neighbours have no seams, and what lies past the world's edge is transparent.
    pub fn tile(
        &mut self,
        layer: Ts<Layer>,
        x: f64,
        z: f64,
        step: f64,
        size: f64,
    ) -> Result<Uint8ClampedArray> {
        let (square, layer) = (square(x, z, step, size)?, layer.to_rust()?.into());
        Ok(self.with(|pages| pages.tile(square, layer)).pixels.as_flattened().into())
    }

    /// The same square in far fewer pixels, to stretch over a tile until that is drawn.
    #[wasm_bindgen(js_name = coarseTile)]
    pub fn coarse_tile(
        &mut self,
        layer: Ts<Layer>,
        x: f64,
        z: f64,
        step: f64,
        size: f64,
    ) -> Result<Ts<CoarseTile>> {
        let (square, layer) = (square(x, z, step, size)?, layer.to_rust()?.into());
        let tile = self.with(|pages| pages.coarse_tile(square, layer));
        let pixels = tile.pixels.as_flattened().into();
        Ok(CoarseTile { size: tile.side_pixels, pixels }.into_ts()?)
    }

    /// What the colours of a layer stand for.
    pub fn legend(&self, layer: Ts<Layer>) -> Result<Ts<Legend>> {
        let layer = layer.to_rust()?.into();
        let legend = self.with_world(|world| map::Legend::of(world.blueprint(), layer));
        Ok(Legend::from(legend).into_ts()?)
    }

    /// What a map of this step names within an area, with the most important first. Each label has
    /// one place, so areas that do not overlap share none.
    pub fn labels(&mut self, area: Ts<Area>, step: f64) -> Result<Vec<Ts<Label>>> {
        let Some(area) = area.to_rust()?.within_world() else { return Ok(Vec::new()) };
        let grid = Grid::new(area, whole("step", step)?)?.at_most(MAX_SIDE_SAMPLES)?;
        let places = self.with(|pages| pages.labels(grid));
        let players =
            self.played.players.iter().filter(|player| area.contains(player.pos.column()));
        let labels = players.map(Label::from).chain(places.into_iter().map(Label::from));
        labels.map(|label| Ok(label.into_ts()?)).collect()
    }

    /// What lies at a column.
    pub fn column(&mut self, x: f64, z: f64) -> Result<Ts<ColumnFacts>> {
        let at = ColumnPos::new(whole("x", x)?, whole("z", z)?)?;
        Ok(self.with(|pages| ColumnFacts::from(pages.column(at))).into_ts()?)
    }

    /// The y of the ground, with its fraction, at `width` × `rows` columns that lie `step` blocks
    /// apart, row by row. Under water it is the bed's.
    pub fn heights(
        &mut self,
        x: f64,
        z: f64,
        width: f64,
        rows: f64,
        step: f64,
    ) -> Result<Vec<f32>> {
        let first = ColumnPos::new(whole("x", x)?, whole("z", z)?)?;
        let span = |samples: f64| whole("the area's side", (samples - 1.0) * step + 1.0);
        let area = terrella_export::Area::new(first, [span(width)?, span(rows)?])?;
        let grid = Grid::new(area, whole("step", step)?)?.at_most(MAX_SIDE_SAMPLES)?;
        Ok(self.with(|pages| pages.heights(grid)))
    }

    /// The x and z of the north-western corner of each chunk that a save's player has changed.
    #[wasm_bindgen(js_name = editedChunks)]
    pub fn edited_chunks(&self) -> Vec<i32> {
        let corners = self.played.chunks.iter().map(|chunk| chunk.corner());
        corners.flat_map(|corner| [corner.x(), corner.z()]).collect()
    }
}

impl Atlas {
    fn open(origin: Origin) -> Result<Self> {
        let mut played = Played::default();
        let bound = Bound::try_new(MutBorrow::new((origin, Vec::new())), |owner| {
            let (origin, workspace) = owner.borrow_mut();
            let world = match origin {
                Origin::Designed(blueprint, seed) => World::new(*seed, blueprint.get()),
                Origin::Saved(save) => played.read(save)?,
            };
            Result::Ok(Pages::new(world, workspace))
        })?;
        Ok(Self { bound, played })
    }

    fn with<T>(&mut self, work: impl FnOnce(&mut Pages<'_>) -> T) -> T {
        self.bound.with_dependent_mut(|_, pages| work(pages))
    }

    pub(crate) fn with_world<T>(&self, work: impl FnOnce(&World<'_>) -> T) -> T {
        self.bound.with_dependent(|_, pages| work(pages.world()))
    }
}

fn square(x: f64, z: f64, step: f64, size: f64) -> Result<Square> {
    Ok(Square::new([whole("x", x)?, whole("z", z)?], whole("step", step)?, whole("size", size)?)?)
}
