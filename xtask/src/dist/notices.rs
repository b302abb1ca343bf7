//! The licences of other people's code that a package holds.

use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const OPENING: &str = "\
This package is built with the code listed here. Rust's own library is under the MIT or the
Apache 2.0 licence; THIRD-PARTY-RUST.html has its notices.\n\n";

/// The folder of each library's source, by a line with its name, version and licence.
#[derive(Default)]
pub struct Notices(BTreeMap<String, PathBuf>);

impl Notices {
    /// Adds the crates that a build links. `selection` picks the package and its features.
    pub fn add_crates(
        &mut self,
        shell: &Shell,
        workspace: &str,
        selection: &[&str],
        target: &str,
    ) -> Result<()> {
        let _inside = shell.push_dir(workspace);
        let tree = cmd!(shell, "cargo tree --locked --edges=normal,no-proc-macro --prefix=none");
        let linked = tree.args(selection).args(["--target", target]).read()?;
        let metadata = cmd!(shell, "cargo metadata --locked --format-version=1 --all-features");
        let metadata = metadata.args(["--filter-platform", target]).read()?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
        for package in packages.iter().filter(|package| !package["source"].is_null()) {
            let [name, version] = ["name", "version"].map(|key| text(package, key));
            let version = &format!("v{version}");
            if linked.lines().any(|line| line.split(' ').take(2).eq([name, version])) {
                self.add(package, Path::new(text(package, "manifest_path")).with_file_name(""));
            }
        }
        Ok(())
    }

    /// Adds the installed packages that an npm project needs when it runs.
    pub fn add_npm_packages(&mut self, shell: &Shell, project: &str) -> Result<()> {
        let _inside = shell.push_dir(project);
        let packages: Vec<Value> = serde_json::from_str(&cmd!(shell, "npm query .prod").read()?)?;
        for package in packages.iter().filter(|it| text(it, "realpath").contains("node_modules")) {
            self.add(package, text(package, "realpath").into());
        }
        Ok(())
    }

    fn add(&mut self, package: &Value, folder: PathBuf) {
        let [name, version, licence] = ["name", "version", "license"].map(|key| text(package, key));
        self.0.insert(format!("{name} {version}: {licence}"), folder);
    }

    /// Writes the list, and each text once, below the names of all that have it.
    pub fn write(&self, shell: &Shell, package: &Path) -> Result<()> {
        let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
        for (library, folder) in &self.0 {
            let names = ["licen[cs]e*", "copying*", "copyright*", "notice*"];
            let names = names.map(|name| ["-o", "-iname", name]).concat();
            let files = cmd!(shell, "find {folder} -maxdepth 3 -type f ( -false {names...} )");
            for file in files.read()?.lines() {
                let text = String::from_utf8_lossy(&shell.read_binary_file(file)?).into_owned();
                texts.entry(text.trim().into()).or_default().insert(library);
            }
        }
        let mut page = String::from(OPENING);
        page.extend(self.0.keys().map(|library| format!("{library}\n")));
        for (text, libraries) in texts {
            let (rule, libraries) = ("=".repeat(80), Vec::from_iter(libraries).join("\n"));
            page += &format!("\n{rule}\n{libraries}\n{rule}\n\n{text}\n");
        }
        shell.write_file(package.join("THIRD-PARTY.txt"), page)?;

        let sysroot = PathBuf::from(cmd!(shell, "rustc --print sysroot").read()?);
        let of_rust = sysroot.join("share/doc/rust/COPYRIGHT-library.html");
        Ok(shell.copy_file(of_rust, package.join("THIRD-PARTY-RUST.html"))?)
    }
}

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}
