//! Reads a tileset as Tiled saves it, in XML or JSON.

use anyhow::{Context, Result, ensure};
use roxmltree::{Document, Node};
use serde::Deserialize;
use std::{fs::File, io::Read, path::Path, str::FromStr};

const MAX_MIB: u64 = 16;

#[derive(Deserialize)]
pub struct Tileset {
    pub tilewidth: usize,
    pub tileheight: usize,
    #[serde(default)]
    pub tiles: Vec<ClassedTile>,
    #[serde(default)]
    pub wangsets: Vec<TerrainSet>,
    #[serde(default)]
    pub image: String,
    /// Only a map has these.
    layers: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
pub struct ClassedTile {
    pub id: u32,
    /// Tiled 1.9 saves it as `class`.
    #[serde(rename = "type", alias = "class", default)]
    pub class: String,
}

#[derive(Deserialize)]
pub struct TerrainSet {
    /// `corner`, `edge` or `mixed`.
    #[serde(rename = "type", default)]
    pub kind: String,
    #[serde(default)]
    pub colors: Vec<Terrain>,
    #[serde(default)]
    pub wangtiles: Vec<TerrainTile>,
}

#[derive(Deserialize)]
pub struct Terrain {
    pub name: String,
}

#[derive(Deserialize)]
pub struct TerrainTile {
    pub tileid: u32,
    /// The terrain of each side and corner, counted from 1, clockwise from the top.
    pub wangid: [usize; 8],
}

pub fn read(path: &Path) -> Result<Tileset> {
    let mut bytes = Vec::new();
    File::open(path)?.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_MIB << 20, "it is over the limit of {MAX_MIB} MiB");
    let advice = "save the tileset in Tiled as .tsx or .tsj, and name that file";
    let text =
        str::from_utf8(&bytes).ok().with_context(|| format!("it is not UTF-8 text; {advice}"))?;
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let set = if text.starts_with('<') { from_xml(text)? } else { serde_json::from_str(text)? };
    ensure!(set.layers.is_none(), "it is a map; {advice}");
    for kind in set.wangsets.iter().map(|terrains| terrains.kind.as_str()) {
        let is_known = matches!(kind, "corner" | "edge" | "mixed" | "");
        ensure!(is_known, "a terrain set has the type {kind:?}, and not corner, edge or mixed");
    }
    Ok(set)
}

fn from_xml(text: &str) -> Result<Tileset> {
    let document = Document::parse(text)?;
    let root = document.root_element();
    let text = |node: Node, key: &str| node.attribute(key).unwrap_or_default().to_owned();
    let tiles = children(root, "tile").map(|tile| {
        let class = text(tile, if tile.has_attribute("class") { "class" } else { "type" });
        Ok(ClassedTile { id: number(tile, "id")?, class })
    });
    let wangsets = children(root, "wangsets").flat_map(|all| children(all, "wangset")).map(|set| {
        let tiles = children(set, "wangtile").map(|tile| {
            let terrains = text(tile, "wangid");
            let terrains = terrains.split(',').map(|terrain| terrain.trim().parse().ok());
            let wangid = terrains.collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
            let wangid =
                wangid.context("a wangid is not eight numbers; save it with Tiled 1.5 or later")?;
            Ok(TerrainTile { tileid: number(tile, "tileid")?, wangid })
        });
        let colors =
            children(set, "wangcolor").map(|colour| Terrain { name: text(colour, "name") });
        let wangtiles = tiles.collect::<Result<_>>()?;
        Ok(TerrainSet { kind: text(set, "type"), colors: colors.collect(), wangtiles })
    });
    Ok(Tileset {
        tilewidth: number(root, "tilewidth")?,
        tileheight: number(root, "tileheight")?,
        tiles: tiles.collect::<Result<_>>()?,
        wangsets: wangsets.collect::<Result<_>>()?,
        image: children(root, "image")
            .map(|image| text(image, "source"))
            .next()
            .unwrap_or_default(),
        layers: root.has_tag_name("map").then(Default::default),
    })
}

fn children<'a, 't>(node: Node<'a, 't>, tag: &'static str) -> impl Iterator<Item = Node<'a, 't>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn number<T: FromStr>(node: Node, key: &str) -> Result<T> {
    let value = node.attribute(key).and_then(|value| value.parse().ok());
    value.with_context(|| {
        format!("a <{}> lacks a whole number as its {key}", node.tag_name().name())
    })
}
