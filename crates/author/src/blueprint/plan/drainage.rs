//! Where the water of each cell goes. A flood rises from the outlets, always on from the lowest cell
//! of its rim, so it climbs every valley along its floor and enters a hollow by its lowest pass.

use super::land::{AROUND, Land, Lattice};
use std::{cmp::Reverse, collections::BinaryHeap};
use terrella::noise::{Basis, Fbm, Frequency};
use terrella::{Seed, hash::Key};

/// A river cuts so many blocks into the rim of a hollow. What is deeper fills to a lake.
const CUT_BLOCKS: f64 = 2.0;
/// Smooth slopes would give combs of straight streams, so the flood sees bumps of this height.
const BUMP_BLOCKS: f64 = 0.9;

pub(super) struct Drainage {
    /// Every cell comes after the one that it drains to.
    pub order: Vec<usize>,
    /// None for an outlet: the sea, a drawn river, or the edge of the painted land.
    pub drain: Vec<Option<usize>>,
    /// The level of the next lake or outlet downstream, below which a river may not lie.
    pub floor: Vec<f64>,
    /// The cells upstream, with this one.
    pub flow: Vec<u32>,
}

impl Drainage {
    /// `drawn` has the level of a drawn river for each cell that one crosses.
    pub fn solve(land: &Land, lattice: &Lattice, drawn: &[Option<f64>]) -> Self {
        let (count, height) = (lattice.cells.len(), |cell: usize| lattice.cells[cell].height);
        let frequency = Frequency::ratio(1, 6 * lattice.step as u32);
        let bumps = Fbm::new(Key::new(Seed(0), 0), Basis::Value, frequency, 2);
        let seen = Vec::from_iter((0..count).map(|cell| {
            let [x, z] = lattice.point(cell).block();
            height(cell) + BUMP_BLOCKS * f64::from(bumps.sample(x, z)) / 32_768.0
        }));
        let entry = |cell: usize| Reverse(((seen[cell] * 4096.0) as u32, cell as u32));
        let is_outlet = |cell: usize| {
            height(cell) < land.sea || drawn[cell].is_some() || lattice.around(cell).count() < 8
        };
        let outlets = Vec::from_iter((0..count).map(is_outlet));
        let mut heap = BinaryHeap::from_iter((0..count).filter(|&cell| outlets[cell]).map(entry));
        let (mut is_queued, mut is_done) = (outlets.clone(), vec![false; count]);
        let mut this = Self {
            order: Vec::with_capacity(count),
            drain: vec![None; count],
            floor: vec![land.lowest_water(); count],
            flow: vec![1; count],
        };
        // The level to which each cell would fill if nothing were cut.
        let mut brim = vec![0.0; count];
        while let Some(Reverse((_, cell))) = heap.pop() {
            let (cell, mut steepest) = (cell as usize, None);
            for way in AROUND {
                let Some(other) = lattice.beside(cell, way) else { continue };
                let run = if way.contains(&0) { 1.0 } else { std::f64::consts::SQRT_2 };
                let fall = (seen[cell] - seen[other]) / run;
                if is_done[other] && steepest.is_none_or(|(most, _)| fall > most) {
                    steepest = Some((fall, other));
                } else if !std::mem::replace(&mut is_queued[other], true) {
                    heap.push(entry(other));
                }
            }
            match steepest.filter(|_| !outlets[cell]) {
                Some((_, below)) => {
                    (this.drain[cell], brim[cell]) = (Some(below), height(cell).max(brim[below]));
                    this.floor[cell] = this.floor[below].max((brim[cell] - CUT_BLOCKS).floor());
                }
                None => {
                    brim[cell] = drawn[cell].map_or(height(cell), |level| level + CUT_BLOCKS);
                    this.floor[cell] = this.floor[cell].max(drawn[cell].unwrap_or(0.0));
                }
            }
            is_done[cell] = true;
            this.order.push(cell);
        }
        for &cell in this.order.iter().rev() {
            if let Some(below) = this.drain[cell] {
                this.flow[below] += this.flow[cell];
            }
        }
        this
    }

    /// Whether a cell lies under a lake, whose level is its floor.
    pub fn is_lake(&self, lattice: &Lattice, cell: usize) -> bool {
        self.drain[cell].is_some() && lattice.cells[cell].height < self.floor[cell]
    }
}
