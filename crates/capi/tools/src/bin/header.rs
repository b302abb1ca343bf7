//! Prints `terrella.h`.

use anyhow::anyhow;
use std::path::Path;

fn main() -> anyhow::Result<()> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let config = cbindgen::Config::from_file(library.join("cbindgen.toml"));
    let builder = cbindgen::Builder::new().with_config(config.map_err(|text| anyhow!(text))?);
    builder.with_src(library.join("src/lib.rs")).generate()?.write(std::io::stdout());
    Ok(())
}
