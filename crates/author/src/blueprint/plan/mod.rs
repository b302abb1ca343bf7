//! Lays out the rivers, lakes, towns and roads of painted land, and those that a designer draws.
//!
//! Painted land is finite and the same for every seed, so it is solved as a whole, with a heap, and
//! the game only draws the result. Floats serve only for sums, products and square roots, which are
//! exact on every machine, so a folder always builds to the same bytes.

mod drainage;
mod exits;
mod grading;
mod land;
mod line;
mod rivers;
mod roads;
mod tiles;
mod towns;

use land::{Land, Lattice};
pub(super) use line::{DrawnLine, LineKind};
use line::{Point, Shape};
use terrella::blueprint::{Blueprint, Setting, plan::StrokeKind};
use tiles::Tiles;

/// The bytes of the plan for a blueprint that has none yet, unless there is nothing to plan.
pub(super) fn make(blueprint: Blueprint, lines: &[DrawnLine]) -> Option<Vec<u8>> {
    let land = Land::new(blueprint);
    let lattice = Lattice::new(&land);
    if lattice.cells.is_empty() && lines.is_empty() {
        return None;
    }
    let of_kind = |kind| lines.iter().filter(move |line: &&DrawnLine| line.kind == kind);
    let waters = rivers::lay_out(&land, &lattice, of_kind(LineKind::River));
    let wet = rivers::wet_cells(&lattice, &waters);
    let mut tiles = Tiles::new(&land, &lattice);
    // A generated river would have to cross a drawn one's valley on a wall.
    for river in waters.iter().filter(|shape| shape.kind == StrokeKind::River) {
        if land.height(river.ends[0]).is_none() {
            tiles.spare(river.ends[0]);
        }
    }
    let mut towns = towns::choose(&land, &lattice, &wet);
    tiles.adopt(&land, &mut towns);
    let mut roads = Vec::from_iter(of_kind(LineKind::Road).map(roads::drawn));
    if land.is_on(Setting::Roads) {
        roads::join(&land, &lattice, &wet, &tiles, &towns, &mut roads);
        roads::add_tracks(&land, &tiles, &towns, &mut roads);
    }
    let exits = exits::list(&land, &tiles, &waters, &roads);
    let (built, beds) = grading::grade(&land, &waters, &towns, &roads);
    let mut shapes = [waters, built].concat();
    shapes.sort_by_key(|shape| shape.kind);
    beds.iter().for_each(|bed| tiles.add_bed(bed));
    shapes.iter().for_each(|shape| tiles.add(shape));
    Some(tiles.into_bytes(&towns, &exits))
}
