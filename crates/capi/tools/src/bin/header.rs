//! Prints `terrella.h`.

use anyhow::{Context, Result, anyhow};
use std::path::Path;

fn main() -> Result<()> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut config =
        cbindgen::Config::from_file(library.join("cbindgen.toml")).map_err(|text| anyhow!(text))?;
    config.after_includes.get_or_insert_default().push_str(&version()?);
    let mut header = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config);
    builder.with_src(library.join("src/lib.rs")).generate()?.write(&mut header);

    // cbindgen's own trailer would lie outside the include guard.
    let header = String::from_utf8(header)?;
    let (declarations, end) = header.split_at(header.rfind("\n#endif").context("no guard")?);
    print!("{declarations}{}{end}", include_str!("../../../inline.h"));
    Ok(())
}

fn version() -> Result<String> {
    let text = env!("CARGO_PKG_VERSION");
    let mut number = 0;
    for part in text.split(['.', '-']).take(3) {
        number = number * 1000 + part.parse::<u32>()?;
    }
    Ok(format!(
        "\n\n// The release of this header, as `terrella_version` and `terrella_version_text` give the library's.\n\
         #define TERRELLA_VERSION {number}u\n#define TERRELLA_VERSION_TEXT \"{text}\""
    ))
}
