//! Compiles the Rust samples. Each page has a function here, whose arguments and items are what its
//! samples take for granted. None is ever called.
//!
//! A sample may name what `terrella` has at its root, and has to import all else itself. Those of the
//! first pages that a user sees import everything.
#![allow(dead_code, unreachable_code, unused_assignments, unused_mut, unused_variables)]
#![allow(clippy::single_match, clippy::unnecessary_operation)]

type Outcome = Result<(), Box<dyn std::error::Error>>;

macro_rules! samples {
    ($page:literal) => {{
        include!(concat!(env!("OUT_DIR"), "/", $page));
        Ok(())
    }};
}

/// A value of whatever type is asked for.
fn any<T>() -> T {
    unreachable!("samples are only compiled")
}

fn readme(elapsed_ms: u32) -> Outcome {
    samples!("README.md")
}

fn getting_started(mut world: terrella::World, elapsed_ms: u32) -> Outcome {
    let mut player: terrella::ColumnPos = any();
    fn draw(_: terrella::ColumnPos, _: Option<terrella::Tile>) {}
    samples!("docs/getting-started.md")
}

fn core_readme() -> Outcome {
    samples!("crates/core/README.md")
}

fn export_readme() -> Outcome {
    samples!("crates/export/README.md")
}

fn link_readme() -> Outcome {
    samples!("crates/gba-link/README.md")
}

mod with_the_root_imported {
    use super::{Outcome, any};
    use terrella::*;

    const CONFIG: Config = Config::new(4);

    fn save_readme(memory: &mut [u32], seed: Seed, blueprint: blueprint::Blueprint) -> Outcome {
        samples!("crates/gba-save/README.md")
    }

    fn host_readme(mut memory: Vec<u32>, seed: Seed, blueprint: blueprint::Blueprint) -> Outcome {
        samples!("crates/host/README.md")
    }

    fn blueprints(blueprint: blueprint::Blueprint, block: BlockId, item: item::ItemId) -> Outcome {
        samples!("docs/blueprints.md")
    }

    fn game_state(mut world: World, mut memory: Vec<u32>, mut sram: medium::Sram) -> Outcome {
        const CROPS: u8 = 0;
        const COINS: u8 = 0;
        const NAME: u8 = 1;
        let (seed, blueprint): (Seed, blueprint::Blueprint) = any();
        let (host_pos, guest_pos, arrival, north_west): (
            ColumnPos,
            ColumnPos,
            ColumnPos,
            ColumnPos,
        ) = any();
        let (corner, opposite, planted, coins): (BlockPos, BlockPos, [u8; 4], u32) = any();
        let (elapsed_ms, mut budget): (u32, Budget) = any();
        fn redraw(_: DimensionId, _: Change) {}
        fn redraw_all() {}
        fn show(_: &[u8], _: u64, _: u32) {}
        fn plot<X, T>(_: X, _: X, _: T) {}
        samples!("docs/game-state.md")
    }

    fn horizon(world: World, player: ColumnPos, mut budget: Budget) -> Outcome {
        let chunk_meshes: std::collections::HashMap<ChunkPos, Vec<mesh::Quad>> = any();
        samples!("docs/horizon.md")
    }

    fn life(mut world: World, steering: life::Steering, elapsed_ms: u32) -> Outcome {
        const GOLD: u8 = 0;
        let (mut seller, mut farmer, gold): (life::Survivor, life::Survivor, u32) = any();
        fn draw(_: life::Body, _: physics::Point, _: Face) {}
        samples!("docs/life.md")
    }

    fn light(mut world: World, mut mesher: mesh::Mesher, mut lighter: light::Lighter) -> Outcome {
        let (pos, player, column, tile): (BlockPos, ColumnPos, ColumnPos, Tile) = any();
        let (daylight, is_wall): (u8, bool) = any();
        fn shade(_: ColumnPos, _: u8) {}
        samples!("docs/light.md")
    }

    fn meshes(mut world: World, quad: mesh::Quad) -> Outcome {
        samples!("docs/meshes.md")
    }

    fn multiplayer(mut world: World, mut life: life::Life, mut walker: life::Walker) -> Outcome {
        let (home, pos, slot, steering): (BlockPos, BlockPos, u8, life::Steering) = any();
        let (nonce, elapsed_ms, mut budget): (u32, u32, Budget) = any();
        let (packet, mut buffer): (Vec<u8>, [u8; 1100]) = any();
        let (world_memory, dimensions): (&mut [u32], &mut [Dimension]) = any();
        const GOLD: u8 = 0;
        let (mut host, id): (terrella_net::Host, terrella_net::PlayerId) = any();
        let equip: fn(&mut World, &mut life::Survivor) -> Outcome = any();
        type Verdict = Result<(), terrella_net::Refusal>;
        let trade: fn(&mut Transaction, &mut life::Survivor, BlockPos, [u8; 8]) -> Verdict = any();
        samples!("docs/multiplayer.md")
    }

    fn names(mut generator: terrain::Generator, ship_id: u64) -> Outcome {
        let [harbour, column, first, last]: [ColumnPos; 4] = any();
        fn show(_: &str) {}
        fn label(_: ColumnPos, _: &str) {}
        samples!("docs/names.md")
    }

    fn noise() -> Outcome {
        samples!("docs/noise.md")
    }

    fn playing(mut world: World, hit: physics::Hit, camera: camera::Camera) -> Outcome {
        let (mut slots, slot, recipe): ([item::ItemStack; 36], usize, blueprint::RecipeDef) = any();
        let (chest, pos, id, picked, stone): (BlockPos, BlockPos, BlockId, Block, Block) = any();
        let (clicked_face, heading, feet, eye): (Face, Face, physics::Point, physics::Point) =
            any();
        let ([dx, dy, dz], [yaw, pitch, width, height]): ([i32; 3], [f32; 4]) = any();
        let (seed, [overworld, caves]): (Seed, [blueprint::Blueprint; 2]) = any();
        let (player, elapsed_ms): (ColumnPos, u32) = any();
        let meshes: std::collections::HashMap<ChunkPos, Vec<mesh::Quad>> = any();
        let mut owned: terrella_host::owned::OwnedWorld = any();
        const BAG: u8 = 1;
        fn draw(_: &[mesh::Quad], _: [f32; 3]) {}
        samples!("docs/playing.md")
    }

    fn porting<D>(memory: &mut [u32], medium: &mut dyn medium::Medium, driver: D) -> Outcome
    where
        D: embedded_storage::nor_flash::NorFlash,
    {
        let (blueprint, flags): (blueprint::Blueprint, u16) = any();
        fn show_the_error() -> ! {
            unreachable!()
        }
        struct MemoryCard;
        impl MemoryCard {
            fn read_at(&self, _: u32, _: &mut [u8]) -> std::io::Result<()> {
                any()
            }
            fn write_at(&self, _: u32, _: &[u8]) -> std::io::Result<()> {
                any()
            }
        }
        samples!("docs/porting.md")
    }

    fn saves(mut world: World, [player, tree]: [ColumnPos; 2], elapsed_ms: u32) -> Outcome {
        const HEALTH: u8 = 0;
        let mut budget: Budget = any();
        samples!("docs/saves.md")
    }

    fn structures(mut world: World, player: BlockPos) -> Outcome {
        fn show(_: &str) {}
        samples!("docs/structures.md")
    }
}
