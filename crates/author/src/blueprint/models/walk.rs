//! Proves that a dungeon's pieces can be walked, however they are put together, by a player who is
//! two blocks tall and jumps one.

use super::{Blocks, OwnedModel};
use std::collections::BTreeSet;
use terrella::BlockShape;
use terrella::blueprint::{EntityKind, Side, VoxelKind};

type Spot = [i32; 3];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Space {
    Free,
    Floor,
    /// It stops a walker and gives no footing, or it may be anything.
    Barred,
}

/// Pieces, one on another from y = 0 up. What the top one keeps from `ground` up is open air.
struct Stack<'a> {
    pieces: Vec<&'a OwnedModel>,
    ground: Option<i32>,
    blocks: &'a Blocks<'a>,
}

impl Stack<'_> {
    fn entry(&self, [x, mut y, z]: Spot) -> Option<&super::Entry> {
        self.pieces.iter().find_map(|piece| {
            y -= i32::from(piece.size[1]);
            piece.entry([x, y + i32::from(piece.size[1]), z])
        })
    }

    fn space(&self, at: Spot) -> Space {
        let is_over =
            [at[0], at[2]].iter().all(|at| (0..self.pieces[0].size[0].into()).contains(at));
        match (self.entry(at).filter(|entry| entry.kind != VoxelKind::Keep), self.ground) {
            (None, Some(ground)) if is_over && at[1] >= ground => Space::Free,
            (None, Some(ground)) if is_over && at[1] + 1 == ground => Space::Floor,
            (None, _) => Space::Barred,
            (Some(entry), _) if entry.kind == VoxelKind::Connector => Space::Free,
            (Some(entry), _) if self.blocks.shape(entry.block) == BlockShape::Fence => {
                Space::Barred
            }
            (Some(entry), _)
                if self.blocks.is_solid(entry.block) && !self.blocks.is_door(entry.block) =>
            {
                Space::Floor
            }
            _ => Space::Free,
        }
    }

    fn is_free(&self, [x, y, z]: Spot, blocks: i32) -> bool {
        (y..y + blocks).all(|y| self.space([x, y, z]) == Space::Free)
    }

    fn can_stand(&self, at @ [x, y, z]: Spot) -> bool {
        self.is_free(at, 2) && self.space([x, y - 1, z]) == Space::Floor
    }

    fn is_connector(&self, at: Spot) -> bool {
        self.entry(at).is_some_and(|entry| entry.kind == VoxelKind::Connector)
    }

    /// Where one gets by steps that can be taken back. A connector may be walled up, so no way leads
    /// on from one but the first.
    fn reach(&self, start: Spot) -> BTreeSet<Spot> {
        let (mut seen, mut next) = (BTreeSet::from([start]), vec![start]);
        while let Some(from @ [x, y, z]) = next.pop() {
            let steps = Side::ALL.iter().flat_map(|side| {
                [-1, 0, 1].map(|up| [x + side.step()[0], y + up, z + side.step()[1]])
            });
            for to in steps.filter(|&to| self.can_stand(to)) {
                let lower = if to[1] < y { to } else { from };
                if self.is_free(lower, 2 + (to[1] - y).abs())
                    && seen.insert(to)
                    && !self.is_connector(to)
                {
                    next.push(to);
                }
            }
        }
        seen
    }

    /// Refuses unless the lowest piece's doorways and every chest can be reached from `start`.
    fn check(&self, start: Spot, level: i32) -> Result<(), String> {
        let reached = self.reach(start);
        for (side, doorway) in doorways(self.pieces[0], level) {
            if !reached.contains(&doorway) {
                return Err(format!(
                    "no way on foot leads to its connector in the {} and back",
                    side.name()
                ));
            }
        }
        let mut bottom = 0;
        for piece in &self.pieces {
            for [x, y, z] in (0..piece.voxels.len()).map(|index| piece.position(index)) {
                let is_chest = piece
                    .entry([x, y, z])
                    .is_some_and(|it| self.blocks.entity(it.block) == EntityKind::Chest);
                let is_beside = |side: &Side| {
                    let stand = |feet| [x + side.step()[0], bottom + feet, z + side.step()[1]];
                    (y - 1..=y + 1).any(|feet| {
                        reached.contains(&stand(feet)) && !self.is_connector(stand(feet))
                    })
                };
                if is_chest && !Side::ALL.iter().any(is_beside) {
                    return Err(format!(
                        "no way on foot leads to the chest at {x},{y},{z} of `{}` and back",
                        piece.name
                    ));
                }
            }
            bottom += i32::from(piece.size[1]);
        }
        Ok(())
    }
}

