//! The order of chunks around the centre: ring by ring, each from the middle of its sides out to
//! its corners.

/// A place in that order. A ring has eight steps for each distance from the middle of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Spiral(u32);

const STEP_BITS: u32 = 16;

impl Spiral {
    pub const fn ring_start(ring: u32) -> Self {
        Self(ring << STEP_BITS)
    }

    /// A place at most seven steps before this offset from the centre.
    pub fn just_before(dx: i32, dz: i32) -> Self {
        let (dx, dz) = (dx.unsigned_abs(), dz.unsigned_abs());
        Self(dx.max(dz) << STEP_BITS | dx.min(dz) << 3)
    }

    pub const fn ring(self) -> u32 {
        self.0 >> STEP_BITS
    }

    const fn along(self) -> u32 {
        (self.0 & 0xffff) >> 3
    }

    pub const fn next(self) -> Self {
        let next = Self(self.0 + 1);
        if next.along() > self.ring() { Self::ring_start(self.ring() + 1) } else { next }
    }

    /// The offset from the centre, unless an earlier step gave the same one.
    pub fn offset(self) -> Option<(i32, i32)> {
        let (mut out, mut along) = (self.ring() as i32, self.along() as i32);
        let (flip_out, flip_along, swap) = (self.0 & 1 != 0, self.0 & 2 != 0, self.0 & 4 != 0);
        if flip_out && out == 0 || flip_along && along == 0 || swap && out == along {
            return None;
        }
        if flip_out {
            out = -out;
        }
        if flip_along {
            along = -along;
        }
        Some(if swap { (along, out) } else { (out, along) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_of_a_square_comes_once_and_nearer_rings_come_first() {
        let steps = core::iter::successors(Some(Spiral::ring_start(0)), |step| Some(step.next()));
        let mut seen = std::collections::BTreeSet::new();
        for step in steps.take_while(|step| step.ring() <= 5) {
            if let Some((dx, dz)) = step.offset() {
                assert_eq!(dx.unsigned_abs().max(dz.unsigned_abs()), step.ring());
                assert!(Spiral::just_before(dx, dz) <= step);
                assert!(seen.insert((dx, dz)));
            }
        }
        assert_eq!(seen.len(), 11 * 11);
    }
}
