//! Links meshes, physics and items, to show that they need no floating point. It is never run.
#![no_std]
#![no_main]

use core::hint::black_box as opaque;
use terrella::{
    Block, BlockPos, Budget,
    blueprint::presets,
    item::{Inventory, ItemStack},
    mesh::Mesher,
    physics::{Aabb, Obstacle, Obstacles, Point, Vector, pick},
};

struct Anywhere;

impl Obstacles for Anywhere {
    fn obstacle(&self, _: BlockPos) -> Obstacle {
        opaque(Obstacle::Solid)
    }
}

board::program!(main);

fn main() {
    let blueprint = opaque(presets::CLASSIC.blueprint());
    if let Ok(mut mesher) = Mesher::new(&blueprint, opaque(&mut [])) {
        mesher.begin(opaque(Default::default()));
        let mut columns = |_, _, blocks: &mut [Block]| opaque(blocks).is_empty();
        let batch = mesher.resume(&mut columns, opaque(&mut []), &mut opaque(Budget::default()));
        batch.solid.iter().for_each(|quad| _ = opaque(quad.vertices()));
    }

    let (point, vector) = opaque((Point::corner(BlockPos::default()), Vector::new(1, 2, 3)));
    opaque(pick(&Anywhere, point, vector));
    if let Ok(mut body) = Aabb::new(point, vector) {
        opaque(body.move_by(&Anywhere, vector));
    }

    let mut inventory = Inventory::new(opaque(&mut []), &blueprint);
    let _ = opaque(inventory.add(opaque(ItemStack::EMPTY)));
    let _ = opaque(inventory.craft(opaque(&mut [ItemStack::EMPTY; 9])));
}
