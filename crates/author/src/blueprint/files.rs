//! Finds and reads the files of a folder.

use crate::files::Folder;
use crate::input::{InputError, Place, Problem};
use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

/// The files with this stem and one of these extensions, in any letter case.
pub(super) fn files_named(
    folder: Folder,
    stem: &str,
    extensions: &[&str],
) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for name in folder.files.names_in(folder.path)? {
        if extensions.iter().any(|end| name.eq_ignore_ascii_case(format!("{stem}.{end}"))) {
            found.push(folder.join(name));
        }
    }
    found.sort();
    Ok(found)
}

pub(super) fn only_file(
    folder: Folder,
    stem: &str,
    extensions: &[&str],
) -> Result<PathBuf, InputError> {
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
    let problem = match files_named(folder, stem, extensions).as_deref() {
        Ok([file]) => return Ok(file.clone()),
        Ok([one, other, ..]) => Problem::TwoSources(name(one), name(other)),
        Ok([]) => Problem::Missing(format!("the file {stem}.{}", extensions.join(" or ."))),
        Err(error) => Problem::Refused(format!("cannot read the blueprint's folder: {error}")),
    };
    Err(InputError::new(folder.path, Place::File, problem))
}

/// Everything that `bytes` holds, unless that is more than `max_mib`.
pub(super) fn read_all(
    file: &Path,
    bytes: io::Result<impl Read>,
    max_mib: u64,
) -> Result<Vec<u8>, InputError> {
    let mut all = Vec::new();
    let problem =
        match bytes.and_then(|bytes| bytes.take((max_mib << 20) + 1).read_to_end(&mut all)) {
            Ok(count) if count as u64 <= max_mib << 20 => return Ok(all),
            Ok(_) => Problem::OverLimit { limit: max_mib, what: "MiB" },
            Err(error) => error.into(),
        };
    Err(InputError::new(file, Place::File, problem))
}

pub(super) fn refusal(file: &Path, cause: impl ToString) -> InputError {
    InputError::new(file, Place::File, Problem::Refused(cause.to_string()))
}
