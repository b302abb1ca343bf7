//! Runs Windows programs under Wine, in a folder of the project's own.

use super::tools::Tool;
use anyhow::Result;
use std::{path::Path, sync::Mutex};
use xshell::{Cmd, Shell, cmd};

pub const TARGET: &str = "x86_64-pc-windows-gnu";
pub const COMPILER: &str = "x86_64-w64-mingw32-gcc";
pub const TOOLS: [Tool; 2] = [
    Tool::Program { name: "wine", package: "wine wine64" },
    Tool::Program { name: COMPILER, package: "gcc-mingw-w64-x86-64-win32" },
];
/// Debian's Wine reserves no addresses before it starts. A heap that is placed at random now and
/// then covers one that Windows fixes, and that process fails to start.
pub const COMMAND: [&str; 3] = ["setarch", "--addr-no-randomize", "wine"];

/// Sets Wine up for all that this shell runs. `root` is the top of the repository.
pub fn prepare(shell: &Shell, root: &Path) -> Result<()> {
    let folder = shell.create_dir(root.join("target/windows"))?.canonicalize()?.join("wine");
    shell.set_var("WINEPREFIX", &folder);
    shell.set_var("WINEDEBUG", "-all");
    // Wine would offer to download its .NET and its browser, and would add to the desktop's menus.
    shell.set_var("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    // Checks that run side by side share the folder.
    static SETTING_UP: Mutex<()> = Mutex::new(());
    let _alone = SETTING_UP.lock().expect("no check panics");
    let library = folder.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !library.exists() {
        command(shell).arg("wineboot").ignore_stderr().run()?;
        let source = root.join("xtask/src/targets/process_prng.c");
        cmd!(shell, "{COMPILER} -shared {source} -o {library}").quiet().run()?;
    }
    Ok(())
}

/// Wine itself, to which a program and its arguments are added.
pub fn command(shell: &Shell) -> Cmd<'_> {
    shell.cmd(COMMAND[0]).args(&COMMAND[1..]).quiet()
}
