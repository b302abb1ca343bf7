use super::*;
use std::collections::BTreeMap;
use terrella::blueprint::presets;
use terrella::light::Lighter;
use terrella::medium::Sram;
use terrella::mesh::Mesher;
use terrella::{Block, Budget, ColumnPos, Config, Dimension, Opening, Seed, ViewerId, WORLD_LIMIT};

type Meshes = BTreeMap<ChunkPos, ChunkMesh>;

fn world(radius: u8) -> World<'static> {
    let config = Config::new(radius);
    let (memory, chip) = (vec![0; config.words()].leak(), vec![0; 32 * 1024].leak());
    let medium = Box::leak(Box::new(Sram::new(chip)));
    World::create(memory, &config, Seed(7), presets::CONTINENT.blueprint(), medium).unwrap()
}

struct Stepped(Worker, Vec<Terrain<'static>>);

impl Stepped {
    fn take_jobs(&self) -> Vec<Job> {
        self.0.jobs.try_iter().collect()
    }

    fn serve(&self, jobs: impl Iterator<Item = Job>) {
        self.0.serve(&self.1, jobs);
    }
}

/// A pool whose worker has no thread, so that a test decides when each job is done.
fn stepped_pool(world: &mut World<'static>) -> (Pool<'static>, Stepped) {
    let mut kept = None;
    let keep = |_, worker, world: &World<'static>| {
        kept = Some(Stepped(worker, Terrain::all(world)));
        Ok(())
    };
    (Pool::start(world, NonZeroUsize::MIN, keep).unwrap(), kept.unwrap())
}

fn frame(pool: &mut Pool, world: &mut World, player: ColumnPos, meshes: &mut Meshes) {
    world.tick(player, 16, &mut { Budget::UNLIMITED }).unwrap();
    meshes.extend(pool.update(world).into_iter().map(|mesh| (mesh.pos, mesh)));
    meshes.retain(|&pos, _| world.is_resident(pos));
}

fn settle(
    pool: &mut Pool,
    worker: &Stepped,
    world: &mut World,
    at: ColumnPos,
    meshes: &mut Meshes,
) {
    for _ in 0..8 {
        worker.serve(worker.take_jobs().into_iter());
        frame(pool, world, at, meshes);
    }
    assert!(pool.is_idle(world));
}

/// What one thread makes of the world as it is now.
fn meshed_here(world: &mut World, options: Options) -> Meshes {
    let mut workspace = vec![0; Mesher::workspace_words(world.height())];
    let mut mesher = world.palette().mesher(&mut workspace).unwrap();
    let mut meshes = Meshes::new();
    world.mark_all_meshes_stale();
    while let Some(pos) = world.take_stale_mesh() {
        let mut quads = Vec::new();
        mesher.mesh(options, &mut world.surroundings(pos), |quad| quads.push(quad));
        let (water, solid) = quads.into_iter().partition(|quad| quad.is_water());
        meshes.insert(
            pos,
            ChunkMesh { dimension: world.dimension_id(), pos, solid, water, lit: Vec::new() },
        );
    }
    meshes
}

fn column(x: i32, z: i32) -> ColumnPos {
    ColumnPos::new(x, z).unwrap()
}

fn dig_top(world: &mut World, at: ColumnPos) {
    world.set_block(at.at(world.tile(at).unwrap().height - 1), Block::AIR).unwrap();
}

#[test]
fn threads_give_what_one_thread_gives() {
    for (workers, player) in [(1, column(-40, 7)), (3, column(WORLD_LIMIT - 16, -WORLD_LIMIT))] {
        let (mut pooled, mut alone, mut meshes) = (world(3), world(3), Meshes::new());
        thread::scope(|scope| {
            let workers = NonZeroUsize::new(workers).unwrap();
            let mut pool = Pool::scoped(scope, &mut pooled, workers).unwrap();
            frame(&mut pool, &mut pooled, column(5000, 0), &mut meshes);
            while !pooled.is_resident(player.chunk()) {
                frame(&mut pool, &mut pooled, player, &mut meshes);
                thread::yield_now();
            }
            dig_top(&mut pooled, player);
            while !pool.is_idle(&pooled) {
                frame(&mut pool, &mut pooled, player, &mut meshes);
                thread::yield_now();
            }
        });
        alone.load_around(player).unwrap();
        dig_top(&mut alone, player);
        assert_eq!(meshes.len() as u32, alone.counters().resident);
        assert!(meshes == meshed_here(&mut alone, Options::DEFAULT));
    }
}

