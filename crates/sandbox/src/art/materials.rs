//! Textures that repeat, each painted around a block's own colour so that the horizon matches them.

use super::picture::{CLEAR, Pixel, SIDE, cloud, grain, rgb, stone_at, tone};

/// Paints one pixel of a material of this colour.
pub type Painter = fn(Pixel, i32, i32) -> Pixel;

const DIRT: Pixel = rgb(0x86613f);
const STONE: Pixel = rgb(0x8a8d91);
const IRON: Pixel = rgb(0x3b3a3f);

/// The painter for a texture's name. Endings count, so a designer's `oak_planks` are planks too.
pub fn by_name(name: &str) -> Option<Painter> {
    const ENDINGS: &[(&[&str], Painter)] = &[
        (&["grass_side", "podzol_side"], turf_side),
        (&["grass", "podzol", "moss"], turf),
        (&["dirt", "mud"], earth),
        (&["cobblestone"], cobbles),
        (&["sandstone"], strata),
        (&["stone", "basalt"], rock),
        (&["sand", "snow", "plaster", "wool"], powder),
        (&["gravel"], gravel),
        (&["ore"], ore),
        (&["log_top"], rings),
        (&["birch_log"], birch),
        (&["log"], bark),
        (&["cactus"], cactus),
        (&["planks"], planks),
        (&["sign"], board),
        (&["chest_top"], lid),
        (&["chest"], chest),
        (&["furnace_top"], cobbles),
        (&["furnace"], furnace),
        (&["door_top"], door_top),
        (&["door"], door),
        (&["ladder"], ladder),
        (&["mossy_bricks"], mossy_bricks),
        (&["bricks", "adobe"], ashlar),
        (&["brick"], bricks),
        (&["tiles"], tiles),
        (&["thatch"], thatch),
        (&["farmland"], furrows),
        (&["leaves", "needles"], leaves),
        (&["glass"], glass),
        (&["water", "ice", "lava"], ripples),
        (&["magma"], magma),
    ];
    let fits = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    ENDINGS.iter().find(|(endings, _)| fits(endings)).map(|&(_, painter)| painter)
}

/// Few tones look drawn, where many look like static.
fn stepped(value: f32) -> f32 {
    (value * 2.5).round() / 2.5
}

pub fn rock(colour: Pixel, x: i32, y: i32) -> Pixel {
    let ledges = cloud(1, [8, 2], x, y) + 0.5 * cloud(2, [4, 4], x, y) + 0.3 * grain(3, x, y);
    tone(colour, 0.11 * stepped(ledges))
}

fn turf(colour: Pixel, x: i32, y: i32) -> Pixel {
    let blades = 0.7 * grain(4, x, (y + x % 2) / 2 % 8) + 0.6 * cloud(5, [4, 4], x, y);
    tone(colour, 0.1 * stepped(blades))
}

fn turf_side(colour: Pixel, x: i32, y: i32) -> Pixel {
    match y - (5.5 + 1.8 * grain(6, x, 0)) as i32 {
        ..0 => turf(colour, x, y),
        0 => tone(colour, -0.25),
        1 => tone(DIRT, -0.25),
        _ => earth(DIRT, x, y),
    }
}

fn earth(colour: Pixel, x: i32, y: i32) -> Pixel {
    let pebble = if grain(7, x / 2, y) > 0.9 { 0.22 } else { 0.0 };
    tone(colour, 0.13 * stepped(cloud(8, [2, 2], x, y) + 0.3 * grain(9, x, y)) + pebble)
}

fn powder(colour: Pixel, x: i32, y: i32) -> Pixel {
    tone(colour, 0.035 * stepped(cloud(10, [8, 2], x, y) + 0.7 * grain(11, x, y)) - 0.015)
}

fn gravel(colour: Pixel, x: i32, y: i32) -> Pixel {
    tone(colour, 0.14 * stepped(grain(12, (x + y / 2) / 2 % 8, y / 2) + 0.4 * grain(13, x, y)))
}

fn strata(colour: Pixel, x: i32, y: i32) -> Pixel {
    tone(colour, 0.12 * stepped(cloud(14, [16, 2], x, y) + 0.5 * cloud(15, [4, 1], x, y)))
}

fn cobbles(colour: Pixel, x: i32, y: i32) -> Pixel {
    let (stone, is_joint) = stone_at(16, x, y);
    let rim = if stone_at(16, x, y - 1).1 { 0.2 } else { 0.06 };
    let face = rim + 0.12 * grain(17, stone, 0) + 0.04 * grain(18, x, y);
    tone(colour, if is_joint { -0.3 } else { face })
}

