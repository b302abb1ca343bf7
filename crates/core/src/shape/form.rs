//! What one block is built of. Meshes, rays and boxes all read it, so they agree.

use super::{BlockShape, Cuboid};
use crate::Face;

macro_rules! pieces {
    ($($name:ident $min:tt $max:tt,)+) => {
        /// A box that shapes are built of. Quads carry its discriminant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub(crate) enum Piece { $($name,)+ }

        impl Piece {
            pub const ALL: &'static [Self] = &[$(Self::$name),+];
            /// Each piece as it lies in a block that faces north.
            const CUBOIDS: &'static [Cuboid] = &[$(Cuboid::new($min, $max)),+];
        }
    };
}

// Within a shape, a face is covered wholly or not at all wherever that can be seen.
pieces! {
    Whole [0, 0, 0] [16, 16, 16],
    LowerHalf [0, 0, 0] [16, 8, 16],
    UpperHalf [0, 8, 0] [16, 16, 16],
    FirstStep [0, 0, 8] [16, 8, 16],
    UnderStep [0, 0, 0] [16, 8, 8],
    SecondStep [0, 8, 0] [16, 16, 8],
    Sheets [2, 0, 2] [14, 16, 14],
    Stick [7, 0, 7] [9, 10, 9],
    LeaningStick [7, 3, 7] [9, 13, 9],
    FencePost [6, 0, 6] [10, 16, 10],
    LowRail [7, 6, 0] [9, 9, 6],
    HighRail [7, 12, 0] [9, 15, 6],
    PanePost [7, 0, 7] [9, 16, 9],
    PaneArm [7, 0, 0] [9, 16, 7],
    Rungs [0, 0, 15] [16, 16, 15],
    ClosedLeaf [0, 0, 13] [16, 16, 16],
    OpenLeaf [0, 0, 0] [3, 16, 16],
    Lamp [4, 0, 4] [12, 11, 12],
    Chain [7, 11, 7] [9, 16, 9],
    SignPost [7, 0, 7] [9, 7, 9],
    Board [0, 7, 7] [16, 16, 9],
}

/// A piece, turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub piece: Piece,
    /// One of [`Face::HORIZONTAL`].
    pub facing: Face,
}

impl Part {
    /// The box that is drawn. A mesh leans a wall torch's, and crosses a plant's with sheets.
    pub fn cuboid(self) -> Cuboid {
        Piece::CUBOIDS[self.piece as usize].turned(self.facing)
    }

    /// The box that rays and bodies meet. What is too thin to aim at gets a little more.
    fn outline(self) -> Cuboid {
        let cuboid = match self.piece {
            Piece::Stick => Cuboid::new([6, 0, 6], [10, 10, 10]),
            Piece::LeaningStick => Cuboid::new([6, 3, 10], [10, 13, 16]),
            Piece::Rungs => Cuboid::new([0, 0, 14], [16, 16, 16]),
            piece => Piece::CUBOIDS[piece as usize],
        };
        cuboid.turned(self.facing)
    }
}

/// The form of one block: its shape, turned and joined to its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    shape: BlockShape,
    facing: Face,
    /// A bit for each of [`Face::HORIZONTAL`].
    joins: u8,
}

impl Form {
    /// A plain block.
    pub const CUBE: Self = Self { shape: BlockShape::Cube, facing: Face::North, joins: 0 };
    /// The most boxes that a form has.
    pub const MAX_BOXES: usize = 9;

    /// Only a fence or a pane asks `beside` for the shape of its neighbours, and whether they are solid.
    pub fn new(
        shape: BlockShape,
        facing: Face,
        mut beside: impl FnMut(Face) -> (BlockShape, bool),
    ) -> Self {
        let mut joins = 0;
        if matches!(shape, BlockShape::Fence | BlockShape::Pane) {
            for side in Face::HORIZONTAL {
                let (other, is_solid) = beside(side);
                let is_joined = other == shape || other == BlockShape::Cube && is_solid;
                joins |= u8::from(is_joined) << side as u8;
            }
        }
        Self { shape, facing: shape.fitted(facing), joins }
    }

    /// Its shape.
    pub const fn shape(self) -> BlockShape {
        self.shape
    }

    /// The boxes that a ray picks, and that stop a body if the block is solid. They do not overlap.
    pub fn boxes(self) -> impl Iterator<Item = Cuboid> + Clone {
        self.parts().map(Part::outline)
    }

    pub(crate) fn parts(self) -> impl Iterator<Item = Part> + Clone {
        use Piece::*;
        let is_up = self.facing == Face::Up;
        let (body, arm): (&[Piece], &[Piece]) = match self.shape {
            BlockShape::Cube => (&[Whole], &[]),
            BlockShape::Slab if is_up => (&[UpperHalf], &[]),
            BlockShape::Slab => (&[LowerHalf], &[]),
            BlockShape::Stairs => (&[FirstStep, UnderStep, SecondStep], &[]),
            BlockShape::Plant => (&[Sheets], &[]),
            BlockShape::Torch if is_up => (&[Stick], &[]),
            BlockShape::Torch => (&[LeaningStick], &[]),
            BlockShape::Fence => (&[FencePost], &[LowRail, HighRail]),
            BlockShape::Pane => (&[PanePost], &[PaneArm]),
            BlockShape::Ladder => (&[Rungs], &[]),
            BlockShape::Door => (&[ClosedLeaf], &[]),
            BlockShape::OpenDoor => (&[OpenLeaf], &[]),
            BlockShape::Lantern => (&[Lamp, Chain], &[]),
            BlockShape::Sign => (&[SignPost, Board], &[]),
        };
        let turned = |pieces: &'static [Piece], facing| {
            pieces.iter().map(move |&piece| Part { piece, facing })
        };
        let sides =
            Face::HORIZONTAL.into_iter().filter(move |&side| self.joins >> side as u8 & 1 != 0);
        turned(body, if is_up { Face::North } else { self.facing })
            .chain(sides.flat_map(move |side| turned(arm, side)))
    }
}
