//! The ground: a texture of 16 × 16 pixels for each kind, whole and with each edge.

use crate::canvas::{Canvas, Rgb, Shades, grain};
use crate::pictures::{Edge, Ground};
use std::f32::consts::TAU;

const SIDE: i32 = 16;
pub const EARTH: [Rgb; 2] = [0x684830, 0x987048];

/// The ground whose tiles a spare one has.
pub fn original(ground: Ground) -> Option<Ground> {
    Some(match ground {
        Ground::OwnDeepLiquid => Ground::DeepWater,
        Ground::OwnLiquid => Ground::Water,
        Ground::OwnSand => Ground::Sand,
        Ground::OwnGravel => Ground::Gravel,
        Ground::OwnDirt => Ground::Dirt,
        Ground::OwnStone => Ground::Stone,
        Ground::OwnDryGrass => Ground::DryGrass,
        Ground::OwnGrass => Ground::Grass,
        Ground::OwnLushGrass => Ground::LushGrass,
        _ => return None,
    })
}

/// From dark to light.
pub fn shades(ground: Ground) -> Shades {
    match ground {
        Ground::DeepWater => [0x2858a8, 0x3068b8, 0x4880c8],
        Ground::Water => [0x4088d0, 0x4898d8, 0x90d0f0],
        Ground::Sand => [0xd8c088, 0xe8d8a0, 0xf8e8c0],
        Ground::Gravel => [0xa89070, 0xc0a880, 0xd8c098],
        Ground::Dirt => [0x886040, 0xa07850, 0xb89068],
        Ground::Stone => [0x808088, 0x9898a0, 0xb0b0b8],
        Ground::DryGrass => [0x88a848, 0xa0c058, 0xc0d070],
        Ground::Grass => [0x58a040, 0x70b848, 0x90d060],
        Ground::LushGrass => [0x389040, 0x48a848, 0x68c058],
        Ground::ColdGrass => [0x508868, 0x68a078, 0x88b890],
        Ground::Snow => [0xd0e0f0, 0xe8f0f8, 0xf8f8f8],
        Ground::Paving => [0xa09888, 0xc8c0a8, 0xd8d0c0],
        Ground::Planks => [0x885828, 0xc08848, 0xd8a860],
        Ground::Brick => [0x783830, 0xb05840, 0xc87858],
        Ground::Masonry => [0x686878, 0x9090a0, 0xb0b0c0],
        Ground::Adobe => [0xc09860, 0xe0c088, 0xf0d8a8],
        Ground::Roof => [0x983028, 0xc84838, 0xe87050],
        Ground::Shingles => [0x483028, 0x705038, 0x906848],
        Ground::Thatch => [0xa88030, 0xd0a848, 0xe8c868],
        spare => shades(original(spare).expect("the others are spares")),
    }
}

/// The foot and the body of the face that shows where this ground drops to the south.
fn face(ground: Ground) -> [Rgb; 2] {
    match ground {
        Ground::DeepWater | Ground::Water => [0xe8f0f8, 0x90d0f0],
        Ground::Sand => [0xa88858, 0xc8a870],
        Ground::Stone | Ground::Paving => [0x505060, 0x686878],
        Ground::Snow => [0x8898b8, 0xb0c0d8],
        Ground::Planks => [0x503018, 0x885828],
        Ground::Brick | Ground::Roof => [0x502020, shades(ground)[0]],
        Ground::Masonry => [0x383848, shades(ground)[0]],
        Ground::Adobe | Ground::Thatch => [0x785028, shades(ground)[0]],
        Ground::Shingles => [0x281818, shades(ground)[0]],
        _ => EARTH,
    }
}

/// The line along the other sides of a drop.
pub fn verge(ground: Ground) -> Rgb {
    match ground {
        Ground::DryGrass => 0x688838,
        Ground::Grass | Ground::LushGrass | Ground::ColdGrass => 0x307040,
        _ => face(ground)[1],
    }
}

