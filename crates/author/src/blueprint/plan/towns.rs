//! The towns of painted land: those that are pinned, and one for each district that has room.

use super::Point;
use super::land::{Land, Lattice};
use super::line::Nearby;
use std::collections::BTreeMap;
use terrella::blueprint::{CellKind, Setting, WHOLE, plan::StrokeKind};
use terrella::{Seed, hash::Key};

/// The blocks across a district on a planet, whose own towns lie about as far apart.
const PLANET_DISTRICT: i32 = 512;
/// The most towns that are chosen besides the pinned ones. Wider land gets wider districts.
const MAX_TOWNS: f64 = 2_048.0;

pub(super) struct Town {
    pub point: Point,
    /// It has none if it lies beside the painted land.
    pub cell: Option<usize>,
    /// The row of its pin.
    pub pin: Option<usize>,
}

pub(super) fn radius(land: &Land) -> f64 {
    let most =
        if land.blueprint.is_planet() { i32::MAX } else { land.get(Setting::CellSize) * 3 / 5 };
    land.get(Setting::TownRadius).min(most).into()
}

pub(super) fn choose(land: &Land, lattice: &Lattice, wet: &[Option<StrokeKind>]) -> Vec<Town> {
    let pins = land.blueprint.pins().iter().enumerate();
    let mut towns = Vec::from_iter(pins.filter(|(_, pin)| pin.kind == CellKind::Town).filter_map(
        |(row, pin)| {
            let point = Point::at([pin.x, pin.z]);
            // The generator raises an islet for a town that is pinned in the sea.
            land.height(point).filter(|&height| height >= land.sea)?;
            Some(Town { point, cell: Some(lattice.nearest(point)?), pin: Some(row) })
        },
    ));
    if !land.is_on(Setting::Towns) {
        return towns;
    }
    let side = match land.blueprint.is_planet() {
        true => PLANET_DISTRICT,
        false => land.get(Setting::DistrictCells) * land.get(Setting::CellSize),
    };
    let side = side.max((lattice.cells.len() as f64 / MAX_TOWNS).sqrt() as i32 * lattice.step + 1);
    let key = Key::new(Seed(0), 1);
    let mut districts: BTreeMap<[i32; 2], Vec<(u32, usize)>> = BTreeMap::new();
    for cell in (0..wet.len()).filter(|&cell| lattice.cells[cell].height >= land.sea + 1.0) {
        let [x, z] = lattice.point(cell).block();
        let district = districts.entry([x, z].map(|at| at.div_euclid(side))).or_default();
        district.push((key.hash2(x, z), cell));
    }
    let gap = (f64::from(side) / 2.0).max(3.0 * radius(land));
    let mut taken = Nearby::new(side.max(gap as i32));
    towns.iter().enumerate().for_each(|(index, town)| taken.add(index, [town.point; 2], gap));
    for ([x, z], mut cells) in districts {
        if (key.hash3(x, 1, z) % WHOLE as u32) as i32 >= land.get(Setting::TownShare) {
            continue;
        }
        cells.sort_unstable();
        let is_apart = |cell: usize| {
            let point = lattice.point(cell);
            taken.at(point).iter().all(|&other| towns[other].point.distance(point) >= gap)
        };
        let tried = cells.iter().take(256).map(|&(_, cell)| cell).filter(|&cell| is_apart(cell));
        let fitting = tried.filter_map(|cell| Some((unevenness(land, lattice, wet, cell)?, cell)));
        if let Some((_, cell)) = fitting.take(8).min() {
            taken.add(towns.len(), [lattice.point(cell); 2], gap);
            towns.push(Town { point: lattice.point(cell), cell: Some(cell), pin: None });
        }
    }
    towns
}

/// By how many sixteenths of a block the ground of a town would have to move, if one fits at a cell.
fn unevenness(
    land: &Land,
    lattice: &Lattice,
    wet: &[Option<StrokeKind>],
    cell: usize,
) -> Option<u32> {
    let reach = ((radius(land) + 3.0) / f64::from(lattice.step)).ceil() as i32;
    let (here, mut most) = (lattice.cells[cell].height, 0.0f64);
    let ways = (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| [x, z]));
    for way in ways.filter(|[x, z]| x * x + z * z <= reach * reach) {
        let other = lattice.beside(cell, way).filter(|&other| wet[other].is_none())?;
        let height = Some(lattice.cells[other].height).filter(|&height| height >= land.sea)?;
        most = most.max((height - here).abs());
    }
    (most <= land.get(Setting::TownSlope).into()).then_some((most * 16.0) as u32)
}
