//! Asks a generator for the rivers, mountain ranges and seas of its planet.

use super::{Generator, NaturalKind, NaturalPlace, planet::Planet, step_budget::Resumable};
use crate::names::Namer;
use crate::{Budget, ColumnPos, Terrain};

/// Only the landform `planet` has these places. Asking takes no budget, may work out a plate, and
/// drops a chunk that is unfinished.
impl<'a> Generator<'a> {
    /// The namer of its world's places.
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
