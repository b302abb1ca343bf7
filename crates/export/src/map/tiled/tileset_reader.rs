//! Reads a tileset as Tiled saves it, in XML or JSON.

use roxmltree::{Document, Node};
use serde::Deserialize;
use std::str::FromStr;

/// A designer's ids lie below this, and Terrella's own tiles above, so that neither moves the other.
pub const MAX_TILES: u32 = 100_000;
/// The most pixels along a side of a tile.
pub const MAX_TILE_PIXELS: usize = 256;
const ADVICE: &str = "save the tileset in Tiled as .tsx or .tsj, and name that file";

type Result<T> = std::result::Result<T, TilesetError>;

/// Why a designer's tileset was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TilesetError {
    /// It is a picture, or in another encoding.
    #[error("it is not UTF-8 text; {ADVICE}")]
    NotText,
    /// It has layers.
    #[error("it is a map; {ADVICE}")]
    IsMap,
    /// It is not XML.
    #[error(transparent)]
    Xml(#[from] roxmltree::Error),
    /// It is not JSON, or a field is missing or of the wrong type.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// An element, named first, lacks an attribute.
    #[error("a <{0}> lacks a whole number as its {1}")]
    NoNumber(String, &'static str),
    /// A terrain set is of an unknown type.
    #[error("a terrain set has the type {0:?}, and not corner, edge or mixed")]
    TerrainType(String),
    /// A terrain's tile is in an older form.
    #[error("a wangid is not eight numbers; save it with Tiled 1.5 or later")]
    WangId,
    /// Its tiles are empty or too large.
    #[error("its tiles must have 1 to {MAX_TILE_PIXELS} pixels a side")]
    TileSize,
    /// An id is too high.
    #[error("it is over the limit of {MAX_TILES} tiles")]
    TooManyTiles,
}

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

pub fn read(bytes: &[u8]) -> Result<Tileset> {
    let text = str::from_utf8(bytes).map_err(|_| TilesetError::NotText)?;
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let set = if text.starts_with('<') { from_xml(text)? } else { serde_json::from_str(text)? };
    set.fault().map_or(Ok(set), Err)
}

impl Tileset {
    fn fault(&self) -> Option<TilesetError> {
        let mut kinds = self.wangsets.iter().map(|terrains| terrains.kind.as_str());
        let sides = [self.tilewidth, self.tileheight];
        let terrain_tiles = self.wangsets.iter().flat_map(|set| &set.wangtiles);
        let mut ids = self.tiles.iter().map(|it| it.id).chain(terrain_tiles.map(|it| it.tileid));
        if self.layers.is_some() {
            Some(TilesetError::IsMap)
        } else if let Some(kind) = kinds.find(|&it| !matches!(it, "corner" | "edge" | "mixed" | ""))
        {
            Some(TilesetError::TerrainType(kind.to_owned()))
        } else if !sides.iter().all(|side| (1..=MAX_TILE_PIXELS).contains(side)) {
            Some(TilesetError::TileSize)
        } else {
            ids.any(|id| id >= MAX_TILES).then_some(TilesetError::TooManyTiles)
        }
    }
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
            let wangid = wangid.ok_or(TilesetError::WangId)?;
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

fn number<T: FromStr>(node: Node, key: &'static str) -> Result<T> {
    let value = node.attribute(key).and_then(|value| value.parse().ok());
    value.ok_or_else(|| TilesetError::NoNumber(node.tag_name().name().to_owned(), key))
}
