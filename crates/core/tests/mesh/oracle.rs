//! The simple mesher: it looks at each face of each block, and merges nothing.

use crate::BLUEPRINT;
use terrella::{
    Block, Face, WorldHeight,
    mesh::{Options, Quad},
};

/// A chunk and its ring: 18 × 18 columns, of which some may be absent.
pub struct Scene {
    pub height: WorldHeight,
    pub columns: Vec<Option<Vec<Block>>>,
}

/// One side of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitFace {
    pub place: [i32; 3],
    pub face: Face,
    pub is_water: bool,
    pub block: Block,
    pub occlusion: [u8; 4],
}

impl Scene {
    pub fn new(height: WorldHeight, mut block: impl FnMut([i32; 3]) -> Block) -> Self {
        let column = |i: i32| {
            Some((0..height.blocks() as i32).map(|y| block([i % 18 - 1, y, i / 18 - 1])).collect())
        };
        Self { height, columns: (0..18 * 18).map(column).collect() }
    }

    pub fn column(&self, x: i32, z: i32) -> Option<&Vec<Block>> {
        self.columns[((z + 1) * 18 + x + 1) as usize].as_ref()
    }

    fn block(&self, [x, y, z]: [i32; 3]) -> Option<Block> {
        Some(self.column(x, z)?.get(y as usize).copied().unwrap_or(Block::AIR))
    }

    pub fn faces(&self, options: Options) -> Vec<UnitFace> {
        let kinds: Vec<_> = BLUEPRINT.blocks().iter().collect();
        let opaque = |block: Block| kinds.get(block.id().index()).is_none_or(|kind| kind.opaque);
        let liquid = |block: Block| !opaque(block) && kinds[block.id().index()].liquid;
        let drawn = |block: Block| block.id() != Block::AIR.id();
        let wet = |block| liquid(block) || drawn(block) && !opaque(block) && block.is_waterlogged();
        let water = Block::new(BLUEPRINT.block_id("water").unwrap());

        let mut faces = Vec::new();
        for index in 0..self.height.chunk_blocks() as i32 {
            let place = [index % 16, index / 256, index / 16 % 16];
            let Some(block) = self.block(place).filter(|&block| drawn(block)) else { continue };
            for face in Face::ALL {
                let front = add(place, face.normal());
                let hidden_by = |hides: &dyn Fn(Block) -> bool| {
                    let under = front[1] < 0 && !options.underside;
                    options.cull
                        && (under || self.block(front).is_none_or(|b| opaque(b) || hides(b)))
                };
                if !liquid(block) && !hidden_by(&|other| other.id() == block.id()) {
                    let shades = |at| options.occlusion && self.block(at).is_some_and(opaque);
                    let occlusion = occlusion(front, face, shades);
                    faces.push(UnitFace { place, face, is_water: false, block, occlusion });
                }
                if wet(block) && !hidden_by(&wet) {
                    let block = if liquid(block) { block } else { water };
                    faces.push(UnitFace { place, face, is_water: true, block, occlusion: [0; 4] });
                }
            }
        }
        faces.sort();
        faces
    }
}

fn occlusion(front: [i32; 3], face: Face, shades: impl Fn([i32; 3]) -> bool) -> [u8; 4] {
    [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(du, dv)| {
        let (u, v) = match face {
            Face::North | Face::South => ([du, 0, 0], [0, dv, 0]),
            Face::West | Face::East => ([0, 0, du], [0, dv, 0]),
            Face::Down | Face::Up => ([du, 0, 0], [0, 0, dv]),
        };
        match [u, v, add(u, v)].map(|step| shades(add(front, step))) {
            [true, true, _] => 3,
            around => around.into_iter().map(u8::from).sum(),
        }
    })
}

fn add(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// Cuts quads back into single faces.
pub fn unit_faces(quads: &[Quad]) -> Vec<UnitFace> {
    let mut faces = Vec::new();
    for quad in quads {
        let (position, [width, height, depth]) = (quad.position(), quad.size().map(i32::from));
        let origin = [position.column.x(), position.y, position.column.z()].map(i32::from);
        faces.extend((0..width * height * depth).map(|i| UnitFace {
            place: add(origin, [i % width, i / width % height, i / width / height]),
            face: quad.face(),
            is_water: quad.is_water(),
            block: quad.block(),
            occlusion: quad.occlusion(),
        }));
    }
    faces.sort();
    faces
}
