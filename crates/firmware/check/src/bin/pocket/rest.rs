//! Calls whatever else belongs to generation, streaming and saves. It is linked and never run.

use core::hint::black_box as opaque;
use terrella::{
    Block, BlockPos, Budget, ColumnPos, Config, TileRect, World, blueprint::Blueprint,
    item::ItemStack, medium::Medium, terrain::Target,
};

#[inline(never)]
pub fn link(memory: &mut [u32], config: &Config, medium: &mut dyn Medium) {
    opaque(check::typed_seed());
    let Ok(blueprint) = Blueprint::parse(opaque(&[])) else { return };
    let _ = opaque(World::list_damage(memory, config, medium, &mut |loss| _ = opaque(loss)));
    let _ = opaque(World::erase(medium));
    let salvaged =
        &mut World::salvage(memory, config, blueprint, medium, &mut |loss| _ = opaque(loss));
    let Ok(world) = salvaged else { return };

    let (pos, column) = opaque((BlockPos::default(), ColumnPos::ORIGIN));
    let slots: &mut [ItemStack] = opaque(&mut []);
    if let Some(chunk) = world.chunk(pos.chunk()) {
        chunk.fill_column(column.local(), opaque(&mut []));
    }
    world.tiles(opaque(TileRect { corner: column, width: 1, depth: 1 }), opaque(&mut []));
    opaque((
        world.block_id(opaque("")),
        world.transition_mask(column, &|a, b| a.terrain == b.terrain),
    ));
    world.request_commit();
    let _ = opaque(world.tick(column, opaque(0), &mut opaque(Budget::default())));
    let _ = opaque(world.locate(opaque(Target::Town), column, opaque(0)));
    let _ = opaque((world.block(pos), world.counters()));
    let _ = opaque((world.set_block(pos, opaque(Block::AIR)), world.reset_block(pos)));
    let _ = opaque((world.chest(pos), world.set_chest(pos, slots)));
    let _ = opaque((world.sign(pos), world.set_sign(pos, opaque(""))));
    let _ = opaque((world.inventory(0, slots), world.set_inventory(0, slots)));
    let _ = opaque(world.update_records(opaque(1), &mut |_, _| Ok(())));
    let _ = opaque(world.commit());
}
