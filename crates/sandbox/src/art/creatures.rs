//! Creatures and players as a few coloured boxes. They face north, and are measured in sixteenths.

use super::picture::{Pixel, rgb, tone};
use terrella::blueprint::Temper;

/// How a box moves with its creature's stride.
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Still,
    /// It swings from its top, with the stride or against it.
    Swings(f32),
}

#[derive(Clone, Copy)]
pub struct Part {
    pub min: [f32; 3],
    pub size: [f32; 3],
    pub colour: Pixel,
    pub gait: Gait,
    pub shines: bool,
}

const EYE: Pixel = rgb(0x1c1a20);
const SKIN: Pixel = rgb(0xd9a47c);

#[derive(Default)]
struct Body(Vec<Part>);

impl Body {
    /// A box whose middle lies so far to the side, from a height and a depth on.
    fn part(mut self, [x, y, z]: [f32; 3], size: [f32; 3], colour: Pixel) -> Self {
        let min = [x - size[0] / 2.0, y, z];
        self.0.push(Part { min, size, colour, gait: Gait::Still, shines: false });
        self
    }

    fn pair(self, [x, y, z]: [f32; 3], size: [f32; 3], colour: Pixel) -> Self {
        self.part([-x, y, z], size, colour).part([x, y, z], size, colour)
    }

    fn limbs(self, at: [f32; 3], size: [f32; 3], colour: Pixel, swing: f32) -> Self {
        let mut body = self.pair(at, size, colour);
        for (part, side) in body.0.iter_mut().rev().zip([1.0, -1.0]) {
            part.gait = Gait::Swings(side * swing);
        }
        body
    }

    fn eyes(self, [x, y, z]: [f32; 3], colour: Pixel) -> Self {
        let mut body = self.pair([x, y, z - 0.2], [1.4, 1.4, 0.2], colour);
        body.0.iter_mut().rev().take(2).for_each(|eye| eye.shines = colour != EYE);
        body
    }
}

/// A body of this width, on legs of this length.
fn beast(width: f32, legs: f32, coat: Pixel, head: Pixel) -> Body {
    Body::default()
        .part([0.0, legs, -7.0], [width, 8.0, 15.0], coat)
        .limbs([width / 2.0 - 1.8, 0.0, -6.0], [3.0, legs + 1.0, 3.0], tone(head, -0.15), 1.0)
        .limbs([width / 2.0 - 1.8, 0.0, 4.0], [3.0, legs + 1.0, 3.0], tone(head, -0.15), -1.0)
        .part([0.0, legs + 3.5, -12.0], [6.0, 6.0, 6.0], head)
        .part([0.0, legs + 3.0, 8.0], [1.5, 4.0, 1.2], tone(coat, -0.2))
}

fn sheep() -> Body {
    let (wool, face) = (rgb(0xece8dc), rgb(0xa8917c));
    beast(10.0, 5.0, wool, face)
        .part([0.0, 13.5, -11.0], [7.0, 2.0, 6.0], wool)
        .pair([4.0, 12.0, -9.0], [2.0, 1.2, 2.0], face)
        .eyes([1.8, 11.0, -12.0], EYE)
}

fn pig(hide: Pixel) -> Body {
    beast(9.0, 3.5, hide, hide)
        .part([0.0, 7.5, -13.2], [3.4, 2.4, 1.2], tone(hide, -0.22))
        .pair([2.4, 13.0, -9.0], [1.8, 1.6, 1.0], tone(hide, -0.15))
        .eyes([2.0, 10.4, -12.0], EYE)
}

fn cow() -> Body {
    let (hide, white) = (rgb(0x6b4630), rgb(0xe8e2d6));
    beast(10.0, 7.0, hide, hide)
        .part([0.0, 10.0, -1.0], [10.3, 5.2, 5.0], white)
        .part([0.0, 10.4, -13.0], [4.6, 2.8, 1.2], rgb(0xd2a090))
        .pair([3.2, 16.0, -9.5], [1.2, 2.4, 1.2], white)
        .eyes([2.0, 14.0, -12.0], EYE)
}

fn deer() -> Body {
    let (hide, horn) = (rgb(0xa9743f), rgb(0xe0d2b0));
    beast(7.0, 9.0, hide, hide)
        .part([0.0, 12.6, -14.0], [3.0, 2.6, 2.0], tone(hide, -0.4))
        .pair([2.0, 18.5, -8.5], [0.8, 5.0, 0.8], horn)
        .pair([3.0, 21.0, -8.5], [3.0, 0.8, 0.8], horn)
        .eyes([2.0, 16.0, -12.0], EYE)
}

