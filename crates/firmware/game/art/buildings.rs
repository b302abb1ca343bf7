//! The faces of walls, and what stands in and around buildings.

use crate::canvas::{Canvas, Rgb};
use crate::grounds::shades;
use crate::pictures::{Ground, Prop};
use crate::scenery::{FLAME, GOLD, INK, ROCK, WHITE, WOOD};

const PLASTER: Rgb = 0xf0e0c0;
const GLASS: Rgb = 0x90d0f0;
const CLOTH: [Rgb; 2] = [0x983028, 0xc84838];
const DARK_ROCK: Rgb = 0x484858;

/// The picture of a prop that belongs to a building.
pub fn prop(prop: Prop) -> Option<Canvas> {
    let canvas = Canvas::new(16, 16);
    let wall = |colour| canvas.clone().rect(0..16, 0..16, colour);
    let post = |canvas: Canvas| canvas.rect(6..10, 3..14, WOOD[1]).rect(6..10, 3..5, WOOD[2]);
    let frame = || canvas.clone().rect(0..16, 0..16, ROCK[0]).rect(1..15, 1..16, INK);
    Some(match prop {
        Prop::PlasterFront => wall(PLASTER)
            .rect(0..1, 0..16, WOOD[1])
            .rect(15..16, 0..16, WOOD[1])
            .rect(0..16, 0..2, WOOD[0])
            .rect(0..16, 14..16, ROCK[0]),
        Prop::TimberFront => canvas
            .paint(|_, y| Some(WOOD[[2, 1, 1, 0][y as usize % 4]]))
            .rect(0..16, 0..2, WOOD[0])
            .rect(0..16, 14..16, ROCK[0]),
        Prop::StoneFront => canvas
            .paint(|x, y| {
                let is_joint = y % 4 == 3 || (x + y / 4 * 4) % 8 == 0;
                Some(if is_joint { DARK_ROCK } else { ROCK[0] })
            })
            .rect(0..16, 0..2, ROCK[2])
            .rect(0..16, 2..3, ROCK[1])
            .rect(0..16, 15..16, INK),
        Prop::AdobeFront => wall(shades(Ground::Adobe)[0])
            .rect(0..16, 0..2, shades(Ground::Adobe)[2])
            .paint(|x, y| ((3..5).contains(&y) && (3..5).contains(&(x % 8))).then_some(WOOD[0]))
            .rect(0..16, 15..16, WOOD[1]),
        Prop::Window => canvas
            .rect(4..13, 4..12, WOOD[0])
            .rect(5..12, 5..11, GLASS)
            .rect(8..9, 5..11, WOOD[0])
            .dots(&[(5, 5), (6, 5), (5, 6)], WHITE),
        Prop::Door => canvas
            .rect(2..14, 2..16, PLASTER)
            .rect(3..13, 3..16, WOOD[0])
            .rect(4..12, 4..16, WOOD[1])
            .rect(7..8, 4..16, WOOD[0])
            .dots(&[(10, 10), (10, 11)], GOLD),
        Prop::Arch => canvas
            .ball((8.0, 9.0), (7.0, 7.5), [ROCK[2]; 3])
            .rect(1..15, 9..16, ROCK[2])
            .ball((8.0, 9.0), (5.0, 5.5), [INK; 3])
            .rect(3..13, 9..16, INK),
        Prop::Mat => canvas.rect(2..14, 4..12, CLOTH[0]).rect(4..12, 6..10, CLOTH[1]),
        Prop::Shade => canvas.paint(|x, y| (y % 2 == 0 && (x + y / 2) % 2 == 0).then_some(INK)),
        Prop::Chimney => canvas
            .rect(4..12, 2..14, ROCK[0])
            .rect(4..12, 2..8, ROCK[2])
            .rect(6..10, 4..6, INK)
            .dots(&[(5, 10), (6, 10), (9, 12), (10, 12)], ROCK[1])
            .outlined(INK),
        Prop::Chest => canvas
            .rect(2..14, 4..14, WOOD[1])
            .rect(2..14, 4..8, WOOD[2])
            .rect(2..14, 8..9, WOOD[0])
            .paint(|x, y| ([4, 11].contains(&x) && (4..14).contains(&y)).then_some(GOLD))
            .rect(7..9, 7..11, GOLD)
            .outlined(INK),
        Prop::Sign => post(canvas)
            .rect(1..15, 2..10, WOOD[2])
            .rect(3..13, 4..5, WOOD[0])
            .rect(3..10, 7..8, WOOD[0])
            .outlined(INK),
        Prop::Post => post(canvas).outlined(WOOD[0]),
        Prop::Fence => {
            post(canvas.rect(0..16, 6..8, WOOD[2]).rect(0..16, 10..12, WOOD[2])).outlined(WOOD[0])
        }
        Prop::UprightFence => post(canvas.rect(7..9, 0..16, WOOD[2])).outlined(WOOD[0]),
        Prop::Lamp => canvas
            .rect(7..9, 7..15, WOOD[1])
            .rect(5..11, 2..7, FLAME)
            .rect(6..10, 3..6, GOLD)
            .rect(6..10, 1..2, WOOD[0])
            .outlined(INK),
        Prop::Bed => canvas
            .rect(2..14, 1..15, WHITE)
            .rect(2..14, 6..15, CLOTH[1])
            .rect(2..14, 6..7, CLOTH[0])
            .outlined(WOOD[0]),
        Prop::Table => canvas
            .rect(2..4, 10..15, WOOD[0])
            .rect(12..14, 10..15, WOOD[0])
            .rect(1..15, 3..11, WOOD[1])
            .ball((8.0, 6.5), (2.6, 2.0), [WHITE; 3])
            .outlined(INK),
        Prop::Ladder => canvas.paint(|x, y| {
            ([4, 11].contains(&x) || (4..12).contains(&x) && y % 4 == 1).then_some(WOOD[0])
        }),
        Prop::Furnace => canvas
            .rect(2..14, 2..15, ROCK[0])
            .rect(2..14, 2..6, ROCK[2])
            .rect(2..14, 6..7, ROCK[1])
            .rect(5..11, 8..14, INK)
            .rect(6..10, 11..14, FLAME)
            .dots(&[(7, 10), (7, 12), (8, 12), (7, 13), (8, 13)], GOLD)
            .outlined(INK),
        Prop::Pit => wall(INK),
        Prop::StairsDown => frame().paint(|x, y| {
            let step = (15 - y) / 4;
            let is_tread = (1 + step..15 - step).contains(&x) && y % 4 != 3 && y > 0;
            is_tread.then_some([ROCK[2], ROCK[1], ROCK[0], DARK_ROCK][step as usize])
        }),
        Prop::StairsUp => frame().paint(|x, y| {
            let shade = [WHITE, ROCK[2], ROCK[2], ROCK[1]][y as usize / 4];
            (1..15).contains(&x).then_some(if y % 4 == 3 { DARK_ROCK } else { shade })
        }),
        _ => return None,
    })
}
