//! How long a survivor digs, and what that takes away and yields.

use super::Life;
use super::actions::{deed, gear, wear};
use super::drops::{Gains, TRUNK_BLOCKS, Tree};
use super::growth::is_grown_leaves;
use super::scene::Spot;
use super::spawn_points::list_dropped;
use super::survivor::Survivor;
use super::traits::TraitTable;
use super::upkeep::luck;
use crate::blueprint::{Behaviour, GearDef, MaterialDef, Rules, Tool};
use crate::item::ItemStack;
use crate::{Block, BlockPos, EditError, Transaction, World};

/// Without the tier that it needs, a block takes so many times as long.
const TOO_HARD: u32 = 3;

fn material(rules: Rules<'_>, block: Block) -> MaterialDef {
    rules.row(block.id().index()).unwrap_or(MaterialDef::PLAIN)
}

fn yields_to(material: MaterialDef, gear: GearDef) -> bool {
    material.tier == 0 || material.tool == gear.tool && gear.tier >= material.tier
}

/// The heights of a trunk that has grown from a sapling, if `pos` is a part of one.
fn grown_trunk(
    world: &Transaction<'_, '_>,
    rules: Rules<'_>,
    traits: TraitTable<'_>,
    pos: BlockPos,
) -> Option<[u8; 2]> {
    let view = world.editable(pos).ok()?;
    let run =
        view.edits.run_at(pos.local()).filter(|run| traits.of(run.block).is(Behaviour::Trunk))?;
    let above = view.edits.run_at(pos.local().column.at(run.last.checked_add(1)?))?;
    (is_grown_leaves(rules, above.block) && usize::from(run.last - run.first) < TRUNK_BLOCKS)
        .then_some([run.first, run.last])
}

impl Life<'_> {
    /// How long it takes to dig a block with what is held, unless it cannot be dug. The game waits that
    /// long, and then calls [`dig`](Self::dig).
    pub fn dig_ms(world: &World<'_>, block: Block, held: ItemStack) -> Option<u32> {
        let rules = world.blueprint().rules();
        let (material, gear) = (material(rules, block), gear(rules, held));
        let speed =
            if gear.tool == material.tool && gear.tool != Tool::Hand { gear.speed } else { 1 };
        let ms = 10
            * u32::from(material.hardness)
            * if yields_to(material, gear) { 1 } else { TOO_HARD };
        let is_there = block != Block::AIR && !world.palette().is_liquid(block);
        (is_there && material.behaviour != Behaviour::Fixed).then(|| ms / u32::from(speed))
    }

    /// Digs a block with what is in `slot`, which wears. A trunk fells its tree. What the block drops goes
    /// into the bag as far as it fits, and the rest lies there, as does all that a chest held. The lowest
    /// layer of the world stays.
    pub fn dig(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
        slot: usize,
        pos: BlockPos,
    ) -> Result<(), EditError> {
        self.act(world, |scene| {
            let (rules, traits, luck, now) =
                (scene.rules, scene.state.traits, luck(scene), scene.now);
            deed(scene, survivor, &mut |world, survivor| {
                let block = world.grown_block(pos, rules, now)?;
                let (material, held) = (material(rules, block), gear(rules, survivor.slot(slot)));
                let is_fixed = pos.y() == 0
                    || material.behaviour == Behaviour::Fixed && !survivor.is_creative();
                if is_fixed || traits.gives_way(block) {
                    return Err(EditError::WrongBlock);
                }
                let is_trunk = |tree: &Tree| {
                    (tree.foot..tree.foot.saturating_add(tree.blocks)).contains(&pos.y())
                };
                let tree = (material.behaviour == Behaviour::Trunk)
                    .then(|| Tree::at(&world.editable(pos).ok()?, traits, pos.column()));
                let gains = if let Some(tree) =
                    tree.flatten().filter(is_trunk).filter(|tree| tree.left == tree.blocks)
                {
                    tree.fell(world, luck, pos.column())?
                } else if let Some([first, last]) = grown_trunk(world, rules, traits, pos) {
                    let mut gains = Gains::default();
                    luck.block(world, block.id(), pos, i32::from(last - first) + 1, &mut gains);
                    world.put_span(pos.column(), first..=last, Block::AIR).map(|()| gains)?
                } else {
                    world.break_block(pos, luck, now)?
                };
                if material.hardness > 0 {
                    wear(rules, survivor, slot);
                }
                let is_earned = yields_to(material, held) && !survivor.is_creative();
                if is_earned { gains.hand_over(world, survivor.slots_mut(), pos) } else { Ok(()) }
            })?;
            list_dropped(scene, Spot { pos, ..survivor.spot() });
            Ok(())
        })
    }
}
