//! Turns the Rust samples of each page into one expression, which `tests/manual/rust.rs` includes.

#[path = "tests/manual/pages.rs"]
mod pages;

use std::{collections::BTreeSet, env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo names a folder"));
    // A new page comes with a new function there.
    println!("cargo::rerun-if-changed=tests/manual/rust.rs");
    for page in pages::all() {
        if page.text.contains("```rust") {
            println!("cargo::rerun-if-changed=../../{}", page.path);
            let file = out.join(&page.path);
            let folder = file.parent().expect("it lies in the folder");
            fs::create_dir_all(folder)?;
            fs::write(&file, expression(&page.text))?;
            // What the samples pass to `include_bytes!`.
            fs::write(folder.join("island.bin"), [])?;
        }
    }
    Ok(())
}

/// Each sample is one arm of a match, and a `use` serves the whole page. Every other line keeps its
/// number, so that the compiler's messages point into the page.
fn expression(page: &str) -> String {
    let (mut imports, mut arms, mut in_sample) = (BTreeSet::new(), String::new(), false);
    for (number, line) in page.lines().enumerate() {
        match line {
            "```rust" => arms += &format!("{number} => {{"),
            "```" if in_sample => arms += "}",
            _ if in_sample && line.starts_with("use ") => _ = imports.insert(line),
            _ if in_sample => arms += line,
            _ => {}
        }
        arms += "\n";
        in_sample = line == "```rust" || (in_sample && line != "```");
    }
    format!("{{ {} match any::<usize>() {{ {arms} _ => {{}} }} }}", String::from_iter(imports))
}
