//! Trees, plants and rocks.

use crate::buildings;
use crate::canvas::{Canvas, Rgb, Shades, grain};
use crate::pictures::{Prop, Tall};

pub const LEAVES: Shades = [0x206030, 0x308038, 0x58a848];
pub const WOOD: Shades = [0x503018, 0x885828, 0xc08848];
pub const INK: Rgb = 0x202830;
pub const WHITE: Rgb = 0xf8f8f8;
pub const GOLD: Rgb = 0xf8d048;
pub const NEEDLES: Shades = [0x184838, 0x286848, 0x489060];
pub const FRONDS: Shades = [0x287830, 0x48a038, 0x88c848];
pub const ROCK: Shades = [0x686878, 0x9898a0, 0xc0c0c8];
const PETAL: Rgb = 0xf878a0;
pub const BANNER: Rgb = 0xc84838;
pub const FLAME: Rgb = 0xf87820;
pub const LEAF_OUTLINE: Rgb = 0x103820;

pub fn prop(prop: Prop) -> Canvas {
    let canvas = Canvas::new(16, 16);
    let boulder =
        || canvas.clone().ball((7.5, 9.5), (6.0, 4.5), ROCK).ball((11.5, 12.0), (3.0, 2.5), ROCK);
    match prop {
        Prop::Flowers => [(4, 4, PETAL), (11, 6, WHITE), (6, 11, PETAL)].into_iter().fold(
            canvas.clone(),
            |canvas, (x, y, colour)| {
                canvas
                    .dots(&[(x, y + 2), (x, y + 3), (x + 1, y + 2)], LEAVES[1])
                    .dots(&[(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], colour)
                    .dots(&[(x, y)], GOLD)
            },
        ),
        Prop::Bush => canvas
            .ball((8.0, 7.5), (4.5, 4.0), LEAVES)
            .ball((5.0, 10.5), (3.8, 3.5), LEAVES)
            .ball((11.0, 10.5), (3.8, 3.5), LEAVES)
            .dots(&[(5, 9), (9, 6), (11, 11)], PETAL)
            .outlined(LEAF_OUTLINE),
        Prop::Rock => boulder().outlined(INK),
        Prop::Ore => {
            boulder().dots(&[(5, 8), (6, 8), (8, 11), (9, 7), (4, 11)], GOLD).outlined(INK)
        }
        Prop::Cactus => canvas
            .rect(3..13, 8..10, LEAVES[1])
            .ball((3.5, 7.0), (1.5, 3.0), LEAVES)
            .ball((12.5, 6.0), (1.5, 3.5), LEAVES)
            .ball((8.0, 8.5), (2.4, 7.0), LEAVES)
            .outlined(LEAF_OUTLINE),
        Prop::Sapling => canvas
            .rect(7..9, 10..15, WOOD[1])
            .ball((8.0, 6.5), (5.5, 5.5), LEAVES)
            .outlined(LEAF_OUTLINE),
        Prop::Seedling => canvas
            .rect(7..9, 8..14, WOOD[1])
            .ball((5.5, 7.5), (2.6, 1.8), LEAVES)
            .ball((10.5, 5.5), (2.6, 1.8), LEAVES)
            .outlined(LEAF_OUTLINE),
        Prop::Sprouts => crop(2, [LEAVES[1], FRONDS[2]]),
        Prop::Stalks => crop(5, [LEAVES[1], FRONDS[2]]),
        Prop::Wheat => crop(7, [WOOD[2], GOLD]),
        Prop::Lava => canvas.paint(|x, y| {
            let is_corner = x.min(15 - x) + y.min(15 - y) < 2;
            (!is_corner).then(|| [BANNER, FLAME, FLAME, GOLD][grain(x / 3, y / 2, 5) as usize / 28])
        }),
        Prop::Torch => canvas
            .rect(7..9, 7..15, WOOD[1])
            .rect(6..10, 7..9, WOOD[0])
            .ball((8.0, 4.8), (2.6, 3.0), [FLAME; 3])
            .dots(&[(8, 1)], FLAME)
            .rect(7..9, 4..7, GOLD)
            .dots(&[(7, 6), (8, 6)], WHITE)
            .outlined(INK),
        _ => buildings::prop(prop).expect("every prop has a picture"),
    }
}

/// Two furrows of plants so many pixels high, with the colours of their stems and tips.
fn crop(height: i32, [stem, tip]: [Rgb; 2]) -> Canvas {
    let soil = Canvas::new(16, 16).paint(|x, y| {
        ((1..15).contains(&x) && (1..15).contains(&y)).then_some(WOOD[usize::from(y % 7 > 1)])
    });
    soil.paint(|x, y| {
        let up = (14 - y).rem_euclid(7) + (grain(x / 3, 0, 3) % 2) as i32;
        match x % 3 {
            _ if !(1..15).contains(&x) || !(1..15).contains(&y) || up > height => None,
            1 => Some(if 2 * up > height { tip } else { stem }),
            2 => (2 * up >= height && up < height).then_some(tip),
            _ => None,
        }
    })
}

/// The foot is in the middle of the lowest 16 rows, and the top 20 rows stay empty.
pub fn tall(tall: Tall) -> Canvas {
    let canvas = Canvas::new(32, 64);
    let trunk = |top, half: i32| {
        let bark = canvas.clone().rect(16 - half..16 + half, top..60, WOOD[1]);
        bark.rect(15 - half..17 + half, 59..61, WOOD[1]).rect(
            15 + half..16 + half,
            top..61,
            WOOD[0],
        )
    };
    let drawn = match tall {
        Tall::RoundTree => {
            [(16, 30, 9), (8, 37, 7), (24, 37, 7), (11, 44, 7), (21, 44, 7), (16, 38, 8)]
                .into_iter()
                .fold(trunk(46, 2), |canvas, (x, y, radius)| {
                    canvas.ball((x as f32, y as f32), (radius as f32, radius as f32), LEAVES)
                })
                .outlined(LEAF_OUTLINE)
        }
        Tall::ConeTree => [(38, 17, 14.0), (29, 17, 11.0), (21, 15, 7.5)]
            .into_iter()
            .fold(trunk(50, 2), |canvas, (top, rows, half_width)| {
                bough(canvas, top, rows, half_width)
            })
            .outlined(LEAF_OUTLINE),
        Tall::FlatTree => [(16, 27, 10), (8, 33, 7), (24, 33, 7), (16, 34, 8)]
            .into_iter()
            .fold(trunk(36, 1), |canvas, (x, y, radius)| {
                canvas.ball((x as f32, y as f32), (radius as f32, 5.0), FRONDS)
            })
            .outlined(LEAF_OUTLINE),
        Tall::Tower => canvas
            .clone()
            .paint(|x, y| {
                let is_gap = y < 35 && x % 4 >= 2;
                let is_joint = y % 4 == 3 || (x + y / 4 * 3) % 6 == 0;
                let shade = if is_joint { 0 } else { 1 + usize::from(x < 14) };
                ((8..26).contains(&x) && (32..62).contains(&y) && !is_gap).then_some(ROCK[shade])
            })
            .rect(14..20, 53..62, WOOD[0])
            .rect(16..18, 41..46, INK)
            .rect(16..17, 21..33, WOOD[1])
            .rect(17..25, 21..26, BANNER)
            .outlined(INK),
        _ => unreachable!("a spare has the tiles of its original"),
    };
    drawn.shadowed((17.0, 60.0), (11.0, 4.0), LEAF_OUTLINE)
}

/// One tier of a conifer.
fn bough(canvas: Canvas, top: i32, rows: i32, half_width: f32) -> Canvas {
    canvas.paint(|x, y| {
        let down = (y - top + 1) as f32 / rows as f32;
        let across = (x as f32 - 15.5) / (half_width * down);
        let is_notch = y == top + rows - 1 && x % 4 < 2;
        let dusk = across + down * down + grain(x, y, 2) as f32 / 250.0;
        let shade = usize::from(dusk < 1.0) + usize::from(dusk < 0.25);
        (down > 0.0 && down <= 1.0 && across.abs() <= 1.0 && !is_notch).then_some(NEEDLES[shade])
    })
}
