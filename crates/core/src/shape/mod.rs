//! The forms that a block can have.

mod cuboid;
mod form;

pub use cuboid::Cuboid;
pub(crate) use cuboid::turned;
pub use form::Form;
pub(crate) use form::{Part, Piece};

use crate::{Block, Face};

/// The form of a kind of block. A block's [facing](crate::Block::facing) turns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum BlockShape {
    /// The whole space.
    #[default]
    Cube,
    /// The lower half, or the upper one if it faces up.
    Slab,
    /// Two steps, which rise the way that it faces.
    Stairs,
    /// Two crossed sheets.
    Plant,
    /// A stick on the floor if it faces up, and otherwise on the wall behind it.
    Torch,
    /// A post, with rails to the fences and the solid cubes beside it.
    Fence,
    /// A thin wall, which reaches to the panes and the solid cubes beside it.
    Pane,
    /// A sheet on the wall behind it, which can be climbed.
    Ladder,
    /// A leaf across the way that it faces. Two, one above the other, are a door.
    Door,
    /// The same leaf, swung to the left of one who walks the way that it faces.
    OpenDoor,
    /// A small box under a chain.
    Lantern,
    /// A board on a post.
    Sign,
}

impl BlockShape {
    /// Every shape, in the order of their discriminants.
    pub const ALL: &'static [Self] = &[
        Self::Cube,
        Self::Slab,
        Self::Stairs,
        Self::Plant,
        Self::Torch,
        Self::Fence,
        Self::Pane,
        Self::Ladder,
        Self::Door,
        Self::OpenDoor,
        Self::Lantern,
        Self::Sign,
    ];

    /// Its name in a blueprint's files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cube => "cube",
            Self::Slab => "slab",
            Self::Stairs => "stairs",
            Self::Plant => "plant",
            Self::Torch => "torch",
            Self::Fence => "fence",
            Self::Pane => "pane",
            Self::Ladder => "ladder",
            Self::Door => "door",
            Self::OpenDoor => "open_door",
            Self::Lantern => "lantern",
            Self::Sign => "sign",
        }
    }

    /// Whether it is half of a door, open or closed.
    pub const fn is_door(self) -> bool {
        self.swung().is_some()
    }

    /// The facing to [`place`](crate::World::place) it with, for a builder who looks towards `heading`
    /// and builds on this face of another block. A chest or a sign then faces the builder.
    pub const fn facing_for(self, against: Face, heading: Face) -> Face {
        match (self, against) {
            (Self::Slab, Face::Down) => Face::Up,
            (Self::Slab, _) => Face::North,
            (Self::Stairs | Self::Door | Self::OpenDoor, _) => heading,
            (Self::Ladder, Face::Down | Face::Up) => heading.opposite(),
            (Self::Torch | Self::Ladder, _) => self.fitted(against),
            _ => heading.opposite(),
        }
    }

    /// The one facing that stands for all those in which it looks the same as in this.
    pub(crate) const fn fitted(self, facing: Face) -> Face {
        match (self, facing) {
            (Self::Slab, Face::Up) | (Self::Torch, Face::Down | Face::Up) => Face::Up,
            (
                Self::Cube | Self::Slab | Self::Plant | Self::Fence | Self::Pane | Self::Lantern,
                _,
            )
            | (_, Face::Down | Face::Up) => Face::North,
            _ => facing,
        }
    }

    /// Whether it fills one side of its space from edge to edge, as slabs and stairs do.
    pub(crate) fn fills(self, facing: Face, side: Face) -> bool {
        match self {
            Self::Slab => side == if facing == Face::Up { Face::Up } else { Face::Down },
            Self::Stairs => side == Face::Down || side == self.fitted(facing),
            _ => false,
        }
    }

    /// The shape of a door after it has swung.
    pub(crate) const fn swung(self) -> Option<Self> {
        match self {
            Self::Door => Some(Self::OpenDoor),
            Self::OpenDoor => Some(Self::Door),
            _ => None,
        }
    }
}

impl Block {
    /// Whether two blocks can be the halves of one door.
    pub(crate) fn pairs_with(self, other: Self) -> bool {
        self.with_waterlogged(false) == other.with_waterlogged(false)
    }

    /// Whether it is a door's upper half, given the blocks under it. Doors pair up from the lowest.
    pub(crate) fn is_upper_half(self, below: impl Iterator<Item = Self>) -> bool {
        below.take_while(|&other| self.pairs_with(other)).count() % 2 == 1
    }
}
