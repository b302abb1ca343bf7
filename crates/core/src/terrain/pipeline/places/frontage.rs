//! How a town's buildings are measured from the side of a chunk, and chosen for the room there.

use crate::blueprint::{Model, Placement, Places, Side};
use crate::hash::Key;
use crate::terrain::cost;
use crate::terrain::places::{Choice, Rect, Town, footprint};

/// A side of the chunk, from which buildings are measured.
#[derive(Clone, Copy)]
pub(super) struct Frontage {
    pub side: Side,
    /// Whether they are counted along it from its southern or eastern end.
    pub is_reversed: bool,
}

impl Frontage {
    /// The column so far along the side, and so far back from it.
    #[inline]
    pub fn column(self, along: i32, back: i32) -> [i32; 2] {
        let along = if self.is_reversed { 15 - along } else { along };
        [[along, 15 - back], [back, along], [along, back], [15 - back, along]][self.side as usize]
    }

    /// The turns that make a model face the side, and its width and depth then.
    pub fn face(self, model: &Model) -> (u8, [i32; 2]) {
        let turns = model.front().turns_to(self.side);
        (turns, footprint(model, model.front() as u8))
    }

    pub fn rect(self, along: i32, back: i32, [width, depth]: [i32; 2]) -> Rect {
        let (a, b) = (self.column(along, back), self.column(along + width - 1, back + depth - 1));
        let corner = [a[0].min(b[0]), a[1].min(b[1])];
        Rect { corner, size: [0, 1].map(|axis| (a[axis] - b[axis]).abs() + 1) }
    }

    /// The side at which the counting begins.
    pub fn start(self) -> Side {
        let sides = if self.side as u8 & 1 == 0 {
            [Side::West, Side::East]
        } else {
            [Side::North, Side::South]
        };
        sides[usize::from(self.is_reversed)]
    }
}

/// One thing that a chunk tries to build along one side.
pub(super) struct Lot<'p, 'a> {
    pub places: &'p Places<'a>,
    pub town: &'p Town,
    /// Where the chunk lies from the town's crossing.
    pub block: [i32; 2],
    pub placement: Placement,
    pub frontage: Frontage,
    /// It differs from chunk to chunk and from task to task.
    pub key: Key,
}

impl Lot<'_, '_> {
    pub fn street(&self, side: Side) -> i32 {
        self.town.street_width(self.block, side)
    }

    /// A row for the town's style and size whose model `fits`, and what finding it cost. A town that
    /// has none of its own style takes any.
    ///
    /// If it `may_stay_empty`, a lot that only rare buildings fit mostly does. Or else every gap
    /// would get the smallest.
    #[inline(never)]
    pub fn choose(
        &self,
        hash: u32,
        may_stay_empty: bool,
        fits: &dyn Fn([i32; 2]) -> bool,
    ) -> (Option<u8>, u32) {
        let (mut choices, mut weights) = ([hash; 2].map(Choice::new), [0; 2]);
        let (mut has_own, mut units) = (false, cost::LOT_ROWS);
        for row in self.places.rows_of(self.placement) {
            let biomes = self.places.biomes(row);
            let is_own = biomes.is_empty() || biomes.contains(&self.town.style().0);
            (has_own, units) = (has_own | is_own, units + cost::LOT_ROW);
            let piece = (is_own || !has_own).then(|| self.places.piece(row)).flatten();
            if let Some((structure, model)) =
                piece.filter(|(it, _)| it.least_town <= self.town.size())
            {
                units += cost::OPEN_PIECE;
                weights[usize::from(is_own)] += u32::from(structure.weight);
                if fits(self.frontage.face(&model).1) {
                    choices[usize::from(is_own)].offer(row, structure.weight);
                }
            }
        }
        let (choice, weight) = (&choices[usize::from(has_own)], weights[usize::from(has_own)]);
        let is_built = !may_stay_empty || ((hash & 0xff) * weight) >> 8 < 2 * choice.total();
        (choice.chosen.filter(|_| is_built), units)
    }
}
