//! Coarse terrain beyond the resident chunks.

use super::mesh::{array, quad_indices};
use super::opening::options_of;
use super::position::{Position, chunk_at, column_at};
use super::{World, budget_of, check_memory};
use crate::{Error, Result, whole};
use js_sys::{Float32Array, Int8Array, Uint8Array, Uint32Array};
use self_cell::{MutBorrow, self_cell};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use terrella::blueprint::Blueprint;
use terrella::horizon::{self, Config, Near};
use terrella::terrain::{Cache, Generator};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// How far and how fine a horizon is.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct HorizonOptions {
    /// Blocks to each side, up to 16,384. The default is 4,096.
    reach: Option<f64>,
    /// The finest ring reaches 128 blocks times this: from 1 to 16, and 2 by default.
    detail: Option<f64>,
}

/// The triangles of one square of the horizon. All of them are opaque.
#[derive(Serialize, Tsify)]
pub struct TractMesh {
    /// It replaces the last mesh of this slot, perhaps with nothing.
    slot: usize,
    /// The column that positions count from.
    corner: Position,
    /// x, y and z of each vertex, in blocks.
    #[serde(with = "preserve")]
    positions: Float32Array,
    /// x, y and z, scaled so that the longest is 127.
    #[serde(with = "preserve")]
    normals: Int8Array,
    /// Red, green and blue, in sRGB.
    #[serde(with = "preserve")]
    colours: Uint8Array,
    /// Three vertices a triangle, counter-clockwise from outside.
    #[serde(with = "preserve")]
    indices: Uint32Array,
}

struct Parts<'a> {
    rings: horizon::Horizon<'a>,
    generator: Generator<'a>,
}

self_cell!(
    struct Cell {
        owner: (Vec<u8>, MutBorrow<Vec<u32>>),
        #[not_covariant]
        dependent: Parts,
    }
);

/// Coarse land, water, woods and towns around a player, far beyond the chunks. Edits do not show.
#[wasm_bindgen]
pub struct Horizon(Cell);

#[wasm_bindgen]
impl Horizon {
    /// An empty horizon of a world's terrain. It does not keep the world.
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World, options: Option<Ts<HorizonOptions>>) -> Result<Horizon> {
        let HorizonOptions { reach, detail } = options_of(options)?;
        let config = Config {
            reach: whole("reach", reach.unwrap_or(Config::DEFAULT.reach.into()))?,
            detail: whole("detail", detail.unwrap_or(Config::DEFAULT.detail.into()))?,
        };
        world.owned.read(|world| {
            let (seed, terrain) = (world.view().seed(), world.terrain_blueprint());
            let words = config.words() + Generator::workspace_words(&terrain, Cache::Desktop);
            check_memory(2 * (words * 4 + terrain.images().len()))?;
            let bytes = terrain.parts().concat();
            let cell = Cell::try_new((bytes, MutBorrow::new(vec![0; words])), |(bytes, memory)| {
                let blueprint = Blueprint::parse(bytes).map_err(Error::coded)?;
                let (first, rest) = memory.borrow_mut().split_at_mut(config.words());
                let rings = horizon::Horizon::new(first, config, seed, blueprint)?;
                Ok::<_, Error>(Parts { rings, generator: Generator::new(seed, blueprint, rest)? })
            });
            cell.map(Self)
        })
    }

    /// Leaves out the chunks from `first` to `last`, which the game draws itself.
    #[wasm_bindgen(js_name = leaveOut)]
    pub fn leave_out(&mut self, first: Ts<Position>, last: Ts<Position>) -> Result<()> {
        let (a, b) = (first.to_rust()?, last.to_rust()?);
        let near = Near {
            first: chunk_at(a.x.min(b.x).into(), a.z.min(b.z).into())?,
            last: chunk_at(a.x.max(b.x).into(), a.z.max(b.z).into())?,
        };
        self.0.with_dependent_mut(|_, parts| parts.rings.set_near(Some(near)));
        Ok(())
    }

    /// Follows the player, and samples within a budget as `World.tick` has it, coarse rings first.
    /// It says whether the horizon is whole.
    pub fn tick(&mut self, x: f64, z: f64, budget: Option<f64>) -> Result<bool> {
        let (player, mut budget) = (column_at(x, z)?, budget_of(budget)?);
        Ok(self.0.with_dependent_mut(|_, Parts { rings, generator }| {
            rings.move_to(player);
            rings.resume(generator, &mut budget).is_done()
        }))
    }

    /// A mesh that has changed. Take all of them before drawing, or two may disagree for a frame.
    #[wasm_bindgen(js_name = takeStaleMesh)]
    pub fn take_stale_mesh(&mut self) -> Result<Option<Ts<TractMesh>>> {
        let mesh = self.0.with_dependent_mut(|_, Parts { rings, .. }| {
            let (slot, mut facets) = (rings.take_stale()?, Vec::new());
            rings.mesh(slot, |facet| facets.push(facet));
            let (vertices, corner) =
                (facets.as_flattened(), rings.tract(slot).map(|it| it.corner()));
            Some(TractMesh {
                slot,
                corner: corner.unwrap_or(terrella::ColumnPos::ORIGIN).into(),
                positions: array(vertices.iter().map(|at| at.position.map(f32::from))),
                normals: array(vertices.iter().map(|at| at.normal)),
                colours: array(vertices.iter().map(|at| at.colour)),
                indices: quad_indices(facets.len()),
            })
        });
        Ok(mesh.map(|mesh| mesh.into_ts()).transpose()?)
    }
}
