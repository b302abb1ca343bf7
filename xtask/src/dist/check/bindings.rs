//! Runs the examples that load the shared library from other languages.

use super::user::User;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::cmd;

/// The seed of `map.c`. It has a letter beyond ASCII, which each language has to pass as UTF-8.
const SEED: &str = "Köln";

/// `map` is what `map.c` printed.
pub fn check(user: &User, kit: &Path, map: &str) -> Result<()> {
    let shell = &user.shell;
    let (_inside, _text) =
        (shell.push_dir(kit.join("starters")), shell.push_env("LC_ALL", "C.UTF-8"));
    let in_python = cmd!(shell, "python3 python/world.py {SEED}").read()?;
    ensure!(in_python == map, "Python got\n{in_python}\nand C got\n{map}");

    cmd!(shell, "mcs -warnaserror csharp/World.cs").quiet().run()?;
    let mono = cmd!(shell, "mono csharp/World.exe {SEED}").env("LD_LIBRARY_PATH", "../lib/linux");
    let in_csharp = mono.read()?;
    ensure!(in_csharp == map, "C# got\n{in_csharp}\nand C got\n{map}");

    let script = shell.read_file("love/main.lua")? + include_str!("walk.lua");
    shell.write_file("love/main.lua", script)?;
    // The machine may have no sound, and LÖVE would say so at length.
    let love =
        cmd!(shell, "xvfb-run --auto-servernum love love {SEED}").env("ALSOFT_DRIVERS", "null");
    let report = love.env("SCREENSHOT", user.root.join("target/libraries/love.png")).read()?;
    let [before, after, colours] = *Vec::from_iter(report.lines()) else {
        anyhow::bail!("LÖVE printed\n{report}");
    };
    let spawn = map.lines().next().context("C printed nothing")?.replace("spawn", "player");
    ensure!(before == spawn && after != spawn, "LÖVE got\n{report}\nand C got\n{spawn}");
    ensure!(colours.parse::<u32>()? > 3, "LÖVE drew {colours} colours");
    Ok(())
}
