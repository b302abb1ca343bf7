//! All that a player does to the world and to their bag.

use anyhow::{Context, Result};
use terrella::item::{Inventory, ItemStack};
use terrella::life::{EntityId, Life, Survivor};
use terrella::{BlockPos, Face, SignText, World};

pub enum Action {
    Dig { slot: usize, pos: BlockPos },
    Place { slot: usize, pos: BlockPos, facing: Face },
    UseItem { slot: usize, pos: Option<BlockPos> },
    Swing { pos: BlockPos },
    Hit { slot: usize, id: EntityId },
    Throw { slot: usize, count: u8, pos: BlockPos },
    Respawn,
    Move { from: usize, to: usize, count: u8 },
    Craft { row: usize },
    Take { pos: BlockPos, from: usize, to: Option<usize>, count: u8 },
    Put { pos: BlockPos, from: usize, to: Option<usize>, count: u8 },
    Write { pos: BlockPos, text: SignText },
    Conjure { stack: ItemStack },
}

fn transfer(source: &mut Inventory<'_>, from: usize, target: &mut Inventory<'_>, to: Option<usize>, count: u8) {
    let slots = to.map_or(0..target.slots().len(), |to| to..to + 1);
    source.move_to(from, count, &mut target.part(slots)).ok();
}

impl Action {
    pub fn perform(self, world: &mut World<'_>, life: &mut Life<'_>, survivor: &mut Survivor) -> Result<()> {
        let mut in_bag = Ok(());
        match self {
            Self::Dig { slot, pos } => life.dig(world, survivor, slot, pos),
            Self::Place { slot, pos, facing } => life.place(world, survivor, slot, pos, facing),
            Self::UseItem { slot, pos } => life.use_item(world, survivor, slot, pos),
            Self::Swing { pos } => world.swing_door(pos),
            Self::Hit { slot, id } => life.hit(world, survivor, slot, id).map(drop),
            Self::Throw { slot, count, pos } => life.throw(world, survivor, slot, count, pos),
            Self::Respawn => life.respawn(world, survivor),
            Self::Move { from, to, count } => life.rearrange(world, survivor, &mut |bag| _ = bag.move_within(from, to, count)),
            Self::Craft { row } => {
                let recipe = world.blueprint().recipes().get(row).context("there is no such recipe")?;
                life.rearrange(world, survivor, &mut |bag| in_bag = bag.craft_recipe(&recipe).map(drop))
            }
            Self::Take { pos, from, to, count } => life.use_chest(world, survivor, pos, &mut |chest, bag| transfer(chest, from, bag, to, count)),
            Self::Put { pos, from, to, count } => life.use_chest(world, survivor, pos, &mut |chest, bag| transfer(bag, from, chest, to, count)),
            Self::Write { pos, text } => world.set_sign(pos, &text),
            Self::Conjure { stack } => life.rearrange(world, survivor, &mut |bag| in_bag = bag.add(stack)),
        }?;
        Ok(in_bag?)
    }
}
