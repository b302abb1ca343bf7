//! Small worlds with `planet`'s blocks, items and rules, on terrain that is quick to make.

use std::sync::LazyLock;
use terrella::BlockId;
use terrella::blueprint::{
    Behaviour, Blueprint, CreatureDef, DropDef, GearDef, ItemId, MaterialDef, ResourceDef,
    RulesDef, Setting, Shape, Source, presets,
};

/// The y of a walker's feet on the [`plain`].
pub const FLOOR: u8 = 30;

fn source(name: &str) -> Source<'static> {
    presets::SOURCES
        [presets::ALL.iter().position(|preset| preset.name() == name).expect("it is a preset")]
}

fn built(source: Source<'static>) -> Blueprint<'static> {
    source.encode(vec![0; source.encoded_len()].leak()).expect("the meadow is a valid blueprint")
}

/// The block of this name in any of these worlds.
pub fn block(name: &str) -> BlockId {
    presets::PLANET.blueprint().block_id(name).unwrap_or_else(|| panic!("there is no block {name}"))
}

/// The item of this name in any of these worlds.
pub fn item(name: &str) -> ItemId {
    presets::PLANET.blueprint().item_id(name).unwrap_or_else(|| panic!("there is no item {name}"))
}

/// The hills and lakes of `classic`, with sheep.
fn hills() -> Source<'static> {
    let (Source { blocks, styles, items, rules, .. }, classic) =
        (source("planet"), source("classic"));
    let sheep = ResourceDef {
        name: "sheep",
        biome: None,
        share: 60,
        shape: Shape::Spawn,
        block: BlockId::AIR,
        crown: BlockId::AIR,
        min_size: 1,
        max_size: 1,
    };
    let others =
        classic.resources.iter().filter(|resource| resource.shape != Shape::Spawn).copied();
    Source {
        blocks,
        styles,
        items,
        rules,
        resources: others.chain([sheep]).collect::<Vec<_>>().leak(),
        ..classic
    }
}

/// Hills, lakes, trees and sheep, under `planet`'s rules.
pub fn meadow() -> Blueprint<'static> {
    static BUILT: LazyLock<Blueprint> = LazyLock::new(|| built(hills()));
    *BUILT
}

/// Flat grass with nothing on it, and a day of ten minutes.
pub fn plain() -> Blueprint<'static> {
    static BUILT: LazyLock<Blueprint> = LazyLock::new(|| {
        let (mut source, floor) = (Source { resources: &[], ..hills() }, i32::from(FLOOR));
        let flat = [
            (Setting::Base, floor),
            (Setting::Relief, 1),
            (Setting::Lowest, 1),
            (Setting::Highest, floor),
        ];
        source.settings = source
            .settings
            .with(&flat)
            .with(&[(Setting::WaterLevel, 8), (Setting::DaySeconds, 600)]);
        let grassy = source
            .biomes
            .iter()
            .map(|&biome| terrella::blueprint::BiomeDef { top: block("grass"), ..biome });
        built(Source { biomes: grassy.collect::<Vec<_>>().leak(), ..source })
    });
    *BUILT
}

/// The meadow under rules that keep the count of some things the same, whatever happens: wool falls, a crop
/// gives its one seed back, a deer leaves the item that sets it free, and a sheep leaves bread and never regrows.
pub(super) fn ledgered() -> Blueprint<'static> {
    static BUILT: LazyLock<Blueprint> = LazyLock::new(|| {
        let source = hills();
        let wool =
            MaterialDef { block: block("wool"), behaviour: Behaviour::Falls, ..MaterialDef::PLAIN };
        let one = |left| DropDef {
            block: None,
            creature: None,
            item: item(left),
            chance: 10_000,
            min_count: 1,
            max_count: 1,
        };
        let drops = vec![
            DropDef { block: Some(block("wheat")), ..one("seeds") },
            DropDef { creature: Some(item("deer")), ..one("deer") },
            DropDef { creature: Some(item("sheep")), ..one("bread") },
        ];
        let coin = GearDef { item: item("coin"), fuel: 8, ..GearDef::PLAIN };
        let tools = source.rules.gear.iter().filter(|gear| gear.uses > 0).copied();
        let creatures =
            source.rules.creatures.iter().map(|&creature| CreatureDef { regrow: 0, ..creature });
        let rules = RulesDef {
            materials: [source.rules.materials, &[wool]].concat().leak(),
            gear: tools.chain([coin]).collect::<Vec<_>>().leak(),
            drops: drops.leak(),
            smelting: source
                .rules
                .smelting
                .iter()
                .filter(|row| row.result == item("gold"))
                .copied()
                .collect::<Vec<_>>()
                .leak(),
            creatures: creatures.collect::<Vec<_>>().leak(),
            ..source.rules
        };
        let settings = source.settings.with(&[(Setting::DaySeconds, 200)]);
        built(Source { rules, settings, recipes: &[], ..source })
    });
    *BUILT
}
