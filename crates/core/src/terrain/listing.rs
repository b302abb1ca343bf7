//! Lists the places of an area.

use super::places::{Grid, Rect, Site, Town, each_place};
use super::{Generator, NaturalKind, NaturalPlace, Place, PlaceKind};
use crate::blueprint::Placement;
use crate::chunk::Chunk;
use crate::{BlockPos, Budget, ColumnPos};

/// Towns are looked for in squares of so many blocks.
const TOWN_SQUARE: i32 = 256;
/// And rivers, ranges and seas in squares of so many.
const NATURAL_SQUARE: i32 = 2_048;

fn area_of([first, last]: [ColumnPos; 2]) -> Rect {
    let side = |first: i32, last: i32| last.saturating_sub(first).saturating_add(1).max(0);
    Rect {
        corner: [first.x(), first.z()],
        size: [side(first.x(), last.x()), side(first.z(), last.z())],
    }
}

impl Generator<'_> {
    /// The town, dungeon or structure that a block lies in, or else its column's river, range or sea.
    /// It takes no budget, and generates into `scratch`.
    pub fn place_at(&mut self, pos: BlockPos, scratch: &mut Chunk) -> Option<Place> {
        self.generate(pos.chunk(), scratch);
        self.blocks().place_at(scratch, pos.local()).or_else(|| {
            let mut kinds = NaturalKind::ALL.into_iter();
            Some(kinds.find_map(|kind| self.natural_place_at(kind, pos.column()))?.place())
        })
    }

    /// Visits every town, dungeon, harbour, structure of its own, river, range and sea whose
    /// [`pos`](Place::pos) lies from one corner to the other, each with the y at which one stands
    /// there. It takes no budget, and generates into `scratch`.
    pub fn each_place(
        &mut self,
        corners: [ColumnPos; 2],
        scratch: &mut Chunk,
        visit: &mut dyn FnMut(Place, u8),
    ) {
        let area = area_of(corners);
        let (blueprint, places) = (self.blueprint(), self.blueprint().places());
        let mut look = |this: &mut Self,
                        [x, z]: [i32; 2],
                        is_wanted: &dyn Fn(&Place, Placement) -> bool| {
            let Ok(pos) = ColumnPos::new(x, z) else { return };
            this.generate(pos.chunk(), scratch);
            each_place(&blueprint, scratch, &mut |place, placement, y| {
                if is_wanted(&place, placement) && area.gap([place.pos.x(), place.pos.z()]) == 0 {
                    visit(place, y);
                }
            });
        };
        let is_of_row = |place: &Place, row| {
            [PlaceKind::Structure(row), PlaceKind::Dungeon(row)].contains(&place.kind)
        };
        for (row, pin) in (0u8..).zip(blueprint.pins().iter()) {
            // A dungeon is listed at its door, which lies beside its pin.
            if Site::pinned(&places, row.into(), &pin).is_some_and(|site| site.claim.meets(area)) {
                look(self, [pin.x, pin.z], &|place, placement| {
                    place.pin == Some(row) && !placement.is_of_town()
                });
            }
        }
        for (row, grid) in
            places.outline().filter_map(|(row, ..)| Some((row, Grid::new(&places, row)?)))
        {
            for square in area.squares(grid.side).columns() {
                let claim = grid.site(&self.pipeline.graph.params, square).claim;
                if claim.meets(area) {
                    look(self, claim.middle(), &|place, _| {
                        is_of_row(place, row)
                            && place.pin.is_none()
                            && claim.gap([place.pos.x(), place.pos.z()]) == 0
                    });
                }
            }
        }
        if places.outline().any(|(_, placement, _)| placement == Placement::Harbour) {
            self.each_town(area.grown(Town::REACH_BLOCKS), &mut |this, town| {
                let chunks = Rect::square(town.centre, 1).grown(Town::REACH_BLOCKS).squares(16);
                for chunk in chunks.columns().map(|at| Rect::square(at.map(|at| 16 * at), 16)) {
                    if town.gap_to(chunk) < Town::HARBOUR_BLOCKS && chunk.meets(area) {
                        look(this, chunk.corner, &|place, placement| {
                            placement == Placement::Harbour
                                && place.town.is_some_and(|at| [at.x(), at.z()] == town.centre)
                        });
                    }
                }
            });
        }
        self.towns_in(corners, visit);
        self.each_natural(area, visit);
    }

    /// Visits only the towns of [`Self::each_place`], which takes far less time.
    pub fn towns_in(&mut self, corners: [ColumnPos; 2], visit: &mut dyn FnMut(Place, u8)) {
        self.each_town(area_of(corners), &mut |this, town| {
            if let Some(place) = Place::of_town(&town) {
                visit(place, this.survey(place.pos).column.surface());
            }
        });
    }

    fn each_town(&mut self, area: Rect, visit: &mut dyn FnMut(&mut Self, Town)) {
        let fetch = |this: &mut Self, square, found: &mut dyn FnMut(Town)| {
            _ = this.pipeline.within_budget(&mut { Budget::UNLIMITED }, |pipeline| {
                pipeline.each_town_in(square, found)
            });
        };
        self.each_fetched::<_, 8>(area, TOWN_SQUARE, fetch, visit);
    }

    fn each_natural(&mut self, area: Rect, visit: &mut dyn FnMut(Place, u8)) {
        let fetch = |this: &mut Self, square: Rect, found: &mut dyn FnMut(NaturalPlace)| {
            let ([x, z], [width, depth]) = (square.corner, square.size);
            let corners = (ColumnPos::new(x, z), ColumnPos::new(x + width - 1, z + depth - 1));
            if let (Ok(first), Ok(last)) = corners {
                this.natural_places_in(first, last, found);
            }
        };
        self.each_fetched::<_, 32>(area, NATURAL_SQUARE, fetch, &mut |this, natural| {
            visit(natural.place(), this.survey(natural.anchor).column.surface());
        });
    }

    /// Visits what `fetch` finds in each square of an area. A visit may take the caches elsewhere, so
    /// they are fetched `N` at a time.
    fn each_fetched<T, const N: usize>(
        &mut self,
        area: Rect,
        side: i32,
        fetch: impl Fn(&mut Self, Rect, &mut dyn FnMut(T)),
        visit: &mut dyn FnMut(&mut Self, T),
    ) {
        for square in area.squares(side).columns() {
            let square = Rect::square(square.map(|at| at * side), side).within(area);
            let mut visited = 0;
            loop {
                let (mut batch, mut seen) = (heapless::Vec::<T, N>::new(), 0);
                fetch(self, square, &mut |found| {
                    seen += 1;
                    _ = (seen > visited).then(|| batch.push(found));
                });
                visited += batch.len();
                batch.into_iter().for_each(|found| visit(self, found));
                if visited >= seen {
                    break;
                }
            }
        }
    }
}
