//! Reads the settings of `blueprint.toml`, as the core's table of them describes.

use super::{
    controls,
    document::{Document, Section},
    fraction,
};
use crate::input::{InputError, Names, Problem, Value};
use terrella::blueprint::{Setting, SettingFault, Settings, Unit};

/// The settings of each section, in the core's order.
pub(super) fn by_section() -> impl Iterator<Item = (&'static str, Vec<Setting>)> {
    let mut names: Vec<&str> = Vec::new();
    for setting in Setting::ALL {
        if !names.contains(&setting.info().section) {
            names.push(setting.info().section);
        }
    }
    let members = |name| Setting::ALL.iter().copied().filter(move |one| one.info().section == name);
    names.into_iter().map(move |name| (name, members(name).collect()))
}

fn section<'a>(
    document: &'a Document,
    name: &'static str,
    members: &[Setting],
) -> Result<Option<Section<'a>>, InputError> {
    let keys: Vec<&str> = members.iter().map(|setting| setting.info().key).collect();
    let mut sections = document.sections(name, &keys)?;
    match sections.get(1) {
        Some(second) => {
            Err(second.error(Problem::Duplicate { kind: "section", name: name.into() }))
        }
        None => Ok(sections.pop()),
    }
}

pub(super) fn read(document: &Document, blocks: &Names) -> Result<Settings, InputError> {
    let names: Vec<&str> = by_section().map(|(name, _)| name).chain(controls::SECTIONS).collect();
    document.expect_sections(&names)?;
    let mut settings = Settings::DEFAULT;
    for (name, members) in by_section() {
        let section = section(document, name, &members)?;
        for setting in members {
            let key = setting.info().key;
            let read =
                |section: &Section| section.optional(key, |text| value(setting, text, blocks));
            match section.as_ref().map(read).transpose()?.flatten() {
                Some(value) => settings.set(setting, value),
                // No row of a designer's own table could be a sound default.
                None if setting.info().unit == Unit::Block => {
                    let key = format!("the key `{key}` in [{name}]");
                    return Err(document.file_error(Problem::Missing(key)));
                }
                None => {}
            }
        }
    }
    Ok(settings)
}

fn value(setting: Setting, value: Value, blocks: &Names) -> Result<i32, Problem> {
    let range = setting.range();
    Ok(match setting.info().unit {
        Unit::Integer => value.integer((*range.start()).into()..=(*range.end()).into())? as i32,
        Unit::Fraction => fraction::read(value, range)?,
        Unit::Switch => value.flag()?.into(),
        Unit::Choice(words) => Names::new("choice", words).find(value.text())? as i32,
        Unit::Block => blocks.find(value.text())? as i32,
    })
}

/// Places what the core's check found.
pub(super) fn fault(document: &Document, setting: Setting, fault: SettingFault) -> InputError {
    let info = setting.info();
    let members = by_section().find(|(name, _)| *name == info.section).unwrap_or_default().1;
    match section(document, info.section, &members) {
        Ok(Some(section)) => section.key_error(info.key, Problem::Refused(fault.to_string())),
        _ => {
            document.file_error(Problem::Refused(format!("{}.{}: {fault}", info.section, info.key)))
        }
    }
}
