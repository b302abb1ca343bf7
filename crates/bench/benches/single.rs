//! Terrella's side of each comparison and a few more, for criterion to track over time.

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use terrella::{blueprint::presets, mesh::Options, noise::Basis};
use terrella_bench::{Work, mesh, noise, stream, terrain};

fn bench(criterion: &mut Criterion, group: &str, name: &str, mut work: Work) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.throughput(Throughput::Elements(work.items as u64));
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|runs| (0..runs).map(|_| (work.run)()).sum())
    });
}

fn all(criterion: &mut Criterion) {
    for (name, basis) in
        [("value", Basis::Value), ("simplex", Basis::Simplex), ("worley", Basis::Worley)]
    {
        bench(criterion, name, "point", noise::ours_by_points(basis));
        bench(criterion, name, "tile", noise::ours(basis, 16));
        bench(criterion, name, "256", noise::ours(basis, 256));
    }
    for preset in presets::ALL {
        bench(criterion, "chunk", preset.name(), terrain::ours(preset.blueprint()));
    }
    for (name, options) in [
        ("greedy", Options::DEFAULT),
        ("occlusion", Options { occlusion: true, ..Options::DEFAULT }),
        ("unmerged", Options { merge: false, ..Options::DEFAULT }),
    ] {
        bench(criterion, "mesh", name, mesh::ours(options).0);
    }
    bench(criterion, "stream", "walk", stream::walk(4, 0));
}

criterion_group!(benches, all);
criterion_main!(benches);
