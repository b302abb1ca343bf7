//! Links a small program against a library, with the flags from its pkg-config and CMake files.

use super::user::User;
use crate::capi::exports;
use crate::capi::platform::{Platform, WINDOWS};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::cmd;

/// A linker only warns of most mismatches between ABIs.
const STRICT: &str = "-std=c99 -Os -Wall -Wextra -pedantic -Werror -Wl,--fatal-warnings";
/// These stand in for a console's SDK.
const WITHOUT_SDK: &str = "-DCONSOLE -ffreestanding -nostdlib -static -Wl,-e,main";

/// Gives what each build of the program printed, where it can be run.
pub fn check(user: &User, kit: &Path, platform: &Platform) -> Result<Vec<String>> {
    let (shell, gcc) = (&user.shell, platform.gcc);
    let (source, libraries) =
        (user.root.join("xtask/src/dist/check"), kit.join("lib").join(platform.name));
    let build = shell.create_dir(format!("map-{}", platform.name))?;
    let _inside = shell.push_dir(&build);
    let flags =
        if platform.is_desktop() { STRICT.into() } else { format!("{STRICT} {WITHOUT_SDK}") };

    let packages: &[_] =
        if platform.is_desktop() { &["terrella", "terrella-shared"] } else { &["terrella"] };
    for package in packages {
        let ask = cmd!(shell, "pkg-config --cflags --libs {package}");
        let theirs = ask.env("PKG_CONFIG_PATH", libraries.join("pkgconfig")).read()?;
        let flags = flags.split_whitespace().chain(theirs.split_whitespace());
        cmd!(shell, "{gcc} {source}/map.c {flags...} -o {package}").quiet().run()?;
    }
    let found_in = format!("-Dterrella_DIR={}", kit.join("lib/cmake/terrella").display());
    user.cmake(platform, &source, &build, &[found_in, format!("-DCMAKE_C_FLAGS={flags}")])?;

    let nm = platform.tool("nm");
    if !platform.is_desktop() {
        for program in ["terrella", "map"] {
            let names = cmd!(shell, "{nm} {program}").read()?;
            ensure!(names.contains("terrella_world_spawn"), "`{program}` lacks what it calls");
            ensure!(!names.contains("terrella_host_new"), "`{program}` has what it never calls");
        }
        return Ok(vec![]);
    }
    check_shared_exports(user, platform, &libraries)?;
    let run = |name| user.program(platform, &build.join(name));
    // The static builds must run without the shared library.
    let mut runs = vec![run("terrella"), run("map")];
    let variable = if *platform == WINDOWS { "WINEPATH" } else { "LD_LIBRARY_PATH" };
    runs.extend(["terrella-shared", "map_shared"].map(|name| run(name).env(variable, &libraries)));
    runs.into_iter().map(|run| Ok(run.read()?.replace('\r', "").trim_end().into())).collect()
}

fn check_shared_exports(user: &User, platform: &Platform, libraries: &Path) -> Result<()> {
    let (shell, nm, objdump) = (&user.shell, platform.tool("nm"), platform.tool("objdump"));
    let table = if *platform == WINDOWS {
        let headers = cmd!(shell, "{objdump} --private-headers {libraries}/terrella.dll").read()?;
        let rows = headers.lines().skip_while(|line| !line.starts_with("[Ordinal/Name Pointer]"));
        Vec::from_iter(rows.skip(1).take_while(|row| !row.is_empty())).join("\n")
    } else {
        cmd!(shell, "{nm} --dynamic --defined-only {libraries}/libterrella.so").read()?
    };
    let mut shared = Vec::from_iter(table.lines().filter_map(|row| row.rsplit(' ').next()));
    let mut ours = exports::names(shell, &nm, &libraries.join("libterrella.a"))?;
    shared.sort();
    ours.sort();
    ensure!(shared == ours, "the shared library exports {shared:?}");
    Ok(())
}
