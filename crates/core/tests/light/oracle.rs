//! A plain flood fill, and smooth light worked out face by face.

use std::collections::VecDeque;
use terrella::blueprint::Blueprint;
use terrella::light::{Light, SmoothLight};
use terrella::mesh::Columns;
use terrella::{Block, Face};

/// The light of 3 × 3 chunks. Places count from the middle one's corner.
pub struct Flooded {
    height: i32,
    is_open: Vec<bool>,
    channels: [Vec<u8>; 2],
}

impl Flooded {
    pub fn new(blueprint: &Blueprint, height: usize, source: &mut dyn Columns) -> Self {
        let kinds: Vec<_> = blueprint.blocks().iter().zip(blueprint.styles()).collect();
        let (mut is_open, mut sky, mut lamp) = (Vec::new(), Vec::new(), Vec::new());
        let mut column = vec![Block::AIR; height];
        for (x, z) in (-16..32).flat_map(|z| (-16..32).map(move |x| (x, z))) {
            let is_there = source.fill(x, z, &mut column);
            let kind = |block: &Block| kinds.get(block.id().index()).filter(|_| is_there);
            let is_roof = |block| kind(block).is_none_or(|(def, _)| def.opaque || def.liquid);
            let roof = column.iter().rposition(is_roof);
            for (y, block) in column.iter().enumerate() {
                is_open.push(kind(block).is_some_and(|(def, _)| !def.opaque));
                sky.push(if Some(y) > roof { 15 } else { 0 });
                lamp.push(kind(block).map_or(0, |(_, row)| row.style.light));
            }
        }
        let mut flooded = Self { height: height as i32, is_open, channels: Default::default() };
        flooded.channels = [sky, lamp].map(|sources| flooded.spread(sources));
        flooded
    }

    fn index(&self, [x, y, z]: [i32; 3]) -> Option<usize> {
        let is_inside =
            (-16..32).contains(&x) && (-16..32).contains(&z) && (0..self.height).contains(&y);
        is_inside.then_some((((z + 16) * 48 + x + 16) * self.height + y) as usize)
    }

    fn spread(&self, mut levels: Vec<u8>) -> Vec<u8> {
        let mut queue: VecDeque<_> = (0..levels.len()).filter(|&at| levels[at] > 1).collect();
        while let Some(from) = queue.pop_front() {
            let (column, y) = (from as i32 / self.height, from as i32 % self.height);
            for [dx, dy, dz] in Face::ALL.map(Face::normal) {
                let to = self.index([column % 48 - 16 + dx, y + dy, column / 48 - 16 + dz]);
                if let Some(to) = to.filter(|&to| self.is_open[to] && levels[to] + 1 < levels[from])
                {
                    levels[to] = levels[from] - 1;
                    queue.push_back(to);
                }
            }
        }
        levels
    }

    pub fn at(&self, place: [i32; 3]) -> Light {
        let light =
            |index: usize| Light { sky: self.channels[0][index], lamp: self.channels[1][index] };
        self.index(place).map_or(Light::OPEN_SKY, light)
    }

    /// The light at one corner of a block's face.
    pub fn corner(&self, block: [i32; 3], face: Face, corner: [i32; 3]) -> SmoothLight {
        let is_open = |at: [i32; 3]| self.index(at).map_or(at[1] >= 0, |index| self.is_open[index]);
        let front: [i32; 3] = std::array::from_fn(|axis| block[axis] + face.normal()[axis]);
        let along: Vec<_> = (0..3).filter(|&axis| face.normal()[axis] == 0).collect();
        let step = |mut at: [i32; 3], axis: usize| {
            at[axis] += if corner[axis] > block[axis] { 1 } else { -1 };
            at
        };
        let mut blocks = vec![front, step(front, along[0]), step(front, along[1])];
        if is_open(blocks[1]) || is_open(blocks[2]) {
            blocks.push(step(blocks[1], along[1]));
        }
        blocks.retain(|&at| is_open(front) && is_open(at));
        let mean = |channel: fn(Light) -> u8| {
            let sum: usize = blocks.iter().map(|&at| usize::from(channel(self.at(at)))).sum();
            (sum * 17 / blocks.len().max(1)) as u8
        };
        SmoothLight { sky: mean(|light| light.sky), lamp: mean(|light| light.lamp) }
    }
}
