//! Runs the comparisons whose names hold the argument, and prints a line of tab-separated fields
//! for each: name, unit, our cost, the peer, its cost, the goal, the ratio, and `met` or `short`.

use anyhow::{Result, ensure};
use terrella::{
    WORLD_LIMIT,
    blueprint::{
        Blueprint,
        presets::{self, Preset},
    },
    mesh::Options,
    noise::Basis,
};
use terrella_bench::{
    Work, edits, entities, horizon, light, luanti, map, mesh, noise, players, race, saves, stream,
    terrain,
};

#[derive(Clone, Copy)]
enum Goal {
    /// At least so many times as fast as the peer.
    Faster(f64),
    /// At most so many times the peer's cost.
    CostWithin(f64),
}

struct Comparison {
    name: &'static str,
    unit: &'static str,
    peer: &'static str,
    goal: Goal,
    /// Our cost and the peer's.
    measure: fn() -> Result<[f64; 2]>,
}

const QUICK: &str = "quick-noise";
const CALC_LIGHTING: &str = "Luanti's calc_lighting";
const GREEDY: &str = "binary-greedy-meshing";

#[rustfmt::skip]
const COMPARISONS: &[Comparison] = &[
    row("value-tile-fastnoise", "ns/sample", "fastnoise-lite", Goal::Faster(20.0), value_beside_fastnoise),
    row("value-tile", "ns/sample", QUICK, Goal::Faster(2.5), || squares(Basis::Value, 16)),
    row("simplex-tile", "ns/sample", QUICK, Goal::Faster(2.0), || squares(Basis::Simplex, 16)),
    row("worley-tile", "ns/sample", QUICK, Goal::Faster(1.5), || squares(Basis::Worley, 16)),
    row("value-256", "ns/sample", QUICK, Goal::Faster(1.2), || squares(Basis::Value, 256)),
    row("simplex-256", "ns/sample", QUICK, Goal::Faster(3.0), || squares(Basis::Simplex, 256)),
    row("worley-256", "ns/sample", QUICK, Goal::Faster(1.2), || squares(Basis::Worley, 256)),
    row("classic-chunk", "µs/chunk", "fastnoise-lite", Goal::Faster(5.0), classic),
    row("continent-chunk", "ns/block", "Luanti, which also lights", Goal::Faster(100.0), continent),
    row("planet-chunk-lit", "ns/block", "Luanti", Goal::Faster(50.0), lit_planet),
    row("large-map", "s of CPU", "release 0.1", Goal::Faster(3.0), map::large),
    row("mesh-time", "µs/chunk", GREEDY, Goal::Faster(2.5), mesh_time),
    row("mesh-quads", "quads/chunk", GREEDY, Goal::CostWithin(1.0), mesh_quads),
    row("horizon", "ms", "radius 16", Goal::CostWithin(10.0), whole_horizon),
    row("light-continent", "ns/block", CALC_LIGHTING, Goal::Faster(5.0), || lit_blocks(presets::CONTINENT)),
    row("light-planet", "ns/block", CALC_LIGHTING, Goal::Faster(5.0), || lit_blocks(presets::PLANET)),
    row("light-alone", "ns/block", CALC_LIGHTING, Goal::Faster(5.0), lit_alone),
    row("light-a-lamp", "µs/lamp", "nine meshes without light", Goal::CostWithin(5.0), place_a_lamp),
    row("save-bytes", "bytes/chunk", "zstd level 3", Goal::CostWithin(0.5), saves::scattered_edits),
    row("stream-radius-40", "µs/chunk", "radius 4", Goal::CostWithin(1.2), || beside_origin(40, 0)),
    row("stream-far", "µs/chunk", "the origin", Goal::CostWithin(1.2), || beside_origin(4, WORLD_LIMIT - 1024)),
    row("edit-when-full", "µs/edit", "a nearly empty world", Goal::CostWithin(2.0), edit_when_full),
    row("entities-10000", "µs/frame", "1,000 entities", Goal::CostWithin(12.0), || microseconds(race([10_000, 1_000].map(entities::wandering)))),
    row("players-256", "ms/tick", "32 players", Goal::CostWithin(10.0), many_players),
    row("two-workers", "µs/chunk", "one worker", Goal::Faster(1.6), two_workers),
];

const fn row(
    name: &'static str,
    unit: &'static str,
    peer: &'static str,
    goal: Goal,
    measure: fn() -> Result<[f64; 2]>,
) -> Comparison {
    Comparison { name, unit, peer, goal, measure }
}

fn microseconds(nanoseconds: [f64; 2]) -> Result<[f64; 2]> {
    Ok(nanoseconds.map(|time| time / 1e3))
}

fn value_beside_fastnoise() -> Result<[f64; 2]> {
    Ok(race([noise::ours(Basis::Value, 16), noise::fastnoise_value_tiles()]))
}

