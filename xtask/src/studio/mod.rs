//! Builds the npm package and the studio's page, and serves, tests or measures them.

mod bindings;
mod checks;
mod page;

use anyhow::{Context, Result};
use bindings::{Bindings, Entry, Purpose};
use page::Page;
use std::path::PathBuf;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Args {
    /// Then opens the page in a browser, served on the loopback address
    #[arg(long)]
    serve: bool,
    /// Then lints and tests the page and the package, in Node and in headless Chromium
    #[arg(long)]
    test: bool,
    /// Then measures the page beside native code
    #[arg(long)]
    bench: bool,
    /// Builds only the npm package, as a tarball in target/npm
    #[arg(long)]
    package: bool,
    /// Builds only the module that the page imports, for work on the page or the bindings
    #[arg(long)]
    bindings: bool,
    /// Only runs rustfmt and clippy on the bindings
    #[arg(long)]
    lint_bindings: bool,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    if args.lint_bindings {
        return lint(shell);
    } else if args.bindings {
        return Bindings::new(shell)?.build(Entry::Design, Purpose::Development);
    } else if args.test {
        return checks::test(shell);
    } else if args.bench {
        return checks::bench(shell);
    }
    let built = if args.package { package(shell)? } else { site(shell)? };
    println!("{}", built.display());
    if args.serve {
        Page::new(shell)?.tool("vite").args(["preview", "--host=127.0.0.1", "--open"]).run()?;
    }
    Ok(())
}

/// Checks the format of the bindings' workspace, and runs clippy on it.
pub fn lint(shell: &Shell) -> Result<()> {
    Bindings::new(shell)?.lint()
}

/// Builds the page, and gives the folder that a static host serves.
pub fn site(shell: &Shell) -> Result<PathBuf> {
    let page = Page::new(shell)?;
    Bindings::new(shell)?.build(Entry::Design, Purpose::Shipping)?;
    page.build(&crate::targets::game::stock_rom(shell)?)
}

/// Builds the npm package, and gives its tarball.
pub fn package(shell: &Shell) -> Result<PathBuf> {
    page::require_node(shell)?;
    let bindings = Bindings::new(shell)?;
    bindings.build(Entry::Game, Purpose::Shipping)?;
    bindings.build(Entry::Design, Purpose::Shipping)?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(licence, bindings.package())?;
    }
    let folder = shell.create_dir("target/npm")?.canonicalize()?;
    let _inside = shell.push_dir(bindings.package());
    let said = cmd!(shell, "{NPM} pack --silent --pack-destination {folder}").read()?;
    Ok(folder.join(said.lines().last().context("npm has not named the tarball")?))
}

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
