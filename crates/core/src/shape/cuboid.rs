//! Boxes within a block's space.

use crate::Face;

/// A box within a block's space, in sixteenths of a block from its lowest corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cuboid {
    /// Its lowest x, y and z.
    pub min: [u8; 3],
    /// Its highest.
    pub max: [u8; 3],
}

impl Cuboid {
    /// The length of a block.
    pub const SIDE: u8 = 16;
    /// All of a block's space.
    pub const WHOLE: Self = Self::new([0; 3], [Self::SIDE; 3]);

    pub(crate) const fn new(min: [u8; 3], max: [u8; 3]) -> Self {
        Self { min, max }
    }

    /// Turns a box of a block that faces north.
    pub(crate) fn turned(self, facing: Face) -> Self {
        let [a, b] = [self.min, self.max].map(|corner| turned(corner, facing));
        Self::new([0, 1, 2].map(|i| a[i].min(b[i])), [0, 1, 2].map(|i| a[i].max(b[i])))
    }

    /// Where one of its faces lies along that face's axis.
    pub(crate) const fn level(self, face: Face) -> u8 {
        if face.is_positive() { self.max[face.axis()] } else { self.min[face.axis()] }
    }

    /// Whether one of its faces lies on the border of the block's space.
    pub(crate) const fn reaches(self, face: Face) -> bool {
        self.level(face) == Self::WHOLE.level(face)
    }

    /// The area that it shares with another box, seen along an axis.
    pub(crate) fn shared_area(self, other: Self, axis: usize) -> u32 {
        let shared =
            |i: usize| self.max[i].min(other.max[i]).saturating_sub(self.min[i].max(other.min[i]));
        (0..3).filter(|&i| i != axis).map(|i| u32::from(shared(i))).product()
    }
}

/// Turns a point of a block that faces north about the block's upright axis.
pub(crate) const fn turned([x, y, z]: [u8; 3], facing: Face) -> [u8; 3] {
    match facing {
        Face::East => [Cuboid::SIDE - z, y, x],
        Face::South => [Cuboid::SIDE - x, y, Cuboid::SIDE - z],
        Face::West => [z, y, Cuboid::SIDE - x],
        Face::North | Face::Down | Face::Up => [x, y, z],
    }
}
