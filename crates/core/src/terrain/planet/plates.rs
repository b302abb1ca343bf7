//! Plates: Voronoi cells about 4,096 blocks across, whose centres lie in staggered rows. Ranges rise
//! along their borders, and each one's rivers are worked out alone.

use super::noise::{CONVERGENCE, Chance, DRIFT};
use super::site::CELL_BLOCKS;
use crate::fixed::{FULL, divided, pick, scale, smoothstep};
use crate::terrain::{params::Params, space::GridCell};

/// Cells from one plate to the next.
pub(super) const PLATE_CELLS: i32 = 16;
/// A plate's cells, with one more all around, lie within a square of this side.
pub(super) const WINDOW: usize = 24;
/// How far a plate's centre may stray along each axis.
const JITTER_BLOCKS: i32 = 640;
/// How far a range or a rift reaches to each side of a border.
const BELT_BLOCKS: i32 = 1_050;

/// The cell at the middle of a plate's window. The world's origin is the middle of a plate, so a
/// new game has only one to work out.
fn middle(plate: GridCell) -> GridCell {
    GridCell {
        x: plate.x * PLATE_CELLS + (plate.z & 1) * PLATE_CELLS / 2,
        z: plate.z * PLATE_CELLS,
    }
}

/// The first cell of a plate's window.
pub(super) fn window_corner(plate: GridCell) -> GridCell {
    middle(plate).offset(-(WINDOW as i32) / 2, -(WINDOW as i32) / 2)
}

/// One of the four plates around a cell.
fn around(cell: GridCell, index: i32) -> GridCell {
    let z = (cell.z >> 4) + (index >> 1);
    GridCell { x: ((cell.x - (z & 1) * PLATE_CELLS / 2) >> 4) + (index & 1), z }
}

fn square_to_centre(params: &Params, plate: GridCell, x: i32, z: i32) -> i32 {
    let (hash, middle) = (Chance::Plate.at(params, plate), middle(plate));
    let gap = |at: i32, cell: i32, hash: u32| {
        at - cell * CELL_BLOCKS + JITTER_BLOCKS - pick(hash, 2 * JITTER_BLOCKS)
    };
    gap(x, middle.x, hash).pow(2) + gap(z, middle.z, hash >> 8).pow(2)
}

/// Where a block lies before the slow noise that bends plates and continents.
pub(super) fn drifted(params: &Params, x: i32, z: i32) -> (i32, i32) {
    (x + divided::<52>(DRIFT[0].at(params, x, z)), z + divided::<52>(DRIFT[1].at(params, x, z)))
}

/// The plate that a cell belongs to: the nearest of those whose window has room for it.
pub(super) fn plate_of(params: &Params, cell: GridCell) -> GridCell {
    let centre = |at: i32| at * CELL_BLOCKS + CELL_BLOCKS / 2;
    let (x, z) = drifted(params, centre(cell.x), centre(cell.z));
    let (mut nearest, mut least) = (cell, i32::MAX);
    for plate in (0..4).map(|index| around(cell, index)) {
        let (corner, inner) = (window_corner(plate), 1..WINDOW as i32 - 1);
        if inner.contains(&(cell.x - corner.x)) && inner.contains(&(cell.z - corner.z)) {
            let square = square_to_centre(params, plate, x, z);
            if square < least {
                (nearest, least) = (plate, square);
            }
        }
    }
    debug_assert!(least < i32::MAX, "the windows overlap, so one holds the cell");
    nearest
}

/// How strongly the ground is pushed up at a drifted place, as a weight. It is negative in a rift.
pub(super) fn uplift(params: &Params, x: i32, z: i32) -> i32 {
    let (cell, mut squares) = (GridCell { x: x >> 8, z: z >> 8 }, [i32::MAX; 2]);
    for index in 0..4 {
        let square = square_to_centre(params, around(cell, index), x, z);
        squares = [squares[0].min(square), squares[1].min(square.max(squares[0]))];
    }
    // The difference of the squares is the distance to the border times twice that between the centres.
    let to_border = (squares[1] - squares[0]) / (2 * PLATE_CELLS * CELL_BLOCKS);
    if to_border >= BELT_BLOCKS {
        return 0;
    }
    let push = (divided::<5>(CONVERGENCE.at(params, x, z)) + FULL / 3).clamp(-FULL, FULL);
    scale(smoothstep(FULL - scale(to_border, FULL * FULL / BELT_BLOCKS)), push)
}
