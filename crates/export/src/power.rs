//! A power that is the same on every system.

/// Each system's `f32::powf` rounds its last bit in its own way, which would show in an export's
/// bytes. In double precision, those differences lie far below the bits that are kept.
pub fn power(base: f32, exponent: f32) -> f32 {
    f64::from(base).powf(exponent.into()) as f32
}
