mod folders;
mod tables;
mod toml;

use super::*;
use crate::blueprint::preset_folder;
use crate::files::Memory;
use terrella::blueprint::presets::{self, PLANET, PROVINCES};

const TOML: &str = "blueprint.toml";

fn text(files: &Memory, file: &str) -> String {
    String::from_utf8(files.0[file].clone()).unwrap()
}

fn put(files: &mut Memory, file: &str, bytes: impl Into<Vec<u8>>) {
    files.0.insert(file.into(), bytes.into());
}

fn change(files: &mut Memory, edits: &[Edit]) {
    files.apply(edit(files.folder(), edits).unwrap());
}

fn set(key: &str, value: impl Into<Value>) -> Edit {
    Edit::Set { key: key.into(), value: Some(value.into()) }
}

fn add<const N: usize>(section: Section, values: [(&str, Value); N]) -> Edit {
    Edit::Add { section, values: values.map(|(key, value)| (key.into(), value)).into() }
}

fn pin(name: &str, at: [i32; 2]) -> Edit {
    add(Section::Pin, [("at", at.into()), ("name", name.into())])
}

fn built(files: &Memory) -> Vec<u8> {
    let Built { bytes, faults, .. } = build(files.folder(), false);
    bytes.unwrap_or_else(|| panic!("{faults:?}"))
}

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 150,
        rng_seed: proptest::test_runner::RngSeed::Fixed(18),
        failure_persistence: None,
        ..Default::default()
    }
}