fn magma(colour: Pixel, x: i32, y: i32) -> Pixel {
    let crust = tone(colour, -0.4 + 0.15 * grain(19, x, y));
    if stone_at(20, x, y).1 { rgb(0xffb23c) } else { crust }
}

fn ore(colour: Pixel, x: i32, y: i32) -> Pixel {
    let is_vein = |y: i32| cloud(21, [2, 2], x, y.rem_euclid(SIDE)) > 0.38;
    match (is_vein(y), is_vein(y - 1)) {
        (true, false) => tone(colour, 0.25),
        (true, true) => tone(colour, -0.08),
        (false, true) => tone(STONE, -0.28),
        (false, false) => rock(STONE, x, y),
    }
}

fn bark(colour: Pixel, x: i32, y: i32) -> Pixel {
    tone(colour, 0.2 * stepped(cloud(22, [1, 8], x, y) + 0.25 * grain(23, x, y)))
}

fn birch(colour: Pixel, x: i32, y: i32) -> Pixel {
    if cloud(24, [4, 1], x, y) > 0.62 { rgb(0x4a443c) } else { powder(colour, y, x) }
}

fn rings(colour: Pixel, x: i32, y: i32) -> Pixel {
    match (2 * x - 15).abs().max((2 * y - 15).abs()) / 2 {
        7 => bark(colour, x, y),
        ring => tone(rgb(0xbf9b5f), 0.04 * grain(25, x, y) - 0.16 * (ring % 2) as f32),
    }
}

fn cactus(colour: Pixel, x: i32, y: i32) -> Pixel {
    let is_spine = x % 4 == 1 && (y + x / 4 * 2) % 4 == 0;
    if is_spine { rgb(0xe9e3b4) } else { tone(colour, [-0.22, 0.12, 0.05, -0.05][x as usize % 4]) }
}

pub fn planks(colour: Pixel, x: i32, y: i32) -> Pixel {
    let is_joint = y % 4 == 3 || x == [3, 12, 7, 14][y as usize / 4];
    let wood = 0.05 + 0.06 * grain(26, y / 4, 0) + 0.08 * stepped(cloud(27, [8, 1], x, y));
    tone(colour, if is_joint { -0.24 } else { wood })
}

/// One piece of wood, on which writing shows well.
fn board(colour: Pixel, x: i32, y: i32) -> Pixel {
    let is_rim = x == 0 || x == 15 || y == 0 || y >= 8;
    tone(colour, 0.05 * stepped(cloud(27, [8, 1], x, y)) - if is_rim { 0.25 } else { 0.0 })
}

/// Blocks of a size in staggered courses, with a lit upper edge. `None` is the mortar.
fn course(colour: Pixel, [width, height]: [i32; 2], x: i32, y: i32) -> Option<Pixel> {
    let along = (x + y / height % 2 * width / 2) % SIDE;
    let edge = if y % height == 0 || along % width == 0 { 0.14 } else { 0.03 };
    let wear = 0.07 * grain(28, along / width, y / height) + 0.05 * cloud(29, [2, 2], x, y);
    (y % height < height - 1 && along % width < width - 1).then(|| tone(colour, edge + wear))
}

fn ashlar(colour: Pixel, x: i32, y: i32) -> Pixel {
    course(colour, [16, 8], (x + 4) % SIDE, y).unwrap_or(tone(colour, -0.26))
}

fn bricks(colour: Pixel, x: i32, y: i32) -> Pixel {
    course(tone(colour, -0.1), [8, 4], x, y).unwrap_or(rgb(0xa8917e))
}

fn mossy_bricks(colour: Pixel, x: i32, y: i32) -> Pixel {
    let is_moss = cloud(30, [4, 4], x, y) + 0.3 * grain(31, x, y) > 0.1;
    if is_moss { turf(tone(colour, -0.12), x, y) } else { ashlar(tone(STONE, -0.06), x, y) }
}

fn tiles(colour: Pixel, x: i32, y: i32) -> Pixel {
    let along = (x + y / 4 % 2 * 2) % SIDE;
    let curve =
        [-0.14, 0.1, 0.06, -0.02][along as usize % 4] + [-0.2, 0.0, 0.08, 0.14][y as usize % 4];
    tone(colour, curve + 0.07 * grain(32, along / 4, y / 4))
}

