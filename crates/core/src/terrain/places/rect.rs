//! A rectangle of columns.

use core::ops::Range;

/// Columns from `corner`, which has the least x and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::terrain) struct Rect {
    pub corner: [i32; 2],
    pub size: [i32; 2],
}

impl Rect {
    /// A chunk's own columns, seen from its corner.
    pub const CHUNK: Self = Self::square([0; 2], 16);

    pub const fn square(corner: [i32; 2], side: i32) -> Self {
        Self { corner, size: [side; 2] }
    }

    /// The rectangle of this size whose [`middle`](Self::middle) is `middle`.
    pub const fn around([x, z]: [i32; 2], size: [i32; 2]) -> Self {
        Self { corner: [x - size[0] / 2, z - size[1] / 2], size }
    }

    pub const fn middle(self) -> [i32; 2] {
        [self.corner[0] + self.size[0] / 2, self.corner[1] + self.size[1] / 2]
    }

    pub const fn last(self) -> [i32; 2] {
        [self.corner[0] + self.size[0] - 1, self.corner[1] + self.size[1] - 1]
    }

    pub const fn grown(self, margin: i32) -> Self {
        let Self { corner: [x, z], size: [width, depth] } = self;
        Self { corner: [x - margin, z - margin], size: [width + 2 * margin, depth + 2 * margin] }
    }

    /// The same columns, counted from `origin`.
    pub const fn seen_from(self, origin: [i32; 2]) -> Self {
        Self { corner: [self.corner[0] - origin[0], self.corner[1] - origin[1]], ..self }
    }

    /// Its x, for axis 0, or its z.
    pub const fn along(self, axis: usize) -> Range<i32> {
        self.corner[axis]..self.corner[axis] + self.size[axis]
    }

    /// The columns that both have. Its size is not positive if there are none.
    #[inline(never)]
    pub fn within(self, other: Self) -> Self {
        let corner = [0, 1].map(|axis| self.corner[axis].max(other.corner[axis]));
        let end = |axis: usize| self.along(axis).end.min(other.along(axis).end);
        Self { corner, size: [0, 1].map(|axis| end(axis).saturating_sub(corner[axis])) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.within(other).size.iter().all(|&side| side > 0)
    }

    /// The point inside that is nearest to `at`.
    #[inline]
    pub fn nearest(self, [x, z]: [i32; 2]) -> [i32; 2] {
        let last = self.last();
        [x.min(last[0]).max(self.corner[0]), z.min(last[1]).max(self.corner[1])]
    }

    /// How many steps, diagonal ones too, a column lies outside.
    #[inline]
    pub fn gap(self, at: [i32; 2]) -> i32 {
        let [x, z] = self.nearest(at);
        (at[0] - x).abs().max((at[1] - z).abs())
    }

    /// The squares of a grid that it meets.
    #[inline(never)]
    pub fn squares(self, side: i32) -> Self {
        let [corner, last] = [self.corner, self.last()].map(|at| at.map(|at| at.div_euclid(side)));
        Self { corner, size: [0, 1].map(|axis| last[axis] - corner[axis] + 1) }
    }

    /// Its column of this number, row by row.
    pub fn nth(self, index: i32) -> Option<[i32; 2]> {
        let [width, depth] = self.size;
        (width > 0 && index < width * depth)
            .then(|| [self.corner[0] + index % width, self.corner[1] + index / width])
    }

    /// Its columns, row by row.
    #[inline]
    pub fn columns(self) -> impl Iterator<Item = [i32; 2]> {
        self.along(1).flat_map(move |z| self.along(0).map(move |x| [x, z]))
    }
}
