//! The tests of the page and of the package, and the benchmark.

use super::{NPM, bindings::Bindings, page::Page};
use crate::targets::game;
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

pub fn test(shell: &Shell) -> Result<()> {
    let (tarball, _) = (super::package(shell)?, super::site(shell)?);
    let page = Page::new(shell)?;
    page.shell.set_var("TERRELLA", game::build_command(shell)?);
    for script in ["format:check", "lint", "check", "test"] {
        cmd!(page.shell, "{NPM} run --silent {script}").run()?;
    }
    test_package(&page, &tarball)?;

    // One of the browser's tests leaves a ROM here, with the seed and the project that it was made of.
    let taken = page.root.join("target/studio-taken");
    shell.remove_path(&taken)?;
    page.tool("playwright").arg("test").env("STUDIO_TAKEN", &taken).run()?;
    let (rom, seed) = (
        shell.read_binary_file(taken.join("world.gba"))?,
        shell.read_file(taken.join("seed.txt"))?,
    );
    game::boots_into(shell, &rom, &seed, &taken.join("project"), "studio")
}

/// Installs the tarball as a user does, and tests that.
fn test_package(page: &Page, tarball: &Path) -> Result<()> {
    let _inside = page.shell.push_dir("../wasm");
    let tests = page.shell.current_dir().join("package-tests");
    for folder in ["node_modules", "built"] {
        page.shell.remove_path(tests.join(folder))?;
    }
    let flags = ["--silent", "--offline", "--no-save", "--no-package-lock", "--no-audit"];
    cmd!(page.shell, "{NPM} install {flags...} --prefix {tests} {tarball}").run()?;
    let sources = ["package/node", "package-tests/src"];
    page.tool("prettier")
        .args(["--config=../studio/.prettierrc.json", "--check"])
        .args(sources)
        .run()?;
    page.tool("eslint")
        .args(["--config=../studio/eslint.config.js", "--max-warnings=0"])
        .args(sources)
        .run()?;
    page.tool("tsc").arg("--project").arg(&tests).run()?;
    let _inside = page.shell.push_dir(tests.join("built"));
    Ok(cmd!(page.shell, "node --test --test-reporter=spec").run()?)
}

pub fn bench(shell: &Shell) -> Result<()> {
    super::package(shell)?;
    super::site(shell)?;
    let (page, native) = (Page::new(shell)?, Bindings::new(shell)?.build_native()?);
    let playwright = page.tool("playwright").arg("test");
    Ok(playwright.env("STUDIO_BENCH", native).run()?)
}
