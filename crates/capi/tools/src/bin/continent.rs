//! Writes the bytes of a built blueprint, for the C tests to parse.

use std::io::Write;

fn main() -> std::io::Result<()> {
    std::io::stdout().write_all(terrella::blueprint::presets::CONTINENT.blueprint().definition())
}