#[test]
fn jobs_come_nearest_first_and_a_teleport_drops_the_old_ones() {
    let (mut world, mut meshes) = (world(3), Meshes::new());
    let (mut pool, worker) = stepped_pool(&mut world);
    frame(&mut pool, &mut world, ColumnPos::ORIGIN, &mut meshes);
    assert_eq!((world.counters().generated, pool.open_jobs()), (0, 49));

    let player = column(-900, 900);
    frame(&mut pool, &mut world, player, &mut meshes);
    let jobs = worker.take_jobs();
    let distances: Vec<_> = jobs.iter().map(|job| job.place().1.distance(player.chunk())).collect();
    assert_eq!(distances, [vec![0], vec![1; 8], vec![2; 16], vec![3; 24]].concat());
}

#[test]
fn the_workers_get_a_large_square_in_its_first_frame_at_the_default_budget() {
    let mut world = world(10);
    let (mut pool, _worker) = stepped_pool(&mut world);
    for player in [ColumnPos::ORIGIN, column(-900, 900)] {
        world.tick(player, 16, &mut Budget::default()).unwrap();
        pool.update(&mut world);
        assert_eq!(pool.open_jobs(), 21 * 21);
    }
}

#[test]
fn results_for_a_place_that_was_left_are_dropped() {
    let (mut world, mut meshes) = (world(1), Meshes::new());
    let (mut pool, worker) = stepped_pool(&mut world);
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    dig_top(&mut world, column(8, 8));
    frame(&mut pool, &mut world, column(-8, 8), &mut meshes);
    worker.serve(worker.take_jobs().into_iter());

    world.tick(column(900, 0), 16, &mut { Budget::UNLIMITED }).unwrap();
    assert_eq!(pool.update(&mut world), []);
    assert_eq!((world.counters().generated, pool.open_jobs()), (9, 9));
}

#[test]
fn an_edit_made_while_its_chunk_is_being_meshed_is_kept() {
    let (mut world, mut meshes) = (world(1), Meshes::new());
    let (mut pool, worker) = stepped_pool(&mut world);
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    let untouched = meshes.clone();

    dig_top(&mut world, column(0, 0));
    frame(&mut pool, &mut world, ColumnPos::ORIGIN, &mut meshes);
    let under_way = worker.take_jobs();
    assert_eq!(under_way.len(), 4);
    dig_top(&mut world, column(0, 1));
    frame(&mut pool, &mut world, ColumnPos::ORIGIN, &mut meshes);
    assert!(worker.take_jobs().is_empty(), "a newer mesh could overtake the older one");

    worker.serve(under_way.into_iter());
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    assert!(meshes != untouched && meshes == meshed_here(&mut world, Options::DEFAULT));
}

#[test]
fn other_options_mesh_everything_anew_and_none_meshes_nothing() {
    let (mut world, mut meshes) = (world(1), Meshes::new());
    let (mut pool, worker) = stepped_pool(&mut world);
    pool.set_meshing(&mut world, None);
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    assert_eq!((world.counters().resident, meshes.len()), (9, 0));

    for options in [Options::DEFAULT, Options { merge: false, occlusion: true, ..Options::DEFAULT }]
    {
        pool.set_meshing(&mut world, Some(options));
        settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
        assert!(meshes == meshed_here(&mut world, options));
    }
}

#[test]
fn lit_meshes_follow_an_edit_whose_shadow_crosses_a_border() {
    let (mut world, mut meshes) = (world(2), Meshes::new());
    let (mut pool, worker) = stepped_pool(&mut world);
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    pool.set_lit(&mut world, true);
    // A hall across the border, and then a skylight that touches no neighbour.
    let stone = world.block_id("stone").unwrap().into();
    world.fill(column(-9, 2).at(1), column(9, 12).at(63), stone).unwrap();
    world.fill(column(-8, 3).at(60), column(8, 11).at(62), Block::AIR).unwrap();
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    let (west, dark) = (column(-1, 0).chunk(), meshes.clone());
    world.set_block(column(5, 7).at(63), Block::AIR).unwrap();
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    assert!(meshes[&west] != dark[&west]);

    let mut workspace = vec![0; Lighter::workspace_words(world.height(), 9)];
    let mut lighter = world.lighter(&mut workspace).unwrap();
    let unlit = meshed_here(&mut world, Options::DEFAULT);
    for (&pos, mesh) in &unlit {
        let (light, mut lit) = (lighter.light(&mut world.surroundings(pos)), Vec::new());
        for &quad in mesh.solid.iter().chain(&mesh.water) {
            light.shade(quad, |piece| lit.push(piece));
        }
        assert!(meshes[&pos].lit == lit && meshes[&pos].solid.is_empty(), "{pos:?}");
    }
    pool.set_lit(&mut world, false);
    settle(&mut pool, &worker, &mut world, ColumnPos::ORIGIN, &mut meshes);
    assert!(meshes == unlit);
}

