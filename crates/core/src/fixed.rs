//! Fixed-point arithmetic for terrain. Nothing here divides or uses 64 bits.

/// 1 as a fraction of a blueprint. Four decimals keep what a designer types exact.
pub const WHOLE: i32 = 10_000;

/// 1 as a weight, the unit in which terrain blends and scales.
pub(crate) const FULL: i32 = 1 << 12;

/// A blueprint's ten-thousandths as a weight.
#[inline]
pub(crate) const fn weight(ten_thousandths: i32) -> i32 {
    (ten_thousandths * 26_844) >> 16
}

/// `value` times a weight.
#[inline]
pub(crate) const fn scale(value: i32, weight: i32) -> i32 {
    (value * weight) >> 12
}

/// `from` at weight 0, `to` at [`FULL`].
#[inline]
pub(crate) const fn lerp(from: i32, to: i32, weight: i32) -> i32 {
    from + scale(to - from, weight)
}

/// `value.clamp(least, most)`, which the Game Boy Advance's ARM loops would have to call.
#[inline(always)]
pub(crate) fn within(value: i32, least: i32, most: i32) -> i32 {
    value.max(least).min(most)
}

/// 3t² − 2t³, flat below 0 and above [`FULL`].
#[cfg_attr(thumbv4t, inline(always))]
#[cfg_attr(not(thumbv4t), inline)]
pub(crate) fn smoothstep(weight: i32) -> i32 {
    let t = within(weight, 0, FULL);
    scale(scale(t, t), 3 * FULL - 2 * t)
}

/// (1 + cos πt) / 2 to within 0.001, and 0 from t = 1 on.
pub(crate) fn dome(weight: i32) -> i32 {
    // The odd polynomial nearest to sin(πu / 2) that is flat at u = ±1.
    let u = 2 * weight.clamp(0, FULL) - FULL;
    let square = scale(u, u);
    let sine = scale(u, 6434 - scale(square, 2628 - scale(square, 290)));
    (FULL - sine) >> 1
}

/// The length of (x, z), to within 1.5 %.
#[cfg_attr(thumbv4t, inline(always))]
#[cfg_attr(not(thumbv4t), inline)]
pub(crate) fn length(x: i32, z: i32) -> i32 {
    let (long, short) = (x.abs().max(z.abs()), x.abs().min(z.abs()));
    (long + ((short * 20) >> 7)).max((long * 108 + short * 71) >> 7)
}

/// `value / BY` for a value that fits 16 bits, without the long call that dividing is on Thumb.
#[inline]
pub(crate) fn divided<const BY: u32>(value: i32) -> i32 {
    debug_assert!(value.unsigned_abs() <= 1 << 15);
    // With 15 bits more than the divisor has, the rounded reciprocal is exact enough for all those.
    let reciprocal = const { (BY.next_power_of_two() << 15).div_ceil(BY) };
    let size = ((value.unsigned_abs() * reciprocal)
        >> const { BY.next_power_of_two().ilog2() + 15 }) as i32;
    if value < 0 { -size } else { size }
}

/// The square root, rounded down. `u32::isqrt` divides and brings a table.
pub(crate) fn root(square: i32) -> i32 {
    let mut root = 0u32;
    for bit in (0..16).rev() {
        let guess = root | 1 << bit;
        if guess * guess <= square as u32 {
            root = guess;
        }
    }
    root as i32
}

/// The low 16 bits of a hash as a number below [`WHOLE`], to compare with a share.
#[inline]
pub(crate) const fn draw(hash: u32) -> i32 {
    ((hash & 0xffff) as i32 * WHOLE) >> 16
}

/// The low 8 bits of a hash as a number below `count`.
#[inline]
pub(crate) const fn pick(hash: u32, count: i32) -> i32 {
    ((hash & 0xff) as i32 * count) >> 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximations_keep_their_stated_errors() {
        for step in 0..=FULL {
            let t = f64::from(step) / f64::from(FULL);
            let exact = (1.0 + (std::f64::consts::PI * t).cos()) / 2.0;
            assert!((f64::from(dome(step)) / f64::from(FULL) - exact).abs() < 0.001, "dome({t})");
            let exact = t.hypot(1.0) * f64::from(FULL);
            assert!((f64::from(length(-step, FULL)) / exact - 1.0).abs() < 0.015, "length({t})");
        }
        assert!([0, 1, 3, 4, 99, 100, i32::MAX].iter().all(|&n| root(n) == n.isqrt()));
        assert!((-32_768..=32_768).all(|n| [divided::<7>(n), divided::<70>(n)] == [n / 7, n / 70]));
        assert_eq!((weight(0), weight(WHOLE / 2), weight(WHOLE)), (0, FULL / 2, FULL));
    }
}
