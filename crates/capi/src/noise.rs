//! Noise without a world.

use crate::memory::{answer, buffer, call, one_of, value};
use crate::status::{Result, TerrellaStatus};
use terrella::Seed;
use terrella::hash::Key;
use terrella::noise::{Basis, Fbm, Frequency, Ratio, Simplex3, Warp, Worley};

/// The sample that stands for 1.
pub const TERRELLA_NOISE_ONE: i32 = 32768;

/// The noise that each octave is made of.
#[repr(u8)]
pub enum TerrellaBasis {
    /// From 0 up to `TERRELLA_NOISE_ONE`. The cheapest.
    Value,
    /// From minus to plus `TERRELLA_NOISE_ONE`.
    Simplex,
    /// The distance to the nearest site, from 0 up to `TERRELLA_NOISE_ONE`.
    Worley,
}

/// One layer of fractal noise. Start from `terrella_noise`.
#[repr(C)]
pub struct TerrellaNoise {
    pub seed: i64,
    /// Layers with different salts share nothing.
    pub salt: u32,
    /// Lattice cells per unit, in units of 2^-32.
    pub frequency: u32,
    /// How strong each octave is beside the one before, in 4096ths.
    pub persistence: u16,
    /// How fine each octave is beside the one before, in 4096ths.
    pub lacunarity: u16,
    /// A `TerrellaBasis`.
    pub basis: u8,
    /// From 1 to 16.
    pub octaves: u8,
    /// Folds each octave into sharp crests.
    pub ridged: bool,
}

/// What Worley noise finds at a point.
#[repr(C)]
pub struct TerrellaCell {
    /// Random bits that belong to the nearest site.
    pub id: u32,
    /// The distance to the nearest site.
    pub nearest: i16,
    /// The distance to the second nearest.
    pub second: i16,
}

impl TerrellaNoise {
    fn key(&self) -> Key {
        Key::new(Seed(self.seed), self.salt)
    }

    fn fbm(&self) -> Result<Fbm> {
        let basis = one_of(&[Basis::Value, Basis::Simplex, Basis::Worley], self.basis)?;
        let fbm = Fbm::new(self.key(), basis, Frequency(self.frequency), self.octaves)
            .persistence(Ratio(self.persistence))
            .lacunarity(Ratio(self.lacunarity));
        Ok(if self.ridged { fbm.ridged() } else { fbm })
    }
}

/// Noise whose first octave has a lattice cell every `wavelength` units, each further one twice as
/// fine and half as strong.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_noise(
    seed: i64,
    salt: u32,
    basis: u8,
    wavelength: u32,
    octaves: u8,
) -> TerrellaNoise {
    // 2^32 / wavelength, without linking a 64-bit division.
    let less_one = wavelength.wrapping_neg().checked_div(wavelength);
    let frequency = less_one.map_or(u32::MAX, |quotient| quotient.saturating_add(1));
    let (persistence, lacunarity) = (Ratio::HALF.0, Ratio::DOUBLE.0);
    TerrellaNoise { seed, salt, frequency, persistence, lacunarity, basis, octaves, ridged: false }
}

/// 32 random bits for a column.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_hash2(seed: i64, salt: u32, x: i32, z: i32) -> u32 {
    Key::new(Seed(seed), salt).hash2(x, z)
}

/// 32 random bits for a block.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_hash3(seed: i64, salt: u32, x: i32, y: i32, z: i32) -> u32 {
    Key::new(Seed(seed), salt).hash3(x, y, z)
}

/// The sample at one point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_noise_sample(
    noise: *const TerrellaNoise,
    x: i32,
    z: i32,
    sample: *mut i16,
) -> TerrellaStatus {
    unsafe { answer(sample, || Ok(value(noise)?.fbm()?.sample(x, z))) }
}

/// Writes `depth` rows of `width` samples from (x, z). They equal single samples, and are much faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_noise_fill(
    noise: *const TerrellaNoise,
    x: i32,
    z: i32,
    width: usize,
    depth: usize,
    samples: *mut i16,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let out = buffer(samples, capacity, width.saturating_mul(depth))?;
        value(noise)?.fbm().map(|fbm| fbm.fill(x, z, width, out))
    })
}

/// The same, with each point moved by up to `reach` units first. Of `warp`, the seed, salt,
/// frequency and octaves count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_noise_fill_warped(
    noise: *const TerrellaNoise,
    warp: *const TerrellaNoise,
    reach: u16,
    x: i32,
    z: i32,
    width: usize,
    depth: usize,
    samples: *mut i16,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (out, warp) = (buffer(samples, capacity, width.saturating_mul(depth))?, value(warp)?);
        let warp = Warp::new(warp.key(), Frequency(warp.frequency), warp.octaves, reach);
        value(noise)?.fbm().map(|fbm| warp.fill(&fbm, x, z, width, out))
    })
}

/// Writes a level rectangle of three-dimensional noise, whose basis has to be Simplex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_noise_fill3(
    noise: *const TerrellaNoise,
    x: i32,
    y: i32,
    z: i32,
    width: usize,
    depth: usize,
    samples: *mut i16,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (out, noise) = (buffer(samples, capacity, width.saturating_mul(depth))?, value(noise)?);
        if noise.basis != TerrellaBasis::Simplex as u8 {
            return Err(TerrellaStatus::BadArgument);
        }
        let plain = Simplex3::new(noise.key(), Frequency(noise.frequency), noise.octaves)
            .persistence(Ratio(noise.persistence))
            .lacunarity(Ratio(noise.lacunarity));
        if noise.ridged { plain.ridged() } else { plain }.fill(x, y, z, width, out);
        Ok(())
    })
}

/// The Worley cell of the first octave at one point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_noise_cell(
    noise: *const TerrellaNoise,
    x: i32,
    z: i32,
    cell: *mut TerrellaCell,
) -> TerrellaStatus {
    unsafe {
        answer(cell, || {
            let noise = value(noise)?;
            let cell = Worley::new(noise.key(), Frequency(noise.frequency)).sample(x, z);
            Ok(TerrellaCell { id: cell.id, nearest: cell.nearest, second: cell.second })
        })
    }
}
