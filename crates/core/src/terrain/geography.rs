//! The rivers, mountain ranges and seas of a planet, as places with an id and a name.

use super::{Generator, Place, planet::Planet, step_budget::Resumable};
use crate::names::{Name, NameKind, Namer};
use crate::{Budget, ColumnPos, Terrain, WORLD_LIMIT};

/// A kind of [`NaturalPlace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum NaturalKind {
    /// From its mouth up its main stem, with its lakes and side streams. A tributary is another.
    River,
    /// The high ground around a summit that is the highest for some 1,500 blocks.
    Range,
    /// The water around a deep that is the deepest for some 1,500 blocks, or an inland sea.
    Sea,
}

impl NaturalKind {
    /// All three, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::River, Self::Range, Self::Sea];
}

impl From<NaturalKind> for NameKind {
    fn from(kind: NaturalKind) -> Self {
        [Self::River, Self::Range, Self::Sea][kind as usize]
    }
}

/// A river, range or sea. It is the same from whichever of its columns it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub(super) fn new(kind: NaturalKind, (x, z): (i32, i32), blocks: i32) -> Self {
        // An id is made from the anchor, whose lowest bits therefore tell the kinds apart.
        let even = |block: i32| block.clamp(-WORLD_LIMIT, WORLD_LIMIT - 1) & !1;
        let (x, z) = (even(x) | kind as i32 & 1, even(z) | kind as i32 >> 1);
        let anchor = ColumnPos::new(x, z).unwrap_or_default();
        let id = Place::natural(kind, anchor).id().0;
        Self { kind, id, anchor, blocks: blocks.clamp(0, u16::MAX.into()) as u16 }
    }

    /// It as one of the world's places, with the same id and name.
    pub fn place(&self) -> Place {
        Place::natural(self.kind, self.anchor)
    }

    /// Its name.
    pub fn name(&self, namer: &Namer) -> Name {
        namer.name(self.kind.into(), self.id, self.anchor)
    }
}

/// Only the landform `planet` has these places. Asking takes no budget, may work out a plate, and
/// drops a chunk that is unfinished.
impl<'a> Generator<'a> {
    /// What names the places of its world.
    pub fn namer(&self) -> Namer<'a> {
        Namer::new(self.seed(), self.blueprint())
    }

    /// The river, range or sea that a column belongs to. A river takes in its banks.
    pub fn natural_place_at(&mut self, kind: NaturalKind, pos: ColumnPos) -> Option<NaturalPlace> {
        let is_ocean = self.survey(pos).column.terrain() == Terrain::Ocean;
        if is_ocean != (kind == NaturalKind::Sea) {
            return None;
        }
        let (x, z) = (pos.x(), pos.z());
        self.ask_planet(|planet| match kind {
            NaturalKind::River => planet.river_at(x, z),
            NaturalKind::Range => Ok(planet.range_at(x, z)),
            NaturalKind::Sea => planet.sea_at(x, z),
        })?
    }

    /// Visits each river, range and sea whose anchor lies in the rectangle from `first` to `last`.
    pub fn natural_places_in(
        &mut self,
        first: ColumnPos,
        last: ColumnPos,
        mut visit: impl FnMut(NaturalPlace),
    ) {
        self.begin(self.begun());
        self.ask_planet(|planet| {
            planet.natural_places_near(first, last, &mut |place| {
                let (x, z) = (place.anchor.x(), place.anchor.z());
                if (first.x()..=last.x()).contains(&x) && (first.z()..=last.z()).contains(&z) {
                    visit(place);
                }
            })
        });
    }

    fn ask_planet<T>(&mut self, ask: impl FnOnce(&mut Planet) -> Resumable<T>) -> Option<T> {
        let mut answer = None;
        _ = self.pipeline.within_budget(&mut { Budget::UNLIMITED }, |pipeline| {
            if let Some(mut planet) = pipeline.planet() {
                planet.start()?;
                answer = Some(ask(&mut planet)?);
            }
            Ok(())
        });
        answer
    }
}
