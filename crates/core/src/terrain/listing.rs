//! Lists the places of an area.

use super::places::{Grid, Rect, Town, each_place};
use super::{Generator, Place, PlaceKind};
use crate::blueprint::Placement;
use crate::chunk::Chunk;
use crate::{Budget, ColumnPos};

/// Towns are looked for in squares of so many blocks.
const TOWN_SQUARE: i32 = 256;

impl Generator<'_> {
    /// Visits every town, dungeon, harbour and structure of its own whose [`pos`](Place::pos) lies
    /// from `first` to `last`, each with the y at which one stands there. It takes no budget, and
    /// generates into `scratch`.
    pub fn each_place(
        &mut self,
        [first, last]: [ColumnPos; 2],
        scratch: &mut Chunk,
        visit: &mut dyn FnMut(Place, u8),
    ) {
        let side = |first: i32, last: i32| last.saturating_sub(first).saturating_add(1).max(0);
        let size = [side(first.x(), last.x()), side(first.z(), last.z())];
        let area = Rect { corner: [first.x(), first.z()], size };
        let (blueprint, places) = (self.blueprint(), self.blueprint().places());
        let mut look = |this: &mut Self,
                        [x, z]: [i32; 2],
                        is_wanted: &dyn Fn(&Place, Placement) -> bool| {
            let Ok(pos) = ColumnPos::new(x, z) else { return };
            this.generate(pos.chunk(), scratch);
            each_place(&places, scratch, &mut |place, placement, y| {
                if is_wanted(&place, placement) && area.gap([place.pos.x(), place.pos.z()]) == 0 {
                    visit(place, y);
                }
            });
        };
        let is_of_row = |place: &Place, row| {
            [PlaceKind::Structure(row), PlaceKind::Dungeon(row)].contains(&place.kind)
        };
        for (pin, details) in blueprint.pins().iter().zip(places.pins().iter()) {
            let Some((row, (_, model))) =
                details.structure.and_then(|row| Some((row, places.piece(row)?)))
            else {
                continue;
            };
            let near = Rect::square([pin.x, pin.z], 1).grown(i32::from(model.size()[0]) / 2);
            if near.meets(area) {
                let is_own = |place: &Place| near.gap([place.pos.x(), place.pos.z()]) == 0;
                let is_at_pin = |place: &Place| [place.pos.x(), place.pos.z()] == [pin.x, pin.z];
                look(self, [pin.x, pin.z], &|place, placement| {
                    is_of_row(place, row)
                        && if placement == Placement::Entrance {
                            is_own(place)
                        } else {
                            is_at_pin(place)
                        }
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
        self.each_town(area, &mut |this, town| {
            if let Some(place) = Place::of_town(&town) {
                visit(place, this.survey(place.pos).column.surface());
            }
        });
    }

    fn each_town(&mut self, area: Rect, visit: &mut dyn FnMut(&mut Self, Town)) {
        for square in area.squares(TOWN_SQUARE).columns() {
            let square = Rect::square(square.map(|at| at * TOWN_SQUARE), TOWN_SQUARE).within(area);
            // Visiting one may take the caches elsewhere, so they are fetched a few at a time.
            let mut visited = 0;
            loop {
                let (mut towns, mut seen) = (heapless::Vec::<Town, 8>::new(), 0);
                _ = self.pipeline.within_budget(&mut { Budget::UNLIMITED }, |pipeline| {
                    pipeline.each_town_in(square, &mut |town| {
                        seen += 1;
                        _ = (seen > visited).then(|| towns.push(town));
                    })
                });
                visited += towns.len();
                towns.into_iter().for_each(|town| visit(self, town));
                if visited >= seen {
                    break;
                }
            }
        }
    }
}
