//! The package for C: the header, the libraries with their CMake and pkg-config files, and the starters.

use super::notices::Notices;
use super::release::{Release, VERSION};
use crate::capi::platform::{Platform, WINDOWS};
use crate::capi::{HEADER, exports, library};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

pub const PACKAGE: &str = "c";

pub fn write(release: &Release<'_>, platforms: &[&Platform]) -> Result<()> {
    let shell = release.shell;
    let stated = format!("#define TERRELLA_VERSION_TEXT \"{VERSION}\"");
    ensure!(shell.read_file(HEADER)?.contains(&stated), "{HEADER} is not of version {VERSION}");
    let mut notices = Notices::default();
    for platform in platforms {
        notices.add_crates(shell, "crates/capi", &["--all-features"], platform.target)?;
    }
    let kit = release.package(PACKAGE, &notices)?;
    shell.copy_file(HEADER, shell.create_dir(kit.join("include"))?)?;
    shell.copy_file("xtask/src/dist/files/c.md", kit.join("README.md"))?;
    release.copy_folder("starters", &kit.join("starters"))?;
    write_manual(shell, &kit)?;

    let cmake = kit.join("lib/cmake/terrella");
    let versioned =
        include_str!("files/terrella-config-version.cmake").replace("@VERSION@", VERSION);
    shell.write_file(cmake.join("terrella-config-version.cmake"), versioned)?;
    shell.copy_file("xtask/src/dist/files/terrella-config.cmake", &cmake)?;
    for platform in platforms {
        let folder = shell.create_dir(kit.join("lib").join(platform.name))?;
        shell.copy_file(library::build(&release.root, platform)?, &folder)?;
        let Platform { name, c_flags, link_flags, .. } = platform;
        let flags =
            format!("set(terrella_C_FLAGS {c_flags})\nset(terrella_LINK_FLAGS {link_flags})\n");
        shell.write_file(cmake.join(format!("{name}.cmake")), flags)?;

        // Beside a shared library, `-lterrella` would mean that one.
        let archive = if platform.is_desktop() { "-l:libterrella.a" } else { "-lterrella" };
        let libs = format!("{archive} {c_flags} {link_flags}");
        shell.write_file(folder.join("pkgconfig/terrella.pc"), pkg_config(platform, &libs))?;
        if platform.is_desktop() {
            link_shared(shell, platform, &folder)?;
            let file = pkg_config(platform, "-lterrella");
            shell.write_file(folder.join("pkgconfig/terrella-shared.pc"), file)?;
        }
    }
    Ok(())
}

/// The manual's pages, without their large pictures.
pub fn write_manual(shell: &Shell, kit: &Path) -> Result<()> {
    for page in shell.read_dir("docs")?.into_iter().filter(|path| path.is_file()) {
        let text =
            shell.read_file(&page)?.replace(&format!("../{HEADER}"), "../include/terrella.h");
        shell.write_file(
            kit.join("docs").join(page.file_name().expect("a file has a name")),
            text,
        )?;
    }
    Ok(shell.copy_file("CHANGELOG.md", kit)?)
}

fn pkg_config(Platform { name, c_flags, .. }: &Platform, libs: &str) -> String {
    format!(
        "prefix=${{pcfiledir}}/../../..\n\
         includedir=${{prefix}}/include\n\
         libdir=${{prefix}}/lib/{name}\n\n\
         Name: Terrella\n\
         Description: A world engine for handhelds and consoles, built for {name}\n\
         Version: {VERSION}\n\
         Cflags: -I${{includedir}} {c_flags}\n\
         Libs: -L${{libdir}} {libs}\n"
    )
}

/// Links the shared library from the static one, so that the two hold the same code.
fn link_shared(shell: &Shell, platform: &Platform, folder: &Path) -> Result<()> {
    let _inside = shell.push_dir(folder);
    let gcc = platform.gcc;
    let link = cmd!(shell, "{gcc} -shared -s -Wl,--no-undefined,--gc-sections")
        .args(["-Wl,--whole-archive", "libterrella.a", "-Wl,--no-whole-archive"])
        .quiet();
    if *platform != WINDOWS {
        return Ok(link.args(["-Wl,-soname,libterrella.so", "-o", "libterrella.so"]).run()?);
    }
    // With this list, Visual Studio's `lib` makes an import library of its own.
    let functions = exports::names(shell, &platform.tool("nm"), "libterrella.a".as_ref())?;
    let list = format!("LIBRARY terrella.dll\nEXPORTS\n{}\n", functions.join("\n"));
    shell.write_file("terrella.def", list)?;
    let link = link.args(["terrella.def", "-static-libgcc", "-o", "terrella.dll"]);
    Ok(link.arg("-Wl,--no-insert-timestamp,--out-implib,libterrella.dll.a").run()?)
}
