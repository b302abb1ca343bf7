//! Sorts shapes into the tiles that they touch, and writes the bytes that the core's `plan` reads.

use super::land::{Land, Lattice};
use super::line::squares;
use super::towns::Town;
use super::{Point, Shape};
use std::collections::{BTreeMap, BTreeSet};
use terrella::blueprint::Setting;
use terrella::blueprint::plan::{STROKE_UNIT, Stroke, StrokeKind, Tile};

/// A chunk is made with so many columns around it.
const APRON_BLOCKS: f64 = 3.0;
/// The blocks between the sites of a planet.
const PLANET_CELL: f64 = 256.0;

pub(super) struct Tiles {
    side: i32,
    /// How far generated rivers keep from the plan's land: as far as one runs from its sites.
    margin: f64,
    /// The flag that keeps generated roads out. A planet's follow its valleys.
    roadless: u32,
    /// The flags and strokes of each, by z and x.
    tiles: BTreeMap<[i32; 2], (u32, Vec<Stroke>)>,
}

impl Tiles {
    pub fn new(land: &Land, lattice: &Lattice) -> Self {
        let cell = f64::from(land.get(Setting::CellSize));
        let margin = if land.blueprint.is_planet() { PLANET_CELL * 0.75 } else { 1.25 * cell };
        let roadless = if land.blueprint.is_planet() { Tile::SPARED } else { Tile::PAINTED };
        let mut this = Self { side: 8 * lattice.step, margin, roadless, tiles: BTreeMap::new() };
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

    /// Whether the generator may be unable to lead a road to a point.
    pub fn has_no_roads(&self, point: Point) -> bool {
        squares([point; 2], self.margin / 2.0, self.side).any(|[x, z]| {
            self.tiles.get(&[z, x]).is_some_and(|(flags, _)| flags & self.roadless != 0)
        })
    }

    pub fn add(&mut self, shape: &Shape) {
        let side = shape.side.ceil().max(2.0);
        // The core's distances are approximate.
        let reach = side + (side + shape.radius) / 16.0 + APRON_BLOCKS;
        let unit = f64::from(STROKE_UNIT);
        for [x, z] in shape.squares(reach, self.side) {
            let corner = Point::at([x * self.side, z * self.side]);
            self.tiles.entry([z, x]).or_default().1.push(Stroke {
                kind: shape.kind,
                ends: shape.ends.map(|end| ((end - corner) * unit).block().map(|at| at as i16)),
                levels: shape.levels.map(|level| (level * 128.0) as u16),
                radius: (shape.radius * unit) as u16,
                side: side as u8,
            });
        }
        if shape.kind < StrokeKind::Town && shape.kind != StrokeKind::Mouth {
            self.flag(shape.ends, shape.radius, Tile::WET);
        }
    }

    pub fn into_bytes(self, towns: &[Town]) -> Vec<u8> {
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
            counted(index.concat()),
            strokes.concat(),
        ]
        .concat();
        [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
    }
}