#[test]
fn a_full_queue_stays_bounded_and_lets_a_near_edit_go_first() {
    let (mut world, mut meshes) = (world(5), Meshes::new());
    let (mut pool, worker) = stepped_pool(&mut world);
    pool.queue_limit = 10;
    for _ in 0..2 {
        worker.serve(worker.take_jobs().into_iter());
        (0..20).for_each(|_| frame(&mut pool, &mut world, ColumnPos::ORIGIN, &mut meshes));
    }
    worker.serve(worker.take_jobs().into_iter());
    (0..20).for_each(|_| frame(&mut pool, &mut world, ColumnPos::ORIGIN, &mut meshes));
    assert!(meshes.contains_key(&ChunkPos::ORIGIN) && (10..=30).contains(&pool.open_jobs()));

    dig_top(&mut world, column(8, 8));
    frame(&mut pool, &mut world, ColumnPos::ORIGIN, &mut meshes);
    assert!(matches!(worker.take_jobs()[0], Job::Mesh((_, ChunkPos::ORIGIN), ..)));
}

/// A world of two dimensions, with a viewer at each place.
fn shared_world(radius: u8, places: &[(u8, ColumnPos)]) -> (World<'static>, Vec<ViewerId>) {
    let config = Config { generator_bytes: 1 << 20, ..Config::new(radius) };
    let config = config.with_viewers(places.len() as u16);
    let others = vec![Dimension::new(presets::CLASSIC.blueprint())].leak();
    let opening = Opening::new(&config, presets::CONTINENT.blueprint()).dimensions(others);
    let mut world = opening.unsaved(vec![0; config.words()].leak(), Seed(7)).unwrap();
    let mut viewers = vec![ViewerId::FIRST];
    viewers.extend(places[1..].iter().map(|_| world.add_viewer(radius).unwrap()));
    for (&viewer, &(dimension, at)) in viewers.iter().zip(places) {
        world.select(viewer).unwrap().enter(DimensionId(dimension), at).unwrap();
    }
    (world, viewers)
}

#[test]
fn every_viewer_gets_what_one_thread_gives_in_its_dimension_and_shared_chunks_come_once() {
    let places = [(0, column(8, 8)), (1, column(8, 8)), (0, column(24, 8)), (1, column(-900, 0))];
    let ((mut world, viewers), (mut alone, _)) =
        (shared_world(1, &places), shared_world(1, &places));
    let ((mut pool, worker), mut meshes) = (stepped_pool(&mut world), Vec::new());
    world.select(viewers[1]).unwrap();
    for _ in 0..8 {
        worker.serve(worker.take_jobs().into_iter());
        world.update(16, &mut { Budget::UNLIMITED }).unwrap();
        meshes.extend(pool.update(&mut world));
        assert_eq!(world.selected(), viewers[1]);
    }
    assert!(pool.is_idle(&world));
    assert_eq!((meshes.len(), world.counters().generated), (30, 30));
    alone.update(16, &mut { Budget::UNLIMITED }).unwrap();
    for &viewer in &viewers {
        let expected = meshed_here(alone.select(viewer).unwrap(), Options::DEFAULT);
        assert!(expected.len() == 9 && expected.values().all(|mesh| meshes.contains(mesh)));
    }

    dig_top(world.select(viewers[3]).unwrap(), column(-900, 0));
    assert!(!pool.is_idle(world.select(viewers[0]).unwrap()));
}

#[test]
fn a_viewer_who_never_rests_gets_only_its_share_of_a_slow_worker() {
    let (mut world, viewers) = shared_world(2, &[(0, column(0, 0)), (1, column(0, 0))]);
    let (mut pool, worker) = stepped_pool(&mut world);
    pool.set_meshing(&mut world, None);
    for frame in 0..52 {
        world.select(viewers[0]).unwrap();
        world.tick(column(frame * 999, 0), 16, &mut { Budget::UNLIMITED }).unwrap();
        pool.update(&mut world);
        worker.serve(worker.0.jobs.try_iter().take(1));
    }
    assert_eq!(world.select(viewers[1]).unwrap().wanted_chunks().count(), 0);
}
