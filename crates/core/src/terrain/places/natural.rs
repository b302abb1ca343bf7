//! The rivers, mountain ranges and seas of a planet, as places with an id and a name.

use super::{NaturalKind, Place};
use crate::names::{Name, Namer};
use crate::{ColumnPos, WORLD_LIMIT};

/// A river, range or sea. It is the same from whichever of its columns it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NaturalPlace {
    /// What it is.
    pub kind: NaturalKind,
    /// That of its [`Place`].
    pub id: u64,
    /// Where its label goes: halfway along a river, by a range's summit, over a sea's deep.
    pub anchor: ColumnPos,
    /// About how long a river is, or how wide a range or a sea, to rank labels by.
    pub blocks: u16,
}

impl NaturalPlace {
    pub(in crate::terrain) fn new(kind: NaturalKind, (x, z): (i32, i32), blocks: i32) -> Self {
        // An id is made from the anchor, whose lowest bits therefore tell the kinds apart.
        let even = |block: i32| block.clamp(-WORLD_LIMIT, WORLD_LIMIT - 1) & !1;
        let (x, z) = (even(x) | kind as i32 & 1, even(z) | kind as i32 >> 1);
        let anchor = ColumnPos::new(x, z).unwrap_or_default();
        let id = Place::natural(kind, anchor).id().0;
        Self { kind, id, anchor, blocks: blocks.clamp(0, u16::MAX.into()) as u16 }
    }

    /// The same place as a `Place`, with the same id and name.
    pub fn place(&self) -> Place {
        Place::natural(self.kind, self.anchor)
    }

    /// Its name.
    pub fn name(&self, namer: &Namer) -> Name {
        namer.name(self.kind.into(), self.id, self.anchor)
    }
}
