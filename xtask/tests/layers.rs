//! Holds the core to the layers of docs/architecture.md, and sibling modules free of import cycles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree, visit::Visit};

/// Modules, as `crate::module`, whose children may still import each other in a circle.
const EXEMPT: &[&str] = &["core::store", "author::input", "host::save"];

/// Modules in the layers up to this one may also use their own layer.
const LAST_SHARED_LAYER: u32 = 1;

/// A module or an item, by its names from the crate's root.
type Name = Vec<String>;

/// What one module says, with paths as they are written there.
#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    imported: BTreeMap<String, Name>,
    globs: Vec<Name>,
    mentioned: Vec<Name>,
}

impl Module {
    fn add_use(&mut self, mut path: Name, tree: &UseTree) {
        let (ident, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Glob(_) => {
                self.mentioned.push(path.clone());
                return self.globs.push(path);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        path.extend((ident != "self").then(|| ident.to_string()));
        self.imported.insert(alias.unwrap_or_else(|| path.last().unwrap().clone()), path.clone());
        self.mentioned.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Name::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

fn is_test_only(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
        && attribute.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test")
}

fn items_of(files: [PathBuf; 2]) -> Vec<Item> {
    let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok());
    syn::parse_file(&text.unwrap_or_else(|| panic!("no {files:?}"))).unwrap().items
}

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(name: &str) -> Self {
        let (mut this, folder) = (Self::default(), project().join("crates").join(name).join("src"));
        this.add(
            Name::new(),
            &folder,
            &items_of(["lib.rs", "main.rs"].map(|file| folder.join(file))),
        );
        this
    }

    fn add(&mut self, name: Name, folder: &Path, items: &[Item]) {
        let mut module = Module::default();
        for item in items {
            module.visit_item(item);
            let ident = match item {
                Item::Mod(child) if !child.attrs.iter().any(is_test_only) => {
                    let folder = folder.join(child.ident.to_string());
                    let files = [folder.with_extension("rs"), folder.join("mod.rs")];
                    let items = child.content.clone().map_or_else(|| items_of(files), |own| own.1);
                    self.add([&name[..], &[child.ident.to_string()]].concat(), &folder, &items);
                    continue;
                }
                Item::Const(item) => &item.ident,
                Item::Enum(item) => &item.ident,
                Item::Fn(item) => &item.sig.ident,
                Item::Static(item) => &item.ident,
                Item::Struct(item) => &item.ident,
                Item::Trait(item) => &item.ident,
                Item::Type(item) => &item.ident,
                _ => continue,
            };
            module.defined.insert(ident.to_string());
        }
        self.0.insert(name, module);
    }

    /// The module that defines what a path names, through any re-exports; none for another crate's.
    fn resolve(&self, from: &Name, path: &[String], depth: u32) -> Option<Name> {
        let (first, rest) = path.split_first().filter(|_| depth < 6)?;
        let child = [&from[..], &path[..1]].concat();
        let next = match first.as_str() {
            "crate" => Name::new(),
            "self" => from.clone(),
            "super" => from.split_last()?.1.to_vec(),
            _ if self.0.contains_key(&child)
                && !(rest.is_empty() && self.0[from].defined.contains(first)) =>
            {
                child
            }
            _ if self.0[from].defined.contains(first) => return Some(from.clone()),
            _ => {
                let through = |start: &[String], rest: &[String]| {
                    self.resolve(from, &[start, rest].concat(), depth + 1)
                };
                let Module { imported, globs, .. } = &self.0[from];
                return match imported.get(first) {
                    Some(target) => through(target, rest),
                    None => globs.iter().find_map(|glob| through(glob, path)),
                };
            }
        };
        if rest.is_empty() { Some(next) } else { self.resolve(&next, rest, depth) }
    }

    /// For each module, the pairs of its children of which the first uses the second.
    fn uses(&self) -> BTreeMap<Name, BTreeSet<(String, String)>> {
        let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
        for (user, module) in &self.0 {
            for used in module.mentioned.iter().filter_map(|path| self.resolve(user, path, 0)) {
                if let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) {
                    let pair = (user[fork].clone(), used[fork].clone());
                    uses.entry(user[..fork].to_vec()).or_default().insert(pair);
                }
            }
        }
        uses
    }
}

/// The pairs that lie on a cycle, or between two.
fn tangled(mut pairs: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
        let count = pairs.len();
        pairs.retain(|(user, other)| used.contains(user) && users.contains(other));
        if pairs.len() == count {
            return pairs;
        }
    }
}

fn layers() -> BTreeMap<String, u32> {
    let page = std::fs::read_to_string(project().join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|text| text.starts_with("Layers")).unwrap();
    let mut layers = BTreeMap::new();
    for cells in section.lines().map(|line| Vec::from_iter(line.split('|').map(str::trim))) {
        if let Some(Ok(layer)) = cells.get(1).map(|cell| cell.parse()) {
            layers.extend(cells[2].split('`').skip(1).step_by(2).map(|name| (name.into(), layer)));
        }
    }
    layers
}

#[test]
fn the_core_keeps_its_layers() {
    let (core, layers) = (Crate::read("core"), layers());
    let modules = BTreeSet::from_iter(core.0.keys().filter_map(|name| name.first()));
    assert_eq!(modules, layers.keys().collect(), "the table lists every module");
    let uses = &core.uses()[&Name::new()];
    assert!(uses.contains(&("terrain".into(), "budget".into())), "re-exports are followed");
    let upward = Vec::from_iter(uses.iter().filter(|(user, used)| {
        layers[used] > layers[user]
            || layers[used] == layers[user] && layers[user] > LAST_SHARED_LAYER
    }));
    assert!(upward.is_empty(), "the first of each pair may not use the second: {upward:?}");
}

#[test]
fn sibling_modules_do_not_import_each_other_in_a_circle() {
    let mut cycles = BTreeMap::new();
    for name in ["core", "author", "export", "host", "cli"] {
        for (parent, pairs) in Crate::read(name).uses() {
            let parent = [&[name.to_string()], &parent[..]].concat().join("::");
            cycles.insert(parent, tangled(pairs));
        }
    }
    cycles.retain(|parent, pairs| !pairs.is_empty() && !EXEMPT.contains(&parent.as_str()));
    assert!(cycles.is_empty(), "{cycles:?}");
}

#[test]
fn a_cycle_is_found_through_groups_globs_and_re_exports() {
    let source = "pub use c::*; mod a { use crate::{b::{self}}; } mod b { fn f(_: super::C) {} }
        mod c { pub struct C; use super::a::*; } mod d { use crate::C; }";
    let mut sample = Crate::default();
    sample.add(Name::new(), Path::new(""), &syn::parse_file(source).unwrap().items);
    let cycle = [("a", "b"), ("b", "c"), ("c", "a")].map(|(user, used)| (user.into(), used.into()));
    assert_eq!(tangled(sample.uses().remove(&Name::new()).unwrap()), cycle.into());
}