fn wolf() -> Body {
    let fur = rgb(0x7d7f86);
    beast(6.5, 6.0, fur, fur)
        .part([0.0, 9.6, -15.0], [3.0, 2.8, 3.0], tone(fur, -0.3))
        .pair([2.0, 15.5, -8.5], [1.8, 2.2, 1.0], tone(fur, -0.3))
        .eyes([1.8, 13.0, -12.0], rgb(0xffd04a))
}

fn spider() -> Body {
    let shell = rgb(0x3d3340);
    let body = Body::default()
        .part([0.0, 3.5, 0.0], [9.0, 7.0, 9.0], shell)
        .part([0.0, 3.0, -7.0], [6.0, 5.0, 7.0], tone(shell, 0.25))
        .eyes([1.5, 5.6, -7.0], rgb(0xff4030));
    [(-6.0, 1.0), (-3.0, -1.0), (0.0, 1.0), (3.0, -1.0)].into_iter().fold(
        body,
        |body, (z, swing)| {
            let hips = body.pair([6.0, 6.0, z], [6.0, 1.2, 1.2], shell);
            hips.limbs([9.0, 0.0, z], [1.1, 7.0, 1.1], tone(shell, 0.3), 0.6 * swing)
        },
    )
}

/// Without arms. `limb` is the width of a leg.
fn upright(limb: f32, [skin, shirt, trousers, eye]: [Pixel; 4]) -> Body {
    Body::default()
        .limbs([2.0, 0.0, -limb / 2.0], [limb, 11.5, limb], trousers, 1.0)
        .part([0.0, 11.0, -2.0], [4.0 + limb, 10.5, 4.0], shirt)
        .part([0.0, 21.5, -3.5], [7.0, 7.0, 7.0], skin)
        .part([0.0, 22.8, -3.7], [2.4, 0.7, 0.2], tone(skin, -0.4))
        .eyes([1.7, 24.6, -3.5], eye)
}

fn person(shirt: Pixel, hair: Pixel) -> Body {
    upright(3.7, [SKIN, shirt, rgb(0x4a4458), EYE])
        .limbs([5.4, 11.5, -1.5], [3.0, 10.0, 3.0], tone(shirt, -0.12), -0.8)
        .part([0.0, 27.0, -3.8], [7.6, 2.0, 7.6], hair)
        .part([0.0, 22.5, 0.0], [7.6, 4.5, 3.8], hair)
}

fn ghoul() -> Body {
    let skin = rgb(0x7f9a6a);
    upright(3.6, [skin, rgb(0x5b4a66), rgb(0x3f3a34), rgb(0xffe060)]).pair(
        [5.2, 17.8, -9.0],
        [2.8, 2.8, 11.0],
        skin,
    )
}

fn skeleton() -> Body {
    let bone = rgb(0xdcd8c6);
    let body = upright(1.8, [bone, rgb(0x46423e), bone, rgb(0x70e0ff)]);
    let body = body.limbs([4.2, 11.0, -0.9], [1.8, 10.0, 1.8], bone, -0.8);
    let rib = |body: Body, y| body.part([0.0, y, -2.3], [6.4, 1.3, 4.6], bone);
    [11.0, 15.0, 17.5, 20.0].into_iter().fold(body, rib)
}

fn dye(number: usize) -> Pixel {
    const DYES: [u32; 7] = [0x3c78c8, 0xc8503c, 0xd8a830, 0x9058b8, 0x30a8b0, 0xd870a0, 0x48a060];
    rgb(DYES[number % DYES.len()])
}

/// The boxes of a creature. The ending of its name chooses them, so a `cave_spider` is a spider.
/// Any other name goes by the temper.
pub fn creature(name: &str, temper: Temper) -> Vec<Part> {
    let is = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let body = match temper {
        _ if is(&["sheep", "goat"]) => sheep(),
        _ if is(&["pig"]) => pig(rgb(0xe8a39c)),
        _ if is(&["boar"]) => pig(rgb(0x6f5a48)),
        _ if is(&["cow"]) => cow(),
        _ if is(&["deer"]) => deer(),
        _ if is(&["wolf"]) => wolf(),
        _ if is(&["spider"]) => spider(),
        _ if is(&["skeleton"]) => skeleton(),
        Temper::Hostile => ghoul(),
        Temper::Townsfolk => person(rgb(0x9a7448), rgb(0x8a8478))
            .part([0.0, 28.0, -5.5], [11.0, 0.8, 11.0], rgb(0xd8bc68))
            .part([0.0, 28.8, -3.0], [6.0, 2.0, 6.0], rgb(0xd8bc68)),
        _ => pig(dye(name.bytes().map(usize::from).sum())),
    };
    body.0
}

/// The boxes of a player, in a shirt whose colour follows from their seat.
pub fn player(seat: usize) -> Vec<Part> {
    person(dye(seat), rgb(0x54381e)).0
}
