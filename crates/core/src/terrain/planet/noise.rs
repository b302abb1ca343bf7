//! The noises and hashes of a planet. They are constants that take their key when they are used, so
//! they cost no RAM. Their salts and sizes are part of every saved world.

use crate::noise::{Basis, Fbm, Frequency};
use crate::terrain::{params::Params, space::GridCell};
use crate::{Seed, hash::Key};

/// A noise that still lacks its key.
pub(in crate::terrain) struct Noise {
    salt: i32,
    fbm: Fbm,
}

const NO_KEY: Key = Key::new(Seed(0), 0);

/// Simplex noise, to sample at blocks.
const fn simplex(salt: i32, blocks: u32, octaves: u8) -> Noise {
    Noise { salt, fbm: Fbm::simplex_points(NO_KEY, Frequency::ratio(1, blocks), octaves) }
}

/// Value noise, to fill the nodes with.
const fn at_nodes(salt: i32, blocks: u32, octaves: u8) -> Noise {
    Noise { salt, fbm: Fbm::new(NO_KEY, Basis::Value, Frequency::ratio(4, blocks), octaves) }
}

/// Bends the plates' borders and the continents.
pub(super) static DRIFT: [Noise; 2] = [simplex(1, 3_100, 1), simplex(2, 3_100, 1)];
/// Where it is high, plates push together; where it is low, they part.
pub(super) static CONVERGENCE: Noise = simplex(3, 5_200, 1);
pub(super) static ISLANDS: Noise = simplex(4, 430, 2);
pub(super) static HEAT: Noise = simplex(5, 3_400, 3);
pub(super) static RAIN: Noise = simplex(6, 5_600, 3);
pub(super) static RIDGES: Noise = Noise { salt: 7, fbm: simplex(0, 900, 3).fbm.ridged() };
pub(super) static HILLS: Noise = simplex(8, 2_100, 3);
pub(super) static MESAS: Noise = simplex(9, 1_100, 2);
pub(super) static COVES: Noise = simplex(10, 210, 2);
pub(in crate::terrain) static CRAGS: Noise = simplex(11, 52, 2);
pub(super) static PEAKS: Noise = Noise { salt: 15, fbm: simplex(0, 240, 2).fbm.ridged() };
/// Bends rivers and roads.
pub(in crate::terrain) static WARP: [Noise; 2] = [at_nodes(12, 520, 4), at_nodes(13, 520, 4)];
/// Frays coasts, the shores of lakes and the borders of biomes.
pub(in crate::terrain) static FRAY: Noise = at_nodes(14, 56, 3);

impl Noise {
    pub fn keyed(&self, params: &Params) -> Fbm {
        self.fbm.with_key(params.cells.layer(-self.salt))
    }

    #[inline(never)]
    pub fn at(&self, params: &Params, x: i32, z: i32) -> i32 {
        self.keyed(params).sample(x, z).into()
    }
}

/// What a cell or a plate is hashed for.
#[derive(Clone, Copy)]
pub(super) enum Chance {
    Plate = 100,
    Site = 101,
    Kind = 102,
    Landmark = 103,
    /// There is one for each of the four directions in which a cell owns its links.
    Link = 104,
    /// There is one for each triangle of a quad.
    Stream = 108,
    /// There is one for each attempt to start the world on land.
    Land = 200,
}

impl Chance {
    #[inline]
    pub fn at(self, params: &Params, cell: GridCell) -> u32 {
        self.nth(params, 0, cell)
    }

    #[inline(never)]
    pub fn nth(self, params: &Params, index: u8, cell: GridCell) -> u32 {
        params.cells.hash3(cell.x, self as i32 + i32::from(index), cell.z)
    }
}

/// One of a row of numbers below 256 that all come from one hash.
#[inline]
pub(super) fn byte_of(hash: u32, index: i32) -> i32 {
    let bits = hash.wrapping_add(index as u32).wrapping_mul(0x9e37_79b1);
    ((bits ^ bits >> 15).wrapping_mul(hash | 0x8001) >> 24) as i32
}
