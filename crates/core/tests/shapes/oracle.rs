//! Shapes as 16 × 16 × 16 cells, written from the manual and not from the engine's boxes.

use crate::{KINDS, PLANET, add};
use std::collections::BTreeMap;
use terrella::blueprint::{BlockDef, BlockStyle};
use terrella::{Block, BlockShape::*, Face, Seed, hash::Key};

/// Blocks amid air.
#[derive(Default)]
pub struct Scene(pub BTreeMap<[i32; 3], Block>);

pub fn def(block: Block) -> BlockDef<'static> {
    PLANET.blocks().unnamed().get(block.id().index()).unwrap()
}

pub fn style(block: Block) -> BlockStyle {
    PLANET.block_style(block.id())
}

/// Every place from `min` up to, but without, `max`.
pub fn places(min: [i32; 3], max: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (min[0]..max[0]).flat_map(move |x| {
        (min[1]..max[1]).flat_map(move |y| (min[2]..max[2]).map(move |z| [x, y, z]))
    })
}

impl Scene {
    /// Four blocks each way from `corner`, of a few kinds, so that equal ones often meet.
    pub fn jumble(seed: i64, corner: [i32; 3]) -> Self {
        let key = Key::new(Seed(seed), 0);
        let blocks = places(corner, add(corner, [4; 3])).filter_map(|[x, y, z]| {
            let [choice, facing, wet, _] = key.hash3(x, y, z).to_le_bytes().map(usize::from);
            let kind = KINDS[key.hash2(choice as i32 % 5, 0) as usize % KINDS.len()];
            let block = kind.with_facing(Face::ALL[facing % 6]).with_waterlogged(wet < 20);
            (choice < 200).then_some(([x, y, z], block))
        });
        Self(blocks.collect())
    }

    pub fn block(&self, at: [i32; 3]) -> Block {
        self.0.get(&at).copied().unwrap_or_default()
    }

    /// Whether a cell, in sixteenths, is part of its block. It is `None` for the shapes that are drawn
    /// as sheets or at a slant.
    pub fn is_filled(&self, cell: [i32; 3]) -> Option<bool> {
        let (at, [x, y, z]) = (cell.map(|i| i >> 4), cell.map(|i| i & 15));
        let block = self.block(at);
        let (shape, is_up) = (style(block).shape, block.facing() == Face::Up);
        // How far ahead and to the right the cell lies, for one who looks towards a face.
        let seen = |facing| match facing {
            Face::South => (z, 15 - x),
            Face::West => (15 - x, 15 - z),
            Face::East => (x, z),
            _ => (15 - z, x),
        };
        let (ahead, right) = seen(block.facing());
        let is_middle = |along: i32, width: i32| (8 - width / 2..8 + width / 2).contains(&along);
        let is_post = |width| is_middle(x, width) && is_middle(z, width);
        let is_arm = || {
            Face::HORIZONTAL.into_iter().any(|side| {
                let other = self.block(add(at, side.normal()));
                let joins =
                    style(other).shape == shape || style(other).shape == Cube && def(other).solid;
                joins && seen(side).0 >= 8 && is_middle(seen(side).1, 2)
            })
        };
        Some(match shape {
            Cube => block != Block::AIR && !def(block).liquid,
            Slab => (y >= 8) == is_up,
            Stairs => y < 8 || ahead >= 8,
            Torch if is_up || block.facing() == Face::Down => is_post(2) && y < 10,
            Fence => is_post(4) || matches!(y, 6..9 | 12..15) && is_arm(),
            Pane => is_post(2) || is_arm(),
            Door => ahead < 3,
            OpenDoor => right < 3,
            Lantern => is_post(if y < 11 { 8 } else { 2 }),
            Sign => is_post(2) || y >= 7 && is_middle(ahead, 2),
            Plant | Torch | Ladder => return None,
            shape => panic!("the oracle lacks {shape:?}"),
        })
    }

    /// Whether a side of a filled cell can be seen.
    pub fn shows(&self, cell: [i32; 3], face: Face) -> bool {
        let front = add(cell, face.normal());
        let [own, other] = [cell, front].map(|cell| self.block(cell.map(|i| i >> 4)));
        let hides = def(other).opaque
            || other.id() == own.id()
            || matches!(style(other).shape, Slab | Stairs);
        front[1] >= 0 && !(hides && self.is_filled(front) == Some(true))
    }
}
