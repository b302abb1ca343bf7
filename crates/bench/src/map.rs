//! A large map by the `terrella` command, beside that of release 0.1.

use anyhow::{Context, Result, ensure};
use std::{
    env,
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
    process::Command,
};
use wait4::Wait4;

const RELEASE_0_1: &str = "976efd1";
const MAP: [&str; 6] = ["map", "--seed", "1", "--size", "8192x8192", "-o"];
const ROUNDS: usize = 2;

/// The seconds of CPU time that all threads of today's command take, and those of 0.1's. Each is
/// built as `cargo install` builds it, unless `TERRELLA_NOW` or `TERRELLA_0_1` names one.
pub fn large() -> Result<[f64; 2]> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no repository")?;
    let history = format!("file://{}", root.display());
    let commands = [
        command(root, "TERRELLA_NOW", &["--path", "crates/cli"])?,
        command(root, "TERRELLA_0_1", &["--git", &history, "--rev", RELEASE_0_1, "terrella-cli"])?,
    ];
    let folder = tempfile::tempdir()?;
    let files = ["now.png", "0.1.png"].map(|name| folder.path().join(name));
    let mut best = [f64::INFINITY; 2];
    for side in (0..2).cycle().take(2 * ROUNDS) {
        let used = Command::new(&commands[side]).args(MAP).arg(&files[side]).spawn()?.wait4()?;
        ensure!(used.status.success(), "{} failed", commands[side].display());
        best[side] = best[side].min((used.rusage.utime + used.rusage.stime).as_secs_f64());
    }
    ensure!(pixels(&files[0])? == pixels(&files[1])?, "the two maps differ");
    let [now, then] = [files[0].metadata()?.len(), files[1].metadata()?.len()];
    eprintln!("the file has {now} bytes, and that of 0.1 has {then}");
    Ok(best)
}

fn command(root: &Path, variable: &str, source: &[&str]) -> Result<PathBuf> {
    if let Some(path) = env::var_os(variable) {
        return Ok(path.into());
    }
    let folder = root.join("target").join(variable.to_lowercase());
    let mut install = Command::new(env!("CARGO"));
    install.current_dir(root).args(["install", "--locked", "--root"]).arg(&folder).args(source);
    ensure!(install.status()?.success(), "cannot build the command; name one in {variable}");
    Ok(folder.join("bin/terrella"))
}

fn pixels(file: &Path) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(file)?)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("the map is too large")?];
    reader.next_frame(&mut pixels)?;
    Ok(pixels)
}