fn thatch(colour: Pixel, x: i32, y: i32) -> Pixel {
    let layer = (y + (1.5 + 1.5 * grain(33, x, 0)) as i32) % 8;
    tone(colour, 0.13 * stepped(cloud(34, [1, 8], x, y)) + 0.035 * layer as f32 - 0.12)
}

fn furrows(colour: Pixel, x: i32, y: i32) -> Pixel {
    tone(earth(colour, x, y), [0.16, 0.05, -0.2, -0.04][y as usize % 4])
}

fn lid(colour: Pixel, x: i32, y: i32) -> Pixel {
    match (x, y) {
        (0 | 15, _) | (_, 0 | 15) => tone(colour, -0.5),
        (3 | 12, _) => tone(IRON, 0.3 * grain(35, x, y / 2)),
        _ => planks(colour, x / 8, y),
    }
}

fn chest(colour: Pixel, x: i32, y: i32) -> Pixel {
    match (x, y) {
        (7..=8, 7) => IRON,
        (6..=9, 4..=8) => tone(rgb(0xd9b44a), 0.5 - 0.09 * y as f32),
        (_, 5) => tone(colour, -0.6),
        _ => lid(colour, x, y),
    }
}

fn furnace(colour: Pixel, x: i32, y: i32) -> Pixel {
    match (x, y) {
        (4..=11, 12..=13) if grain(42, x, y) > -0.3 => tone(rgb(0xe8702a), 0.4 * grain(43, x, y)),
        (5..=10, 8) | (4..=11, 9..=13) | (4..=11, 3..=4) => rgb(0x1e1b1c),
        (_, 0 | 6 | 15) => tone(colour, 0.16),
        _ => cobbles(colour, x, y),
    }
}

fn door(colour: Pixel, x: i32, y: i32) -> Pixel {
    match (x, y) {
        (12..=13, 0..=1) => rgb(0xd9b44a),
        (0..=8, 10..=11) => tone(IRON, 0.2 * grain(36, x, y)),
        (0 | 15, _) => tone(colour, -0.3),
        _ => planks(colour, 0, x),
    }
}

fn door_top(colour: Pixel, x: i32, y: i32) -> Pixel {
    match (x, y) {
        (4..=6 | 9..=11, 3..=5 | 7..=9) => CLEAR,
        (3..=12, 2..=10) | (_, 0) => tone(colour, -0.3),
        _ => door(colour, x, (y + 14) % SIDE + 2 * i32::from(y < 4)),
    }
}

pub fn ladder(colour: Pixel, x: i32, y: i32) -> Pixel {
    match (x, y % 4) {
        (2 | 12, _) | (1..=14, 1) => tone(colour, 0.1 + 0.06 * grain(37, x, y)),
        (3 | 13, _) | (1..=14, 2) => tone(colour, -0.22),
        _ => CLEAR,
    }
}

pub fn leaves(colour: Pixel, x: i32, y: i32) -> Pixel {
    let clump = |y: i32| cloud(38, [2, 2], x, y % SIDE) + 0.35 * grain(39, x, y % SIDE);
    let lit = 0.14 * stepped(clump(y)) + 0.1 * stepped(clump(y + 1) - clump(y));
    if clump(y) < -0.5 { CLEAR } else { tone(colour, lit) }
}

pub fn glass(colour: Pixel, x: i32, y: i32) -> Pixel {
    let [red, green, blue, _] = colour;
    match (x, y, x + y) {
        (0 | 15, ..) | (_, 0 | 15, _) => tone(colour, -0.2),
        (2..=8, 2.., 8 | 10) | (11..=13, _, 24) => [255, 255, 255, 150],
        _ => [red, green, blue, 56],
    }
}

pub fn ripples(colour: Pixel, x: i32, y: i32) -> Pixel {
    tone(colour, 0.09 * stepped(cloud(40, [8, 2], x, y) + 0.5 * cloud(41, [4, 4], x, y)))
}

pub fn hide(x: i32, y: i32) -> Pixel {
    tone(rgb(0xeeeeee), 0.06 * stepped(cloud(44, [2, 2], x, y) + 0.4 * grain(45, x, y)))
}

/// Cracks that spread from the middle as `progress` goes from 0 to 1.
pub fn cracks(progress: f32, x: i32, y: i32) -> Pixel {
    let from_middle = (x as f32 - 7.5).hypot(y as f32 - 7.5) + grain(46, x, y);
    let is_crack = stone_at(47, x, y).1 && from_middle < 1.5 + 8.5 * progress;
    if is_crack { rgb(0x1a1816) } else { CLEAR }
}
