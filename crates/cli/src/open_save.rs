//! Opening a save, for every command that takes one.

use anyhow::{Result, bail};
use std::path::Path;
use terrella::OpenError;
use terrella_host::save::{self, Access, Fault, Save};

/// Opens a save, and says what to do next if that fails.
pub fn open(file: &Path, images: Option<&Path>, access: Access) -> Result<Save> {
    let painted = images.map(crate::blueprint::load).transpose()?;
    let error = match Save::open_with(file, access, painted) {
        Ok(save) => return Ok(save),
        Err(error) => error,
    };
    let save::Error::Save { fault: Fault::Open(cause), .. } = &error else { bail!(error) };
    match cause {
        OpenError::MissingImages => {
            bail!("{error}; name the blueprint that has them with --images")
        }
        OpenError::Damaged => bail!("{error}; `terrella save repair` copies out the rest"),
        _ => bail!(error),
    }
}
