//! Meshes the blocks that never merge, one at a time: those with a shape, and glass.

use super::{
    List, Options, Quad,
    looks::{Look, SLAB},
    quad::Shaped,
    sweep::Stop,
    volume::{ClearColumns, SIDE, Volume},
};
use crate::blueprint::TextureSide;
use crate::shape::{Cuboid, Form, Part, Piece};
use crate::{Block, BlockShape, Budget, Face, LocalColumn};

const BLOCK_UNITS: u32 = 2;
const FACE_UNITS: u32 = 16;

/// A pass over the blocks of one list and slab.
pub(super) struct Shapes {
    list: List,
    slab: usize,
    options: Options,
    columns: ClearColumns,
    /// The column under way, and its blocks that are left.
    column: usize,
    left: u64,
    /// The faces of the lowest of those that are done: six for each part.
    done: usize,
}

impl Shapes {
    pub fn new(list: List, slab: usize, volume: &Volume, options: Options) -> Self {
        let columns = volume.contents[slab].clear;
        Self { list, slab, options, columns, column: 0, left: 0, done: 0 }
    }

    /// Writes quads to `out` from `written` on.
    pub fn resume(
        &mut self,
        volume: &Volume,
        out: &mut [Quad],
        written: &mut usize,
        budget: &mut Budget,
    ) -> Stop {
        loop {
            if self.left == 0 {
                let Some(column) = self.columns.next() else { return Stop::Finished };
                (self.column, self.left) = (column, volume.clear(self.slab, column));
            }
            if budget.is_spent() {
                return Stop::Paused;
            }
            budget.spend(BLOCK_UNITS);
            let y = self.slab * SLAB + self.left.trailing_zeros() as usize;
            let at = [self.column % SIDE, y, self.column / SIDE].map(|along| along as i32);
            let site = Site::at(volume, at).filter(|site| site.look.lone_list() == Some(self.list));
            if let Some(site) = site {
                let form = site.form();
                let faces = form.parts().flat_map(|part| Face::ALL.map(|face| (part, face)));
                for (part, face) in faces.skip(self.done) {
                    let Some(slot) = out.get_mut(*written) else { return Stop::Paused };
                    if let Some(quad) = site.quad(form, part, face, self.list, self.options) {
                        (*slot, *written) = (quad, *written + 1);
                    }
                    self.done += 1;
                    budget.spend(FACE_UNITS);
                    if budget.is_spent() {
                        return Stop::Paused;
                    }
                }
            }
            (self.left, self.done) = (self.left & (self.left - 1), 0);
        }
    }
}

/// A block of the volume. Its x and z count from the ring.
#[derive(Clone, Copy)]
struct Site<'v> {
    volume: &'v Volume<'v>,
    at: [i32; 3],
    block: Block,
    look: Look,
}

impl<'v> Site<'v> {
    /// There is none in a column that is absent. Above and below the world is air.
    fn at(volume: &'v Volume<'v>, at: [i32; 3]) -> Option<Self> {
        let block = volume.get(at)?;
        Some(Self { volume, at, block, look: volume.look(block) })
    }

    fn beside(self, side: Face) -> Option<Self> {
        Self::at(self.volume, [0, 1, 2].map(|axis| self.at[axis] + side.normal()[axis]))
    }

    fn form(self) -> Form {
        Form::new(self.look.shape(), self.block.facing(), |side| {
            let look = self.beside(side).map_or(Look::AIR, |other| other.look);
            (look.shape(), look.is_solid())
        })
    }

    /// The quad of one face of a part, if it shows.
    fn quad(
        self,
        form: Form,
        part: Part,
        face: Face,
        list: List,
        options: Options,
    ) -> Option<Quad> {
        let [x, y, z] = self.at;
        let position = LocalColumn::wrapping(x - 1, z - 1).at(y as u8);
        if part.piece == Piece::Sheets {
            // Both sides of both sheets take their light from above, as the ground does.
            let part = Part { facing: Face::HORIZONTAL.get(face as usize).copied()?, ..part };
            let quad = Quad::new(self.block, position, [1, 1], Face::Up, list, 0);
            return Some(quad.with_shape(Shaped { part, texture: TextureSide::Side }));
        }
        let cuboid = part.cuboid();
        if cuboid.shared_area(cuboid, face.axis()) == 0
            || options.cull && self.is_hidden(form, cuboid, face, options)
        {
            return None;
        }
        let is_shaded = options.occlusion && (list == List::Opaque || part.piece == Piece::Whole);
        let occlusion = if is_shaded {
            let around = self.volume.around(face, cuboid.reaches(face));
            self.volume.occlusion(z as usize * SIDE + x as usize, y as usize, &around)
        } else {
            0
        };
        let quad = Quad::new(self.block, position, [1, 1], face, list, occlusion);
        Some(match part.piece {
            Piece::Whole => quad,
            _ => quad.with_shape(Shaped { part, texture: self.texture(cuboid, face) }),
        })
    }

    fn is_hidden(self, form: Form, cuboid: Cuboid, face: Face, options: Options) -> bool {
        // The parts of a form do not overlap, so their areas add up.
        let is_covered = |by: Form, level: u8| {
            let others = by.parts().filter(|part| part.piece != Piece::Sheets).map(Part::cuboid);
            let touching = others.filter(|other| {
                other.level(face.opposite()) == level && other.level(face) != level
            });
            touching.map(|other| cuboid.shared_area(other, face.axis())).sum::<u32>()
                == cuboid.shared_area(cuboid, face.axis())
        };
        if !cuboid.reaches(face) {
            return is_covered(form, cuboid.level(face));
        } else if face == Face::Down && self.at[1] == 0 {
            return !options.underside;
        }
        self.beside(face).is_none_or(|front| {
            front.look.is_opaque()
                || (front.look.is_covering() || front.block.id() == self.block.id())
                    && is_covered(front.form(), Cuboid::WHOLE.level(face.opposite()))
        })
    }

    fn texture(self, cuboid: Cuboid, face: Face) -> TextureSide {
        let is_whole = cuboid.shared_area(cuboid, face.axis()) == u32::from(Cuboid::SIDE).pow(2);
        match self.look.shape() {
            BlockShape::Door | BlockShape::OpenDoor if !is_whole => TextureSide::Side,
            BlockShape::Door | BlockShape::OpenDoor => {
                let [x, y, z] = self.at;
                let below = (0..y).rev().map_while(|y| self.volume.get([x, y, z]));
                if self.block.is_upper_half(below) { TextureSide::Top } else { TextureSide::Bottom }
            }
            _ => TextureSide::facing(face),
        }
    }
}
