//! Reads the settings of `blueprint.toml`, as the core's table of them describes.

use super::{
    document::{Document, Section},
    fraction,
    sheet::Index,
};
use crate::input::{Names, Place, Problem, Value};
use terrella::blueprint::{BlueprintError, Setting, SettingFault, SettingInfo, Settings, Unit};

/// The least width and depth of a finite world.
pub(super) const MIN_WORLD_SIDE: i32 = 64;

/// The settings of each section, in the core's order. The first has no name, and stands at the top
/// of the file. The world's width stands for its depth too, since one key gives both.
pub(super) fn by_section() -> impl Iterator<Item = (&'static str, Vec<Setting>)> {
    let mut names: Vec<&str> = Vec::new();
    for setting in Setting::ALL {
        if !names.contains(&setting.info().section) {
            names.push(setting.info().section);
        }
    }
    let keyed = || Setting::ALL.iter().copied().filter(|&one| one != Setting::WorldDepth);
    let members = move |name| keyed().filter(move |one| one.info().section == name);
    names.into_iter().map(move |name| (name, members(name).collect()))
}

/// The settings of a folder, and where they stand.
pub(super) struct Typed<'a> {
    pub settings: Settings,
    document: &'a Document<'a>,
    sections: Vec<Section<'a>>,
    /// Those that were read. The others have their defaults.
    given: Vec<Setting>,
}

impl<'a> Typed<'a> {
    pub fn read(document: &'a Document, blocks: &Index) -> Self {
        let mut typed =
            Self { settings: Settings::DEFAULT, document, sections: Vec::new(), given: Vec::new() };
        for (name, members) in by_section() {
            let keys = Vec::from_iter(members.iter().map(|setting| setting.info().key));
            let section = if name.is_empty() {
                Some(document.top(&keys))
            } else {
                document.section(name, &keys)
            };
            let Some(section) = section else { continue };
            for (setting, key) in members.into_iter().zip(keys) {
                if setting == Setting::WorldWidth {
                    let sides = MIN_WORLD_SIDE.into()..=(*setting.range().end()).into();
                    let size = section.pair(key, |side| side.integer(sides.clone()));
                    for (side, blocks) in
                        [setting, Setting::WorldDepth].into_iter().zip(size.into_iter().flatten())
                    {
                        typed.settings.set(side, blocks as i32);
                        typed.given.push(side);
                    }
                } else if let Some(value) =
                    section.get(key, |text| value(setting, text, blocks)).flatten()
                {
                    typed.settings.set(setting, value);
                    typed.given.push(setting);
                }
            }
            typed.sections.push(section);
        }
        for &setting in Setting::ALL {
            let SettingInfo { section, key, unit, .. } = setting.info();
            // No row of a designer's own table could be a sound default.
            let is_needed =
                setting != Setting::LavaBlock || typed.settings.get(Setting::LavaLevel) > 0;
            if unit == Unit::Block && is_needed && !typed.is_there(setting) && !document.has_gaps()
            {
                document.refuse(
                    Place::File,
                    Problem::Missing(format!("the key `{key}` in [{section}]")),
                );
            }
        }
        typed
    }

    fn section(&self, setting: Setting) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == setting.info().section)
    }

    fn is_there(&self, setting: Setting) -> bool {
        self.section(setting).is_some_and(|section| section.has(setting.info().key))
    }

    pub fn is_given(&self, setting: Setting) -> bool {
        self.given.contains(&setting)
    }

    pub fn as_typed(&self, setting: Setting) -> Option<String> {
        self.section(setting)?.typed(setting.info().key)
    }

    /// Whether its default may stand in for something else that the designer meant.
    pub fn doubts(&self, setting: Setting) -> bool {
        !self.is_given(setting)
            && (self.is_there(setting)
                || self.document.has_gaps()
                || setting.info().unit == Unit::Block)
    }

    pub fn place(&self, setting: Setting) -> Place {
        self.section(setting).map_or(Place::File, |section| section.place(setting.info().key))
    }

    /// Lists what the core's check found, unless it follows from a stand-in.
    pub fn refuse(&self, setting: Setting, fault: SettingFault) {
        let other = if let SettingFault::NotBelow(other) = fault { other } else { setting };
        if !self.doubts(setting) && !self.doubts(other) {
            let cause = match self.place(setting) {
                Place::File => BlueprintError::Setting { setting, fault }.to_string(),
                _ => fault.to_string(),
            };
            self.document.refuse(self.place(setting), Problem::Refused(cause));
        }
    }
}

/// Such as `water.level`, or `edition` for a key at the top.
pub(super) fn dotted(section: &str, key: &str) -> String {
    if section.is_empty() { key.into() } else { format!("{section}.{key}") }
}

fn value(setting: Setting, value: Value, blocks: &Index) -> Result<Option<i32>, Problem> {
    match setting.info().unit {
        Unit::Block => Ok(blocks.find(value)?.map(|row| row as i32)),
        _ => plain_value(setting, value).map(Some),
    }
}

/// The value of a setting that names no block.
pub(super) fn plain_value(setting: Setting, value: Value) -> Result<i32, Problem> {
    let range = setting.range();
    Ok(match setting.info().unit {
        Unit::Integer | Unit::Block => {
            value.integer((*range.start()).into()..=(*range.end()).into())? as i32
        }
        Unit::Fraction => fraction::read(value, range)?,
        Unit::Switch => value.flag()?.into(),
        Unit::Choice(words) => Names::new("choice", words).find(value.text())? as i32,
    })
}