/// Which of the ground's shades a pixel has.
fn texture(ground: Ground, x: i32, y: i32, variant: u32) -> usize {
    let speck = |x: i32, y: i32| grain(x.rem_euclid(SIDE), y.rem_euclid(SIDE), variant);
    // Courses of stones or boards, every other one shifted by half.
    let laid = |length: i32, course: i32| {
        let along = (x + y / course % 2 * length / 2) % length;
        match (along, y % course) {
            (_, row) if row == course - 1 => 0,
            (0, _) => 0,
            (_, 0) => 2,
            _ => 1,
        }
    };
    match ground {
        Ground::DeepWater | Ground::Water => {
            let (left, top) = if variant == 0 { (2, 4) } else { (8, 11) };
            match (x - left, y - top) {
                (1 | 2, 0) | (0 | 3 | 4, 1) => 2 * variant as usize,
                _ => 1,
            }
        }
        Ground::DryGrass | Ground::Grass | Ground::LushGrass | Ground::ColdGrass => {
            let tuft = |x, y| speck(x, y) < 1;
            if tuft(x, y) || tuft(x - 1, y + 1) || tuft(x + 1, y + 1) || tuft(x + 1, y + 2) {
                0
            } else {
                1 + usize::from(speck(x, y) > 97 || speck(x, y + 1) > 97)
            }
        }
        Ground::Sand | Ground::Snow => match speck(x, y) {
            0..3 => 0,
            97.. => 2,
            _ => 1,
        },
        Ground::Gravel | Ground::Dirt | Ground::Stone => {
            let pebble = |y| speck(x & !1, y) < 6;
            if pebble(y) { 2 } else { usize::from(!pebble(y - 1)) }
        }
        Ground::Paving => laid(8, 8),
        Ground::Planks => laid(16, 4),
        Ground::Brick | Ground::Masonry | Ground::Adobe => laid(8, 4),
        Ground::Roof | Ground::Shingles => laid(4, 4),
        Ground::Thatch => match (y % 8, grain(x % 8, y % 8 / 3, 4)) {
            (7, _) | (6, ..40) | (_, ..12) => 0,
            (_, 70..) => 2,
            _ => 1,
        },
        _ => unreachable!("a spare has the tiles of its original"),
    }
}

pub fn fill(ground: Ground, variant: u32) -> Canvas {
    Canvas::new(SIDE, SIDE).paint(|x, y| Some(shades(ground)[texture(ground, x, y, variant)]))
}

/// Whether the ground covers a pixel of a tile that has this edge in all four quarters.
fn covers(ground: Ground, edge: Edge, x: i32, y: i32) -> bool {
    let is_built = ground >= Ground::Paving;
    let from_side = |place: i32| place.min(SIDE - 1 - place) as f32 + 0.5;
    let (across, down) = (from_side(x), from_side(y));
    // The wave is zero where two quarters meet, so that any edges join.
    let wave = |along: i32| 0.9 * (TAU * (along as f32 + 0.5) / 8.0).sin();
    let radius = if is_built { 0.0 } else { 8.0 };
    let depth = match edge {
        Edge::InnerCorner => across.max(0.0).hypot(down.max(0.0)),
        Edge::Upright if is_built => across,
        Edge::Level if is_built => down,
        Edge::Upright => across + wave(y),
        Edge::Level => down + wave(x),
        Edge::OuterCorner if across.max(down) >= radius => across.min(down),
        Edge::OuterCorner => radius - (radius - across).hypot(radius - down),
    };
    depth > if is_built { 0.0 } else { 2.0 }
}

/// The ground with one kind of edge in every quarter. If it `drops`, the ground beyond is lower.
pub fn edged(ground: Ground, edge: Edge, drops: bool) -> Canvas {
    let ([dark, _, light], [foot, body]) = (shades(ground), face(ground));
    let covers = |x, y| covers(ground, edge, x, y);
    Canvas::new(SIDE, SIDE).paint(|x, y| {
        let open_below = (1..=3).find(|rows| !covers(x, y + rows));
        let is_rim =
            [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().any(|(dx, dy)| !covers(x + dx, y + dy));
        let is_sunlit = !covers(x - 2, y) || !covers(x, y - 2) || !covers(x, y + 4);
        covers(x, y).then(|| match open_below {
            _ if is_rim && !drops => dark,
            Some(1) if drops => foot,
            Some(_) if drops => body,
            _ if is_rim && ground >= Ground::Paving => foot,
            _ if is_rim => verge(ground),
            _ if drops && is_sunlit => light,
            _ if drops && !covers(x + 2, y) => dark,
            _ => shades(ground)[texture(ground, x, y, 0)],
        })
    })
}
