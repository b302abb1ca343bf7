//! Where a node of a `.vox` scene puts what is under it.

/// A turn or flip by right angles, and then a shift.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    /// For each axis of the result, the axis that it is taken from and its sign.
    rows: [(usize, i64); 3],
    pub shift: [i64; 3],
}

impl Default for Transform {
    fn default() -> Self {
        Self { rows: [(0, 1), (1, 1), (2, 1)], shift: [0; 3] }
    }
}

impl Transform {
    /// The byte holds the axes of two rows in two bits each, and then the three signs.
    pub fn set_rotation(&mut self, byte: u8) -> Option<()> {
        let [first, second] = [byte & 3, byte >> 2 & 3].map(usize::from);
        if first == second || first == 3 || second == 3 {
            return None;
        }
        let axes = [first, second, 3 - first - second];
        self.rows = [0, 1, 2].map(|row| (axes[row], if byte & 16 << row == 0 { 1 } else { -1 }));
        Some(())
    }

    pub fn turn(&self, point: [i64; 3]) -> [i64; 3] {
        self.rows.map(|(axis, sign)| sign * point[axis])
    }

    /// What `inner` does, and then this.
    pub fn around(&self, inner: &Self) -> Self {
        let turned = self.turn(inner.shift);
        Self {
            rows: self.rows.map(|(axis, sign)| (inner.rows[axis].0, sign * inner.rows[axis].1)),
            shift: [0, 1, 2].map(|axis| turned[axis] + self.shift[axis]),
        }
    }
}
