//! Finds every Markdown page of the project.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub struct Page {
    /// From the project's folder, with `/` on every system.
    pub path: String,
    pub text: String,
}

pub fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn all() -> Vec<Page> {
    let mut pages = Vec::new();
    let mut folders =
        Vec::from(["", "crates/", "docs/", "golden/", "starters/", "xtask/"].map(String::from));
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(project().join(&folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{folder}{name}");
            let is_built = name.starts_with('.') || ["node_modules", "target"].contains(&&*name);
            if name.ends_with(".md") {
                let text = fs::read_to_string(entry.path()).unwrap().replace('\r', "");
                pages.push(Page { path, text });
            } else if entry.file_type().unwrap().is_dir() && !folder.is_empty() && !is_built {
                folders.push(path + "/");
            }
        }
    }
    pages
}
