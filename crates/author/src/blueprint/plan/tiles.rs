//! Sorts shapes into the tiles that they touch, and writes the bytes that the core's `plan` reads.

use super::land::{Land, Lattice};
use super::line::{Bed, squares};
use super::towns::Town;
use super::{Point, Shape};
use std::collections::{BTreeMap, BTreeSet};
use terrella::blueprint::plan::{
    BED_FLOOR_BLOCKS, BED_SIDE_BLOCKS, Exit, STROKE_UNIT, Stroke, StrokeKind, Tile,
};
use terrella::blueprint::{CellKind, Setting};

/// A chunk is made with so many columns around it.
const APRON_BLOCKS: f64 = 3.0;
/// The blocks between the sites of a planet.
const PLANET_CELL: f64 = 256.0;

/// A level as a stroke holds it.
fn fine(level: f64) -> u16 {
    (level * 128.0) as u16
}

pub(super) struct Tiles {
    side: i32,
    /// How far generated rivers keep from the plan's land: as far as one runs from its sites.
    margin: f64,
    /// How far from where they end a point has a site around it that they reach.
    clearance: f64,
    /// The flags and strokes of each, by z and x.
    tiles: BTreeMap<[i32; 2], (u32, Vec<Stroke>)>,
}

impl Tiles {
    pub fn new(land: &Land, lattice: &Lattice) -> Self {
        let cell = f64::from(land.get(Setting::CellSize));
        let margin = if land.blueprint.is_planet() { PLANET_CELL * 0.75 } else { 1.25 * cell };
        let clearance = if land.blueprint.is_planet() { PLANET_CELL / 4.0 } else { cell };
        let mut this = Self { side: 8 * lattice.step, margin, clearance, tiles: BTreeMap::new() };
        let dry = (0..lattice.cells.len()).filter(|&cell| lattice.cells[cell].height >= land.sea);
        let painted = BTreeSet::from_iter(dry.map(|cell| lattice.place(cell).map(|at| at >> 3)));
        for tile in painted {
            let corners =
                [0, this.side - 1].map(|by| Point::at(tile.map(|at| at * this.side + by)));
            this.flag(corners, margin, Tile::SPARED);
            this.flag(corners, margin / 2.0, Tile::PAINTED);
        }
        this
    }

    fn flag(&mut self, corners: [Point; 2], reach: f64, flag: u32) {
        squares(corners, reach, self.side)
            .for_each(|[x, z]| self.tiles.entry([z, x]).or_default().0 |= flag);
    }

    /// Keeps generated rivers and towns away from a point.
    pub fn spare(&mut self, point: Point) {
        self.flag([point; 2], self.margin + 16.0, Tile::SPARED);
    }

    /// Keeps generated roads away from it as well.
    pub fn reserve(&mut self, point: Point) {
        self.flag([point; 2], self.margin + 16.0, Tile::SPARED | Tile::PAINTED);
    }

    /// Whether the generator's own rivers and roads can come to a point.
    pub fn is_open(&self, point: Point) -> bool {
        squares([point; 2], self.clearance, self.side).all(|[x, z]| {
            self.tiles.get(&[z, x]).is_none_or(|(flags, _)| flags & Tile::SPARED == 0)
        })
    }

    /// Gives a stroke to each tile that has columns within `reach` of a line.
    fn file(&mut self, ends: [Point; 2], reach: f64, stroke: impl Fn([[i16; 2]; 2]) -> Stroke) {
        // The core's distances are approximate.
        for [x, z] in squares(ends, reach * 17.0 / 16.0 + APRON_BLOCKS, self.side) {
            let corner = Point::at([x * self.side, z * self.side]);
            let ends = ends.map(|end| (end - corner) * f64::from(STROKE_UNIT));
            let own = &mut self.tiles.entry([z, x]).or_default().1;
            own.push(stroke(ends.map(|end| end.block().map(|at| at as i16))));
        }
    }

    /// Adds the towns that are pinned beside the plan's land, where the generator's roads do not come.
    pub fn adopt(&mut self, land: &Land, towns: &mut Vec<Town>) {
        let pins =
            land.blueprint.pins().iter().enumerate().filter(|(_, pin)| pin.kind == CellKind::Town);
        let mut left = Vec::from_iter(pins.map(|(row, pin)| (row, Point::at([pin.x, pin.z]))));
        // One that is pinned in a painted sea cannot be reached.
        left.retain(|&(row, point)| {
            land.height(point).is_none() && towns.iter().all(|town| town.pin != Some(row))
        });
        // Each keeps the generator farther off, which may cut off the next.
        while let Some(index) = left.iter().position(|&(_, point)| !self.is_open(point)) {
            let (row, point) = left.remove(index);
            self.reserve(point);
            towns.push(Town { point, cell: None, pin: Some(row) });
        }
    }

    /// The beds have to be added before the shapes.
    pub fn add_bed(&mut self, bed: &Bed) {
        let shares = bed.shares.map(|share| (share * 255.0).round() as u8);
        self.file(bed.ends, (BED_FLOOR_BLOCKS + BED_SIDE_BLOCKS).into(), |ends| {
            Stroke::bed(ends, bed.levels.map(fine), shares)
        });
    }

    pub fn add(&mut self, shape: &Shape) {
        let side = shape.side.ceil().max(2.0);
        self.file(shape.ends, shape.radius + side, |ends| Stroke {
            kind: shape.kind,
            ends,
            levels: shape.levels.map(fine),
            radius: (shape.radius * f64::from(STROKE_UNIT)) as u16,
            side: side as u8,
        });
        if shape.kind < StrokeKind::Town && shape.kind != StrokeKind::Mouth {
            self.flag(shape.ends, shape.radius, Tile::WET);
        }
    }

    pub fn into_bytes(self, towns: &[Town], exits: &[Exit]) -> Vec<u8> {
        let counted = |bytes: Vec<u8>| [&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat();
        let pins =
            towns.iter().filter_map(|town| town.pin).fold(0u128, |bits, row| bits | 1 << row);
        let mut towns = Vec::from_iter(towns.iter().map(|town| town.point.block()));
        towns.sort_unstable_by_key(|&[x, z]| [z, x]);
        let towns = towns.into_iter().flatten().flat_map(i32::to_le_bytes);
        let (mut index, mut strokes) = (Vec::new(), Vec::new());
        for ([z, x], (flags, own)) in self.tiles {
            strokes.extend(own.into_iter().map(Stroke::to_bytes));
            index.extend([z, x, (strokes.len() as i32) << 3 | flags as i32].map(i32::to_le_bytes));
        }
        let body = [
            vec![self.side.ilog2() as u8],
            pins.to_le_bytes().to_vec(),
            counted(towns.collect()),
            counted(exits.iter().flat_map(|exit| exit.to_bytes()).collect()),
            counted(index.concat()),
            strokes.concat(),
        ]
        .concat();
        [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
    }
}
