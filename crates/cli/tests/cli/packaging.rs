//! Packages every published crate and installs the command as users do, which takes some minutes:
//! `cargo test -p terrella-cli -- --ignored packaging`.

use crate::{Desk, run_tool};
use std::{path::Path, process::Command};

const PUBLISHED: [&str; 10] = [
    "terrella",
    "terrella-author",
    "terrella-cli",
    "terrella-export",
    "terrella-gba-link",
    "terrella-gba-save",
    "terrella-host",
    "terrella-lanes",
    "terrella-net",
    "terrella-server",
];

#[test]
#[ignore = "builds the command three more times, and needs git and tar"]
fn installed_from_git_and_from_its_packages_it_draws_a_map() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packaging");
    let desk = Desk::new();
    let cargo = |folder: &Path| {
        let mut cargo = Command::new(env!("CARGO"));
        // With one profile, the three builds share their dependencies.
        cargo.current_dir(folder).env("CARGO_TARGET_DIR", &target);
        cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "0");
        cargo
    };
    let install = |root: &str| {
        let mut install = cargo(desk.0.path());
        install.args(["install", "--debug", "--root", root]);
        install
    };

    let url = format!("file://{}", checkout.display());
    run_tool(install("git").args(["--locked", "--git", &url, "terrella-cli"]), "git");

    let packages = PUBLISHED.map(|name| format!("--package={name}"));
    run_tool(cargo(checkout).args(["package", "--allow-dirty"]).args(packages), "cargo");
    let mut from_packages = install("packages");
    for name in PUBLISHED {
        let folder = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let archive = target.join(format!("package/{folder}.crate"));
        run_tool(Command::new("tar").current_dir(desk.0.path()).arg("-xzf").arg(archive), "tar");
        if name == "terrella-cli" {
            from_packages.args(["--path", &folder]);
        } else {
            let patch = format!("patch.crates-io.{name}.path='{}'", desk.path(&folder).display());
            from_packages.args(["--config", &patch]);
        }
    }
    run_tool(&mut from_packages, "cargo");

    for root in ["git", "packages"] {
        let mut installed = Command::new(desk.path(&format!("{root}/bin/terrella")));
        installed.args(["map", "--seed", "hello world", "--size", "64x48", "-o"]);
        run_tool(installed.arg(desk.path(&format!("{root}.png"))), "terrella");
        assert_eq!(desk.picture(&format!("{root}.png")).size, [64, 48]);
    }
}
