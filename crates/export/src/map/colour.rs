//! Mixing and lighting colours.

use wide::f32x4;

pub const SUNLIGHT: Colour = Colour::new([255.0, 250.0, 228.0]);
/// Shade is multiplied in, and lit by a blue sky.
const SHADE: Colour = Colour::new([0.40, 0.46, 0.60]);

/// Red, green and blue from 0 to 255, in the first three lanes.
#[derive(Clone, Copy, Default)]
pub struct Colour(f32x4);

impl From<[u8; 3]> for Colour {
    fn from(levels: [u8; 3]) -> Self {
        Self::new(levels.map(f32::from))
    }
}

impl Colour {
    pub const fn new([red, green, blue]: [f32; 3]) -> Self {
        Self(f32x4::from_array([red, green, blue, 0.0]))
    }

    #[inline]
    pub fn is_bluish(self) -> bool {
        let [red, _, blue, _] = self.0.to_array();
        blue > red
    }

    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0 + (other.0 - self.0) * share)
    }

    /// Darker by a share from 0 to 1.
    #[inline]
    pub fn shaded(self, share: f32) -> Self {
        self.mix(Self(self.0 * SHADE.0), share)
    }

    /// Brighter for a `light` up to 1, and darker for one down to −1.
    #[inline]
    pub fn lit(self, light: f32) -> Self {
        self.lit_by(light, [1.0, 1.0])
    }

    /// As ground looks on a slope with this light.
    #[inline]
    pub fn sunlit(self, light: f32) -> Self {
        self.lit_by(light, [0.5, 0.78])
    }

    /// It has no branch, since the light on rough ground changes its sign at random.
    #[inline]
    fn lit_by(self, light: f32, [sun, shade]: [f32; 2]) -> Self {
        let light = f32x4::splat(light);
        let is_sunny = light.simd_gt(f32x4::ZERO);
        let strength: f32x4 = is_sunny.select(f32x4::splat(sun), f32x4::splat(-shade));
        let full: f32x4 = is_sunny.select(SUNLIGHT.0, self.0 * SHADE.0);
        Self(self.0 + (full - self.0) * (light * strength))
    }

    #[inline]
    pub fn levels(self) -> [u8; 3] {
        let within = (self.0 + 0.5).fast_max(f32x4::ZERO).fast_min(f32x4::splat(255.0));
        let [red, green, blue, _] = within.fast_trunc_int().to_array();
        [red as u8, green as u8, blue as u8]
    }
}
