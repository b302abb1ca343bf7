//! The core's table of settings, with the values that a folder gives them.

use super::{
    report,
    toml::{Edit, edit, settings_text},
    value::Value,
};
use crate::blueprint::{
    document, preset_folder,
    settings::{self, MIN_WORLD_SIDE, Typed},
    sheet::Index,
    tables::names_in,
};
use crate::files::Folder;
use std::collections::BTreeMap;
use terrella::blueprint::{
    Setting, TableName, Unit, WHOLE,
    presets::{self, Preset},
};

const HEIGHTS: [i32; 3] = [64, 128, 256];

/// Which control suits a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub enum SettingKind {
    /// A whole number.
    Integer,
    /// A number with up to four decimals.
    Fraction,
    /// On or off.
    Switch,
    /// One of a few words or numbers.
    Choice,
    /// The name of a block.
    Block,
    /// A width and a depth, or nothing for an endless world.
    Size,
}

/// A setting, and its value in one folder.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct SettingRow {
    /// Such as `water.level`.
    pub key: String,
    /// The part before the dot, if there is one.
    pub group: &'static str,
    /// The part after it.
    pub name: &'static str,
    /// One line for the designer.
    pub meaning: &'static str,
    /// What it holds.
    pub kind: SettingKind,
    /// The least number.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// The least difference that counts.
    pub step: f64,
    /// What a choice or a block may be.
    pub choices: Vec<Value>,
    /// What it is if the key is left out. A block and the size have none.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub default: Option<Value>,
    /// As the reader understands it, or as it was typed if it is at fault.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub value: Option<Value>,
}

fn shown(setting: Setting, number: i32, blocks: &[String]) -> Option<Value> {
    Some(match setting.info().unit {
        Unit::Integer => number.into(),
        Unit::Fraction => Value::Number(f64::from(number) / f64::from(WHOLE)),
        Unit::Switch => Value::Flag(number != 0),
        Unit::Choice(words) => (*words.get(number as usize)?).into(),
        Unit::Block => blocks.get(number as usize)?.as_str().into(),
    })
}

fn row(setting: Setting, typed: &Typed, blocks: &[String]) -> SettingRow {
    let (info, range) = (setting.info(), setting.range());
    let (kind, choices) = match info.unit {
        _ if setting == Setting::WorldWidth => (SettingKind::Size, Vec::new()),
        _ if setting == Setting::Height => (SettingKind::Choice, HEIGHTS.map(Value::from).into()),
        _ if setting == Setting::Edition => {
            (SettingKind::Choice, range.clone().map(Value::from).collect())
        }
        Unit::Integer => (SettingKind::Integer, Vec::new()),
        Unit::Fraction => (SettingKind::Fraction, Vec::new()),
        Unit::Switch => (SettingKind::Switch, Vec::new()),
        Unit::Choice(words) => (SettingKind::Choice, words.iter().map(|&it| it.into()).collect()),
        Unit::Block => (SettingKind::Block, blocks.iter().map(|it| it.as_str().into()).collect()),
    };
    let has_default = !matches!(kind, SettingKind::Block | SettingKind::Size);
    let default = shown(setting, setting.default_value(), blocks).filter(|_| has_default);
    let value = match kind {
        _ if !typed.is_given(setting) => {
            typed.as_typed(setting).map(Value::Text).or(default.clone())
        }
        SettingKind::Size => {
            Some([setting, Setting::WorldDepth].map(|it| typed.settings.get(it)).into())
        }
        _ => shown(setting, typed.settings.get(setting), blocks),
    };
    let least = if kind == SettingKind::Size { MIN_WORLD_SIDE } else { *range.start() };
    let one = if kind == SettingKind::Fraction { f64::from(WHOLE) } else { 1.0 };
    SettingRow {
        key: settings::dotted(info.section, info.key),
        group: info.section,
        name: info.key,
        meaning: info.doc,
        kind,
        min: f64::from(least) / one,
        max: f64::from(*range.end()) / one,
        step: 1.0 / one,
        choices,
        default,
        value,
    }
}

/// Every setting, group by group.
pub fn settings(folder: Folder) -> Vec<SettingRow> {
    let blocks = names_in(folder, TableName::Blocks);
    document::glance(folder, |document| {
        let typed = Typed::read(document, &Index::of("block", &blocks));
        let all = settings::by_section().flat_map(|(_, members)| members);
        all.map(|setting| row(setting, &typed, &blocks)).collect()
    })
}

/// The settings that differ from a preset's, each as [`Edit::Set`] takes it.
pub fn changed_settings(folder: Folder, preset: Preset) -> BTreeMap<String, Option<Value>> {
    let pairs = settings(folder).into_iter().zip(settings(preset_folder(preset).folder()));
    let changed = pairs.filter(|(own, presets)| own.value != presets.value);
    changed.map(|(own, _)| (own.key, own.value)).collect()
}

/// The preset that the folder says it began from, or else the one with the most like settings.
pub fn preset_of(folder: Folder) -> Preset {
    let text = settings_text(folder).unwrap_or_default();
    let named = text.split("from the preset `").nth(1).and_then(|rest| rest.split('`').next());
    named.and_then(presets::by_name).unwrap_or_else(|| {
        let nearest = presets::ALL.into_iter().min_by_key(|&it| changed_settings(folder, it).len());
        nearest.expect("there are presets")
    })
}

/// Whether the preset with the [changed settings](changed_settings) would be another blueprint.
pub fn differs_beyond_settings(folder: Folder, preset: Preset) -> bool {
    let changed = changed_settings(folder, preset).into_iter();
    let edits = Vec::from_iter(changed.map(|(key, value)| Edit::Set { key, value }));
    let mut linked = preset_folder(preset);
    let Ok(changes) = edit(linked.folder(), &edits) else { return true };
    linked.apply(changes);
    let own = report::build(folder, true);
    own.is_draft || own.bytes.is_none() || own.bytes != report::build(linked.folder(), true).bytes
}
