//! Uses a release as someone without Rust does: from its archives, unpacked somewhere else.

mod bindings;
mod libraries;
mod starter;
mod user;

use super::release::{Release, name_of};
use super::{Part, c_kit, programs};
use crate::capi::platform::Platform;
use crate::targets::{self, tools::Tool, wine};
use anyhow::{Context, Result, ensure};
use user::User;
use xshell::cmd;

/// What checking a part needs beyond building it.
pub fn tools(part: Part) -> Vec<Tool> {
    let program = |name, package| Tool::Program { name, package };
    let mut tools = match part {
        Part::Linux => vec![
            program("python3", "python3"),
            program("mcs", "mono-mcs"),
            program("love", "love xvfb xauth libgl1-mesa-dri"),
        ],
        Part::Windows | Part::WindowsCommand => wine::TOOLS.into(),
        Part::Gba => vec![Tool::MGBA],
        _ => vec![],
    };
    if part.library().is_some() {
        tools.extend([Tool::CMAKE, program("make", "make"), program("pkg-config", "pkg-config")]);
    }
    tools
}

pub fn run(release: &Release<'_>, parts: &[Part]) -> Result<()> {
    let user = &User::unpack(release, parts)?;
    let kit = &user.package(c_kit::PACKAGE);
    let mut maps = Vec::new();
    for platform in parts.iter().filter_map(|part| part.library()) {
        let name = platform.name;
        maps.extend(libraries::check(user, kit, platform).context(name)?);
        println!("{name}: links by pkg-config and by CMake");
        if platform.is_desktop() {
            starter::check(user, kit, platform).context(name)?;
            println!("{name}: the starter draws, walks and saves, built by Make and by CMake");
        }
    }
    if let Some(other) = maps.iter().find(|&map| *map != maps[0]) {
        anyhow::bail!("two builds of one program differ:\n{}\n{other}", maps[0]);
    }
    if parts.contains(&Part::Linux) {
        bindings::check(user, kit, &maps[0])?;
        println!("linux: Python, C# and LÖVE get the world that C gets");
    }
    if parts.contains(&Part::Gba) {
        targets::starter::check(release.shell, &kit.join("starters/gba"))?;
    }
    for platform in parts.iter().filter_map(|part| part.command()) {
        check_command(user, platform)?;
        println!("{}: the command draws a map", platform.name);
    }
    if parts.contains(&Part::Npm) {
        check_npm(user, release)?;
        println!("npm: the archive installs, and Node.js opens a world with it");
    }
    Ok(())
}

fn check_npm(user: &User, release: &Release<'_>) -> Result<()> {
    let (shell, name) = (&user.shell, name_of(programs::NPM));
    let _inside = shell.push_dir(shell.create_dir("node-game")?);
    shell.write_file("package.json", "{}")?;
    let archive = release.output.join(format!("{name}.tar.gz"));
    cmd!(shell, "npm install --offline --no-audit --no-fund {archive}").read()?;
    let script = "import init, { World } from 'terrella'; await init(); \
        const { x, z } = World.create('Köln', 'planet', { radius: 1 }).spawn(); \
        console.log(`${x},${z}`);";
    let spawn = cmd!(shell, "node --input-type=module --eval {script}").read()?;
    ensure!(spawn == "-3,0", "Node.js got the spawn {spawn}");
    Ok(())
}

fn check_command(user: &User, platform: &Platform) -> Result<()> {
    let package = user.package(platform.name);
    let _inside = user.shell.push_dir(&package);
    let command = user.program(platform, &package.join(programs::command_file(platform)));
    command.args(["map", "--seed", "hello world", "--size", "64x48", "-o", "map.png"]).read()?;
    ensure!(user.shell.read_binary_file("map.png")?.starts_with(b"\x89PNG"), "the map is no PNG");
    Ok(())
}
