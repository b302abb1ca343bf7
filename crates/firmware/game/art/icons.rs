//! Items.

use crate::canvas::{Canvas, Rgb, Shades, grain};
use crate::grounds::shades;
use crate::pictures::{Ground, Icon, Prop};
use crate::scenery::{self, BANNER, FLAME, GOLD, INK, LEAVES, ROCK, WHITE, WOOD};

const STEEL: Shades = [ROCK[1], 0xd8e0e8, WHITE];
const GILT: Shades = [0xc89830, GOLD, 0xf8e890];
const SOOT: Shades = [0x303038, 0x484858, ROCK[0]];
const RUST: Shades = [0x885828, 0xc89878, 0xf0c8a8];
const RED: Shades = [0x983028, 0xe04040, 0xf87060];
const GLASS: Shades = [0x4898d8, 0x90d0f0, WHITE];
const CRUST: Shades = [WOOD[1], WOOD[2], 0xe8c868];
const TIMBER: Shades = [WOOD[1], WOOD[2], WOOD[2]];

pub fn icon(icon: Icon) -> Canvas {
    let canvas = Canvas::new(16, 16);
    let drawn = match icon {
        Icon::Torch => return scenery::prop(Prop::Torch),
        Icon::Chest => return scenery::prop(Prop::Chest),
        Icon::Sign => return scenery::prop(Prop::Sign),
        Icon::Fence => return scenery::prop(Prop::Fence),
        Icon::Door => return scenery::prop(Prop::Door),
        Icon::Sapling => return scenery::prop(Prop::Seedling),
        Icon::Furnace => return scenery::prop(Prop::Furnace),
        Icon::Ladder => return scenery::prop(Prop::Ladder).outlined(WOOD[2]),
        Icon::Log => canvas
            .stroke((5.5, 10.0), (11.0, 6.0), 3.0, WOOD[1])
            .stroke((7.0, 11.0), (12.5, 7.0), 0.6, WOOD[0])
            .ball((5.0, 10.0), (2.6, 2.8), [CRUST[2]; 3])
            .dots(&[(4, 10), (5, 9)], WOOD[2]),
        Icon::Planks => cube(CRUST).rect(3..13, 8..9, WOOD[1]).rect(3..13, 11..12, WOOD[1]),
        Icon::Sack => canvas.rect(6..10, 2..6, WOOD[2]).ball((8.0, 9.5), (5.0, 4.5), CRUST).rect(
            6..10,
            4..5,
            BANNER,
        ),
        Icon::Stick => handle(),
        Icon::Stone => speckled(ROCK),
        Icon::Dirt => speckled(shades(Ground::Dirt)),
        Icon::Sand => speckled(shades(Ground::Sand)),
        Icon::Snow => speckled(shades(Ground::Snow)),
        Icon::Bricks => cube(shades(Ground::Brick)).paint(|x, y| {
            let is_joint = y % 3 == 0 || (x + y / 3 * 2) % 4 == 0;
            ((3..13).contains(&x) && (6..13).contains(&y) && is_joint).then_some(ROCK[2])
        }),
        Icon::Glass => cube(GLASS).stroke((5.0, 11.0), (8.0, 8.0), 0.5, WHITE),
        Icon::Wool => lump([ROCK[2], WHITE, WHITE]),
        Icon::Iron => ingot(STEEL),
        Icon::Gold => ingot(GILT),
        Icon::Coal => lump(SOOT),
        Icon::RawIron => lump(RUST),
        Icon::RawGold => lump(GILT),
        Icon::Coin => canvas.ball((8.0, 8.0), (4.0, 4.6), GILT).rect(7..9, 6..10, GILT[0]),
        Icon::Gem => canvas.paint(|x, y| {
            let across = (2 * x - 15).abs() / 2;
            let shade = if y < 7 { 2 } else { usize::from(x < 8) };
            (y > 3 && across < (y - 1).min(13 - y)).then_some(GLASS[shade])
        }),
        Icon::Bread => canvas
            .ball((8.0, 8.5), (6.0, 3.6), CRUST)
            .dots(&[(5, 6), (6, 7), (8, 6), (9, 7), (11, 7)], WOOD[1]),
        Icon::Wheat => {
            [(4.0, 5.0), (8.0, 3.0), (12.0, 5.0)].into_iter().fold(canvas, |canvas, ear| {
                canvas.stroke((8.0, 13.5), ear, 0.6, GILT[0]).ball(ear, (1.5, 2.2), GILT)
            })
        }
        Icon::Seeds => [(5.0, 6.0), (10.5, 5.5), (8.0, 9.0), (4.5, 11.0), (11.5, 11.0)]
            .into_iter()
            .fold(canvas, |canvas, at| canvas.ball(at, (1.4, 1.7), [CRUST[2]; 3])),
        Icon::Apple => canvas.ball((8.0, 9.0), (4.6, 4.2), RED).rect(7..8, 3..6, WOOD[1]).rect(
            8..11,
            3..4,
            LEAVES[2],
        ),
        Icon::Meat => joint([BANNER, 0xf878a0, 0xf8c8a0]),
        Icon::Roast => joint(WOOD),
        Icon::Bucket => bucket(SOOT[0]),
        Icon::WaterBucket => bucket(GLASS[0]),
        Icon::LavaBucket => bucket(FLAME),
        Icon::WoodenPickaxe => pickaxe(TIMBER),
        Icon::StonePickaxe => pickaxe(ROCK),
        Icon::IronPickaxe => pickaxe(STEEL),
        Icon::Axe => {
            handle().stroke((7.0, 4.5), (9.0, 3.5), 2.0, ROCK[2]).rect(9..13, 5..7, ROCK[1])
        }
        Icon::Shovel => handle().ball((11.0, 5.0), (3.0, 3.0), ROCK),
        Icon::WoodenSword => sword(TIMBER),
        Icon::StoneSword => sword(ROCK),
        Icon::IronSword => sword(STEEL),
    };
    drawn.outlined(INK)
}

