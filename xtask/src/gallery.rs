//! Draws the pictures of the presets in `docs/images`.

use xshell::{Shell, cmd};

const SEED: &str = "salt and snow";

/// The file's stem, and the flags of `terrella map`.
const PICTURES: [(&str, &str); 12] = [
    ("planet", "--preset planet --origin -16384,-12288 --size 32768x24576 --step 32"),
    ("planet-near", "--preset planet --origin -24,-176 --size 256x256"),
    ("planet-wide", "--preset planet --size 2048x2048 --step 4"),
    ("planet-far", "--preset planet --size 8192x8192 --step 16"),
    ("continent", "--origin -576,-256 --size 1024x704"),
    ("continent-near", "--origin 16,-160 --size 256x256"),
    ("continent-wide", "--size 2048x2048 --step 4"),
    ("continent-far", "--size 16384x16384 --step 32"),
    ("cells", "--preset cells --size 1024x1024 --step 2"),
    ("provinces", "--preset provinces --size 512x512"),
    ("classic", "--preset classic --size 512x512"),
    ("patchwork", "--preset patchwork --size 256x256"),
];

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    for (name, flags) in PICTURES {
        let flags = flags.split(' ');
        let map = cmd!(shell, "cargo run --quiet -p terrella-cli -- map --seed {SEED} {flags...}");
        map.arg("-o").arg(format!("docs/images/{name}.png")).run()?;
    }
    Ok(())
}
