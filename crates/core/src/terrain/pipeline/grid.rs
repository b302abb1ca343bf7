//! The padded chunk's two grids: its columns, and the nodes at every fourth one.

use super::stage::Cursor;
use crate::terrain::space::CellPoint;
use core::ops::Range;

/// Columns of the padded chunk before the chunk's first.
pub(super) const APRON: usize = crate::chunk::FEATURE_REACH as usize;
/// Nodes along a side.
pub(super) const NODES: usize = 6;
/// Columns along a side, from the first node to the last.
pub(super) const PADDED: usize = 4 * (NODES - 1) + 1;

/// A value at each node, row by row.
pub(super) type Nodes = [i16; NODES * NODES];

/// A rectangle of nodes or columns, by its first and last x and z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Area {
    pub first: [u8; 2],
    pub last: [u8; 2],
}

impl Area {
    pub const ALL_NODES: Self = Self::square(0, NODES - 1);

    pub const fn square(first: usize, last: usize) -> Self {
        Self { first: [first as u8; 2], last: [last as u8; 2] }
    }

    #[inline]
    pub fn xs(self) -> Range<usize> {
        self.first[0].into()..usize::from(self.last[0]) + 1
    }

    #[inline]
    pub fn zs(self) -> Range<usize> {
        self.first[1].into()..usize::from(self.last[1]) + 1
    }

    /// The columns that these nodes span.
    pub fn columns(self) -> Self {
        Self { first: self.first.map(|node| node * 4), last: self.last.map(|node| node * 4) }
    }

    /// The z of the row that follows so many others, if the area has it.
    #[inline]
    pub fn row(self, skipped: u8) -> Option<usize> {
        self.zs().nth(skipped.into())
    }

    /// The x and z that a cursor points at. A cursor past the end of a row moves on to the next.
    #[inline]
    pub fn place(self, cursor: &mut Cursor) -> Option<(usize, usize)> {
        if usize::from(cursor.column) >= self.xs().len() {
            cursor.next_row();
        }
        Some((self.xs().start + usize::from(cursor.column), self.row(cursor.row)?))
    }

    /// Where a place lies in a slice that covers the area.
    #[inline]
    pub fn index(self, x: usize, z: usize) -> Option<usize> {
        (self.xs().contains(&x) && self.zs().contains(&z))
            .then(|| (z - self.zs().start) * self.xs().len() + x - self.xs().start)
    }
}

/// The least and the greatest value in an area of nodes.
#[inline(never)]
pub(super) fn range(nodes: &Nodes, area: Area) -> [i32; 2] {
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for z in area.zs() {
        for &value in &nodes[z * NODES..][area.xs()] {
            (least, most) = (least.min(value.into()), most.max(value.into()));
        }
    }
    [least, most]
}

/// The node before a column, and the quarters from there on.
#[inline]
fn span(column: usize) -> (usize, i32) {
    let node = (column / 4).min(NODES - 2);
    (node, (column - 4 * node) as i32)
}

/// Interpolates the nodes at one column.
#[inline(never)]
pub(super) fn between(nodes: &Nodes, x: usize, z: usize) -> i32 {
    let ((node_x, east), (node_z, south)) = (span(x), span(z));
    let down = |x: usize| {
        let index = node_z * NODES + x;
        i32::from(nodes[index]) * (4 - south) + i32::from(nodes[index + NODES]) * south
    };
    (down(node_x) * (4 - east) + down(node_x + 1) * east) >> 4
}

/// Interpolates the nodes along a row of columns, exactly as [`between`] does.
#[inline(never)]
pub(super) fn spread(nodes: &Nodes, z: usize, row: &mut [i16; PADDED]) {
    let (node_z, south) = span(z);
    let (north_nodes, south_nodes) =
        (&nodes[node_z * NODES..][..NODES], &nodes[(node_z + 1) * NODES..][..NODES]);
    let mut quarters = [0; NODES];
    for (x, quarters) in quarters.iter_mut().enumerate() {
        let north = i32::from(north_nodes[x]);
        *quarters = 4 * north + (i32::from(south_nodes[x]) - north) * south;
    }
    spread_across(&quarters, row);
}

/// Does the same for all the rows that some rows of nodes span.
#[inline(never)]
pub(super) fn spread_all(nodes: &Nodes, zs: Range<usize>, ground: &mut [i16; PADDED * PADDED + 1]) {
    let (nodes, rows) = (nodes.as_chunks::<NODES>().0, ground.as_chunks_mut::<PADDED>().0);
    for z in zs.clone() {
        let (north, south) = (&nodes[z], &nodes[(z + 1).min(zs.end - 1)]);
        let (mut quarters, mut steps) = ([0; NODES], [0; NODES]);
        for x in 0..NODES {
            (quarters[x], steps[x]) =
                (4 * i32::from(north[x]), i32::from(south[x]) - i32::from(north[x]));
        }
        for row in &mut rows[4 * z..(4 * z + 4).min(4 * zs.end - 3)] {
            spread_across(&quarters, row);
            quarters.iter_mut().zip(&steps).for_each(|(quarters, step)| *quarters += step);
        }
    }
}

/// Interpolates a row from four times its values under the nodes.
#[inline(never)]
fn spread_across(quarters: &[i32; NODES], row: &mut [i16; PADDED]) {
    for (x, four) in row.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let (mut sixteenths, step) = (4 * quarters[x], quarters[x + 1] - quarters[x]);
        for column in four {
            *column = (sixteenths >> 4) as i16;
            sixteenths += step;
        }
    }
    row[PADDED - 1] = (quarters[NODES - 1] >> 2) as i16;
}

/// The points at the four nodes around 4 × 4 columns, row by row.
pub(super) struct Square(pub [CellPoint; 4]);

impl Square {
    /// The points along one of its rows, exactly as [`between`] gives them.
    #[inline(always)]
    pub fn row(&self, south: usize) -> SquareRow {
        let [north_west, north_east, south_west, south_east] = self.0;
        let west = north_west * 4 + (south_west - north_west) * south as i32;
        let east = north_east * 4 + (south_east - north_east) * south as i32;
        SquareRow { sixteenths: west * 4, step: east - west }
    }
}

/// The next point of a row of a [`Square`].
pub(super) struct SquareRow {
    sixteenths: CellPoint,
    step: CellPoint,
}

impl SquareRow {
    /// Gives the point, and moves on by a column.
    #[inline(always)]
    pub fn advance(&mut self) -> CellPoint {
        let CellPoint { x, z } = self.sixteenths;
        self.sixteenths = self.sixteenths + self.step;
        CellPoint { x: x >> 4, z: z >> 4 }
    }
}

/// One row of an array that covers a padded chunk.
#[inline]
pub(super) fn row_mut(layers: &mut [i16; PADDED * PADDED + 1], z: usize) -> &mut [i16; PADDED] {
    &mut layers.as_chunks_mut().0[z.min(PADDED - 1)]
}

/// What the columns of one row share.
pub(super) struct Row {
    pub z: usize,
    /// A bit for each column that has ground under the sea beside it.
    pub shores: u32,
    /// The moisture and the temperature of each column. Many rows never ask for them.
    pub weather: [[i16; PADDED]; 2],
    pub has_weather: bool,
}