fn cube([dark, plain, light]: Shades) -> Canvas {
    Canvas::new(16, 16).rect(3..13, 3..13, plain).rect(3..13, 3..6, light).rect(12..13, 6..13, dark)
}

fn speckled(shades: Shades) -> Canvas {
    cube(shades).paint(|x, y| {
        ((3..13).contains(&x) && (6..13).contains(&y) && grain(x, y, 4) < 22).then_some(shades[0])
    })
}

fn lump(shades: Shades) -> Canvas {
    Canvas::new(16, 16).ball((7.0, 7.5), (4.0, 3.8), shades).ball((10.0, 10.0), (3.2, 2.8), shades)
}

fn ingot([dark, plain, light]: Shades) -> Canvas {
    Canvas::new(16, 16).rect(2..14, 8..12, plain).rect(3..13, 5..8, light).rect(2..14, 11..12, dark)
}

fn joint(flesh: Shades) -> Canvas {
    Canvas::new(16, 16).stroke((3.5, 12.5), (8.0, 8.0), 1.2, WHITE).ball(
        (9.5, 6.5),
        (4.4, 4.2),
        flesh,
    )
}

fn bucket(content: Rgb) -> Canvas {
    let side = |x: i32, y: i32| {
        let is_within = (5..14).contains(&y) && (2 * x - 15).abs() < 12 - y / 3;
        is_within.then_some(STEEL[usize::from(x < 9)])
    };
    Canvas::new(16, 16).paint(side).ball((8.0, 5.5), (5.4, 2.6), [STEEL[2]; 3]).ball(
        (8.0, 5.5),
        (4.2, 1.6),
        [content; 3],
    )
}

fn handle() -> Canvas {
    Canvas::new(16, 16).stroke((3.0, 13.0), (11.5, 4.5), 0.9, WOOD[1])
}

fn pickaxe(head: Shades) -> Canvas {
    handle().stroke((4.5, 2.5), (11.0, 4.5), 1.1, head[2]).stroke(
        (11.5, 5.0),
        (13.5, 11.5),
        1.1,
        head[1],
    )
}

fn sword(blade: Shades) -> Canvas {
    Canvas::new(16, 16)
        .stroke((2.5, 13.5), (6.0, 10.0), 0.9, WOOD[1])
        .stroke((6.5, 9.5), (13.0, 3.0), 1.4, blade[1])
        .stroke((6.5, 8.5), (12.5, 2.5), 0.5, blade[2])
        .stroke((3.5, 8.5), (7.5, 12.5), 0.8, GILT[0])
}
