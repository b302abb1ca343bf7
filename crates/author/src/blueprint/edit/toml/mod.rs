//! Changes `blueprint.toml`.

mod splice;
mod text;

use super::value::{Section, Value};
use crate::blueprint::{
    document::{MAX_MIB, read_text},
    files::only_file,
    own_columns, settings,
    tables::TABLES,
    template,
};
use crate::files::{Changes, Folder};
use crate::input::{self, InputError, Names, Place, Problem, Style};
use std::collections::BTreeMap;
use terrella::blueprint::{Setting, Unit};
use text::Text;

/// One change. An `index` counts the sections of one name from 0, in the reader's order.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Deserialize, tsify::Tsify))]
#[cfg_attr(feature = "js", serde(tag = "op", rename_all = "camelCase"))]
#[expect(missing_docs, reason = "each case explains its fields")]
pub enum Edit {
    /// Sets a key such as `water.level` or `text_columns.blocks`, or without a value leaves it out.
    Set {
        key: String,
        #[cfg_attr(feature = "js", tsify(type = "Value | null"))]
        value: Option<Value>,
    },
    /// Adds a section after the others of its name.
    Add {
        section: Section,
        #[cfg_attr(feature = "js", tsify(type = "Record<string, Value>"))]
        values: BTreeMap<String, Value>,
    },
    /// Sets some keys of a section, and leaves out those without a value.
    Change {
        section: Section,
        index: usize,
        #[cfg_attr(feature = "js", tsify(type = "Record<string, Value | null>"))]
        values: BTreeMap<String, Option<Value>>,
    },
    /// Removes a section. The file that it names stays.
    Remove { section: Section, index: usize },
    /// Gives a section another index.
    Move { section: Section, index: usize, to: usize },
    /// Replaces the whole text.
    Rewrite { text: String },
}

/// The text of `blueprint.toml`, as its faults count its lines.
pub fn settings_text(folder: Folder) -> Result<String, InputError> {
    read_text(folder, &only_file(folder, "blueprint", &["toml"])?)
}

/// Makes all of the edits or none. It refuses unknown keys, and leaves values to the next build.
pub fn edit(folder: Folder, edits: &[Edit]) -> Result<Changes, InputError> {
    let file = only_file(folder, "blueprint", &["toml"])?;
    let refuse = |problem| InputError::new(&file, Place::File, problem);
    let before = read_text(folder, &file)?;
    let style = Style::of(folder.files.open(&file).map_err(|it| refuse(it.into()))?, &before);
    let mut text = before.clone();
    for edit in edits {
        text = apply(text, edit, style.line_end).map_err(refuse)?;
        // No later edit could read it.
        if text.len() as u64 > MAX_MIB << 20 {
            return Err(refuse(Problem::OverLimit { limit: MAX_MIB, what: "MiB" }));
        }
    }
    let changed = (text != before).then(|| (folder.name_of(&file), Some(style.bytes(&text))));
    Ok(changed.into_iter().collect())
}

fn apply(mut text: String, edit: &Edit, line_end: &'static str) -> Result<String, Problem> {
    let open = |text| Text::new(text, line_end);
    match *edit {
        Edit::Set { ref key, ref value } => {
            let (section, key, setting) = home(key)?;
            let value = value.as_ref().map(|value| spelled(setting, value));
            open(text)?.set(section, None, key, value.as_deref())
        }
        Edit::Add { section, ref values } => {
            let values = in_order(section, values)?.into_iter();
            let lines = Vec::from_iter(values.map(|(key, value)| format!("{key} = {value}")));
            Ok(open(text)?.add(section.name(), &lines))
        }
        Edit::Change { section, index, ref values } => {
            for (key, value) in in_order(section, values)? {
                let value = value.as_ref().map(Value::to_string);
                text = open(text)?.set(section.name(), Some(index), key, value.as_deref())?;
            }
            Ok(text)
        }
        Edit::Remove { section, index } => open(text)?.remove(section.name(), index),
        Edit::Move { section, index, to } => open(text)?.reorder(section.name(), index, to),
        Edit::Rewrite { text: ref new } => Ok(new.replace("\r\n", "\n").replace('\n', line_end)),
    }
}

/// The section and the key that a dotted name stands for.
fn home(dotted: &str) -> Result<(&'static str, &'static str, Option<Setting>), Problem> {
    let of_settings = settings::by_section().flat_map(|(_, members)| members);
    let of_columns = own_columns::SECTIONS
        .into_iter()
        .flat_map(|section| TABLES.map(|(table, _)| (section, table.name(), None)));
    let homes = of_settings.map(|it| (it.info().section, it.info().key, Some(it)));
    let homes = Vec::from_iter(homes.chain(of_columns));
    let names = homes.iter().map(|(section, key, _)| settings::dotted(section, key));
    Ok(homes[Names::new("setting", names).find(dotted)?])
}

/// A setting that was typed as `0,6` or `60%` is written as the template would write it.
fn spelled(setting: Option<Setting>, value: &Value) -> String {
    let is_plain = |it: &Setting| it.info().unit != Unit::Block && *it != Setting::WorldWidth;
    if let (Some(setting), Value::Text(typed)) = (setting.filter(is_plain), value)
        && let Ok(number) = settings::plain_value(setting, input::Value::new(typed))
    {
        return template::value_text(setting, number);
    }
    value.to_string()
}

/// The values in the order in which the section's keys are documented.
fn in_order<T>(
    section: Section,
    values: &BTreeMap<String, T>,
) -> Result<Vec<(&'static str, &T)>, Problem> {
    let known = Names::new("key", section.keys());
    let placed = values.iter().map(|(key, value)| Ok((known.find(key)?, value)));
    let placed = placed.collect::<Result<BTreeMap<_, _>, Problem>>()?;
    Ok(placed.into_iter().map(|(at, value)| (section.keys()[at], value)).collect())
}