/// quick-noise is faster in some rows when it is built for this CPU, so the better of its two builds counts.
fn squares(basis: Basis, side: usize) -> Result<[f64; 2]> {
    let Some(program) = std::env::var_os("QUICK_NOISE_NATIVE") else {
        anyhow::bail!(
            "run this row with `cargo xtask bench`, which builds quick-noise for this CPU"
        );
    };
    let native = noise::quick_noise_in(program.into(), basis, side);
    let [ours, default, native] =
        race([noise::ours(basis, side), noise::quick_noise(basis, side), native]);
    Ok([ours, default.min(native)])
}

fn classic() -> Result<[f64; 2]> {
    let ours = terrain::ours(terrain::classic_without_trees());
    microseconds(race([ours, terrain::classic_on_fastnoise()]))
}

fn continent() -> Result<[f64; 2]> {
    beside_luanti(presets::CONTINENT.blueprint(), terrain::ours)
}

fn lit_planet() -> Result<[f64; 2]> {
    beside_luanti(presets::PLANET.blueprint(), terrain::ours_lit)
}

fn beside_luanti(
    blueprint: Blueprint<'static>,
    walk: fn(Blueprint<'static>) -> Work,
) -> Result<[f64; 2]> {
    let [per_chunk] = race([walk(blueprint)]);
    Ok([per_chunk / blueprint.height().chunk_blocks() as f64, luanti::nanoseconds_per_block()?])
}

fn lit_blocks(preset: Preset) -> Result<[f64; 2]> {
    let [ours] = race([light::blocks(preset.blueprint(), false)]);
    Ok([ours, luanti::nanoseconds_per_lit_block()?])
}

fn lit_alone() -> Result<[f64; 2]> {
    let [ours] = race([light::blocks(presets::CONTINENT.blueprint(), true)]);
    Ok([ours, luanti::nanoseconds_per_lit_block()?])
}

fn place_a_lamp() -> Result<[f64; 2]> {
    microseconds(race([light::place_a_lamp(), light::nine_unlit_meshes()]))
}

fn mesh_time() -> Result<[f64; 2]> {
    microseconds(race([mesh::ours(Options::DEFAULT).0, mesh::binary_greedy_meshing().0]))
}

fn mesh_quads() -> Result<[f64; 2]> {
    let (ours, peer) = (mesh::ours(Options::DEFAULT).1, mesh::binary_greedy_meshing().1);
    ensure!(ours.faces == peer.faces, "the meshes cover different faces: {ours:?}, {peer:?}");
    Ok([ours, peer].map(|totals| totals.quads as f64 / totals.chunks as f64))
}

fn whole_horizon() -> Result<[f64; 2]> {
    Ok(race([horizon::whole(), horizon::near_chunks()]).map(|time| time / 1e6))
}

fn beside_origin(radius: u8, start: i32) -> Result<[f64; 2]> {
    microseconds(race([stream::walk(radius, start), stream::walk(4, 0)]))
}

fn edit_when_full() -> Result<[f64; 2]> {
    microseconds(race([
        edits::scattered(edits::NEARLY_FULL),
        edits::scattered(edits::NEARLY_EMPTY),
    ]))
}

fn many_players() -> Result<[f64; 2]> {
    let ms = race([players::host_ticks(256), players::host_ticks(32)]).map(|time| time / 1e6);
    eprintln!("that is {:.0} players for each core", 256.0 * f64::from(players::TICK_MS) / ms[0]);
    Ok(ms)
}

fn two_workers() -> Result<[f64; 2]> {
    microseconds(race([stream::load_with_workers(2), stream::load_with_workers(1)]))
}

fn main() -> Result<()> {
    let only = std::env::args().nth(1).unwrap_or_default();
    let chosen: Vec<_> = COMPARISONS.iter().filter(|row| row.name.contains(&only)).collect();
    let names: Vec<_> = COMPARISONS.iter().map(|row| row.name).collect();
    ensure!(!chosen.is_empty(), "no comparison is named `{only}`; there are {}", names.join(", "));
    for Comparison { name, unit, peer, goal, measure } in chosen {
        eprintln!("measuring {name}");
        let [ours, theirs] = measure()?;
        let (goal, ratio, met) = match *goal {
            Goal::Faster(least) => {
                (format!("speed ≥ {least}"), theirs / ours, theirs / ours >= least)
            }
            Goal::CostWithin(most) => {
                (format!("cost ≤ {most}"), ours / theirs, ours / theirs <= most)
            }
        };
        let verdict = if met { "met" } else { "short" };
        println!("{name}\t{unit}\t{ours:.3}\t{peer}\t{theirs:.3}\t{goal}\t{ratio:.2}\t{verdict}");
    }
    Ok(())
}
