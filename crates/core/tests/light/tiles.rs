//! The light of tiles, held to spreading every lamp by itself.

use super::*;
use std::collections::BTreeMap;
use terrella::light::TileLight;
use terrella::{ColumnPos, Config, WORLD_LIMIT, World};

/// Each tile's lamp, and whether it is a wall.
type Tiles = BTreeMap<(i32, i32), (u8, bool)>;

fn window(centre: ColumnPos) -> impl Iterator<Item = (i32, i32)> {
    let around = |at: i32| at - TileLight::REACH..=at + TileLight::REACH;
    around(centre.z()).flat_map(move |z| around(centre.x()).map(move |x| (x, z)))
}

fn flooded(tiles: &Tiles, centre: ColumnPos) -> BTreeMap<(i32, i32), u8> {
    let is_wall = |x, z| tiles.get(&(x, z)).is_some_and(|tile| tile.1);
    let mut levels: BTreeMap<_, _> = window(centre).map(|at| (at, 0)).collect();
    let mut rays: Vec<_> = tiles.iter().map(|(&at, &(lamp, _))| (at, lamp)).collect();
    while let Some(((x, z), level)) = rays.pop() {
        for (dx, dz) in (0..9).map(|n| (n % 3 - 1, n / 3 - 1)) {
            let loss = [0, 3, 4][(dx * dx + dz * dz) as usize];
            let (to, left) = ((x + dx, z + dz), level.saturating_sub(loss));
            let is_barred = loss == 4 && is_wall(x + dx, z) && is_wall(x, z + dz);
            if let Some(known) = levels.get_mut(&to).filter(|known| **known < left && !is_barred) {
                *known = left;
                rays.extend(Some((to, left)).filter(|_| !is_wall(to.0, to.1)));
            }
        }
    }
    levels
}

#[test]
fn tiles_come_to_the_same_light_after_any_changes_moves_and_budgets() {
    for (seed, start) in (0..).zip([0, -37, WORLD_LIMIT - 200, 200 - WORLD_LIMIT]) {
        let mut centre = ColumnPos::new(start, -start).unwrap();
        let (mut light, mut tiles, mut drawn) =
            (TileLight::new(centre), Tiles::new(), BTreeMap::new());
        for step in 0..3000 {
            let pick =
                |salt: i32, count: u32| (Key::new(Seed(seed), 0).hash2(step, salt) % count) as i32;
            if pick(0, 20) == 0 {
                let far = if pick(1, 40) == 0 { 35 } else { 1 };
                centre = centre.offset((pick(2, 3) - 1) * far, (pick(3, 3) - 1) * far).unwrap();
                light.follow(centre);
            }
            let pos = centre.offset(pick(4, 35) - 17, pick(5, 35) - 17).unwrap();
            let tile = (if pick(6, 12) == 0 { pick(7, 16) as u8 } else { 0 }, pick(8, 3) == 0);
            light.set(pos, tile.0, tile.1);
            tiles.insert((pos.x(), pos.z()), tile);
            let is_inside =
                |&(x, z): &(i32, i32)| (x - centre.x()).abs().max((z - centre.z()).abs()) <= 15;
            tiles.retain(|at, _| is_inside(at));
            drawn.retain(|at, _| is_inside(at));
            let _ = light.update(&mut Budget::new(pick(9, 200) as u32));
            if step % 50 == 49 {
                while !light.update(&mut Budget::new(1)).is_done() {}
                while let Some(pos) = light.take_changed() {
                    drawn.insert((pos.x(), pos.z()), light.level(pos));
                }
                for ((x, z), level) in flooded(&tiles, centre) {
                    let found = light.level(ColumnPos::new(x, z).unwrap());
                    assert_eq!(
                        [found, *drawn.get(&(x, z)).unwrap_or(&0)],
                        [level; 2],
                        "{x}, {z} at {step}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_torch_on_a_tile_is_lit_and_put_out_within_a_few_ticks() {
    let (config, at) = (Config::new(0), ColumnPos::ORIGIN);
    let mut memory = vec![0; config.words()];
    let mut world = World::new(&mut memory, &config, Seed(1), PLANET).unwrap();
    world.load_around(at).unwrap();
    let mut light = TileLight::new(at);
    for (object, lamp) in [(block("torch"), 14), (Block::AIR, 0)] {
        world.set_object(at, object).unwrap();
        light.set(at, world.palette().tile_lamp(&world.tile(at).unwrap()), false);
        let ticks = (1..).find(|_| light.update(&mut Budget::default()).is_done()).unwrap();
        assert!(ticks <= 6, "{ticks}");
        assert_eq!(light.level(at), lamp);
    }
    light.follow(at.offset(1, 1).unwrap());
    assert!(light.update(&mut Budget::new(0)).is_done(), "there is no work in the dark");
    assert_eq!(size_of::<TileLight>(), 1428);
}