fn connectors(piece: &OwnedModel) -> impl Iterator<Item = Spot> {
    let all = (0..piece.voxels.len()).map(|index| piece.position(index));
    all.filter(|&at| piece.entry(at).is_some_and(|entry| entry.kind == VoxelKind::Connector))
}

/// The columns in the middle of each side that has a connector. An even side has two.
fn doorways(piece: &OwnedModel, level: i32) -> Vec<(Side, Spot)> {
    let last = i32::from(piece.size[0]) - 1;
    let gaps = |[x, _, z]: Spot| [last - z, x, z, last - x];
    let sides = BTreeSet::from_iter(
        connectors(piece)
            .filter_map(|at| Side::ALL.iter().min_by_key(|&&side| gaps(at)[side as usize])),
    );
    let spot = |side: Side, along| {
        [[along, level, last], [0, level, along], [along, level, 0], [last, level, along]]
            [side as usize]
    };
    sides
        .into_iter()
        .flat_map(|&side| [last / 2, (last + 1) / 2].map(|along| (side, spot(side, along))))
        .collect()
}

/// The layer at which a walker's feet pass the connectors of a dungeon with this landing.
fn level_of(landing: &OwnedModel) -> i32 {
    connectors(landing).map(|[_, y, _]| y).min().unwrap_or(0)
}

/// Says what keeps a walker from a part of a room.
pub(in crate::blueprint) fn check_room(
    room: &OwnedModel,
    landing: &OwnedModel,
    blocks: &Blocks,
) -> Result<(), String> {
    let (stack, level) = (Stack { pieces: vec![room], ground: None, blocks }, level_of(landing));
    let doorways = doorways(room, level);
    if doorways.is_empty() {
        return Err("a room needs a connector".into());
    }
    for (side, doorway) in doorways {
        if !stack.can_stand(doorway) || !stack.is_connector(doorway) {
            return Err(format!(
                "its connector in the {} has to fill the middle of that side, in layers {level} and {} like the landing's, over a floor",
                side.name(),
                level + 1
            ));
        }
        stack.check(doorway, level)?;
    }
    Ok(())
}

/// Says what keeps a walker from going down from outside an entrance to its landing's connectors.
pub(in crate::blueprint) fn check_shaft(
    [entrance, stairs, landing]: [&OwnedModel; 3],
    sink: u8,
    blocks: &Blocks,
) -> Result<(), String> {
    for flights in 0..=2 {
        let mut pieces = [vec![landing], vec![stairs; flights]].concat();
        let ground =
            pieces.iter().map(|piece| i32::from(piece.size[1])).sum::<i32>() + i32::from(sink);
        pieces.push(entrance);
        let (stack, last) =
            (Stack { pieces, ground: Some(ground), blocks }, i32::from(entrance.size[0]) - 1);
        let rim = (0..=last).flat_map(|at| {
            [[at, ground, 0], [at, ground, last], [0, ground, at], [last, ground, at]]
        });
        let mut outcome = Err("no way on foot leads into it from the ground around".to_owned());
        for start in rim.filter(|&at| stack.can_stand(at)) {
            outcome = outcome.or_else(|_| stack.check(start, level_of(landing)));
        }
        outcome.map_err(|cause| {
            format!("with {flights} flights of stairs between it and the landing, {cause}")
        })?;
    }
    Ok(())
}
