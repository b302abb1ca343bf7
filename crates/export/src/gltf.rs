//! Binary glTF. The triangles wait in a spool, so memory can stay small.

use crate::{
    error::{Error, Result},
    job::{Job, Spool},
    power::power,
};
use serde_json::{Value, json};
use std::io::{self, Read, SeekFrom, Write};
use terrella::ColumnPos;

const VERTEX_BYTES: u64 = 32;
const INDEX_BYTES: u64 = 4;
/// The format counts bytes in 32 bits; this leaves room for the description.
const MAX_BYTES: u64 = u32::MAX as u64 - (1 << 22);
/// All parts share one spool, since a world may have more kinds of block than a program may open files.
const PAGE_BYTES: usize = 1 << 15;
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub paint: Paint,
}

#[derive(Clone, Copy)]
pub enum Paint {
    /// From [`Paint::colour`], for [`Finish::VertexColours`].
    Colour([u16; 3]),
    /// The place in a texture, for [`Finish::Plain`].
    Texture([f32; 2]),
}

impl Paint {
    pub fn colour(colour: [u8; 3]) -> Self {
        Self::Colour(linear(colour).map(|light| (light * 65535.0).round() as u16))
    }
}

pub struct Material {
    pub name: String,
    /// Whether it goes into the mesh `water`, and not into `ground`.
    pub is_water: bool,
    pub is_blended: bool,
    pub finish: Finish,
}

#[derive(Clone, Copy)]
pub enum Finish {
    VertexColours,
    /// One colour, of which a share from 0 to 1 shines by itself.
    Plain {
        colour: [u8; 3],
        glow: f32,
    },
}

/// An sRGB colour as glTF holds it.
fn linear(colour: [u8; 3]) -> [f32; 3] {
    colour.map(|level| {
        let level = f32::from(level) / 255.0;
        if level <= 0.04045 { level / 12.92 } else { power((level + 0.055) / 1.055, 2.4).min(1.0) }
    })
}

/// Refuses a mesh that the format cannot hold.
pub fn ensure_fits(vertices: u64, indices: u64) -> Result<()> {
    let bytes =
        vertices.saturating_mul(VERTEX_BYTES).saturating_add(indices.saturating_mul(INDEX_BYTES));
    if bytes <= MAX_BYTES { Ok(()) } else { Err(Error::MeshTooLarge) }
}

/// Bytes whose whole pages lie in the model's spool.
#[derive(Default)]
struct Stream {
    pages: Vec<u64>,
    rest: Vec<u8>,
}

impl Stream {
    fn push(&mut self, bytes: &[u8], spool: &mut dyn Spool) -> io::Result<()> {
        self.rest.extend_from_slice(bytes);
        if self.rest.len() >= PAGE_BYTES {
            self.pages.push(spool.stream_position()?);
            spool.write_all(&self.rest[..PAGE_BYTES])?;
            self.rest.drain(..PAGE_BYTES);
        }
        Ok(())
    }

    fn len(&self) -> u64 {
        self.pages.len() as u64 * PAGE_BYTES as u64 + self.rest.len() as u64
    }

    fn copy(&self, spool: &mut dyn Spool, out: &mut dyn Write) -> io::Result<()> {
        for &page in &self.pages {
            spool.seek(SeekFrom::Start(page))?;
            io::copy(&mut Read::take(&mut *spool, PAGE_BYTES as u64), out)?;
        }
        out.write_all(&self.rest)
    }
}

/// Triangles of one material.
struct Part {
    material: Material,
    vertices: Stream,
    indices: Stream,
    least: [f32; 3],
    most: [f32; 3],
}

#[derive(Clone, Copy)]
pub struct PartId(usize);

pub struct Model {
    spool: Box<dyn Spool>,
    parts: Vec<Part>,
    vertex_count: u64,
    index_count: u64,
}

impl Model {
    pub fn new(job: &dyn Job) -> Result<Self> {
        Ok(Self { spool: job.spool()?, parts: Vec::new(), vertex_count: 0, index_count: 0 })
    }

    pub fn add_part(&mut self, material: Material) -> PartId {
        let (vertices, indices) = Default::default();
        self.parts.push(Part {
            material,
            vertices,
            indices,
            least: [f32::MAX; 3],
            most: [f32::MIN; 3],
        });
        PartId(self.parts.len() - 1)
    }

    pub fn push_vertex(&mut self, PartId(part): PartId, vertex: Vertex) -> io::Result<()> {
        let part = &mut self.parts[part];
        for (axis, place) in vertex.position.into_iter().enumerate() {
            part.least[axis] = part.least[axis].min(place);
            part.most[axis] = part.most[axis].max(place);
        }
        self.vertex_count += 1;
        let floats = [vertex.position, vertex.normal].map(|all| all.map(f32::to_le_bytes));
        let mut push = |bytes: &[u8]| part.vertices.push(bytes, &mut self.spool);
        push(floats.as_flattened().as_flattened())?;
        match vertex.paint {
            Paint::Colour([red, green, blue]) => {
                push([red, green, blue, u16::MAX].map(u16::to_le_bytes).as_flattened())
            }
            Paint::Texture(place) => push(place.map(f32::to_le_bytes).as_flattened()),
        }
    }

    /// Joins four of a part's vertices that run counter-clockwise, seen from outside.
    pub fn join(&mut self, part: PartId, [a, b, c, d]: [u32; 4]) -> Result<()> {
        self.push_triangle(part, [a, b, c])?;
        self.push_triangle(part, [a, c, d])
    }

    fn push_triangle(&mut self, PartId(part): PartId, corners: [u32; 3]) -> Result<()> {
        self.index_count += 3;
        ensure_fits(self.vertex_count, self.index_count)?;
        let bytes = corners.map(u32::to_le_bytes);
        Ok(self.parts[part].indices.push(bytes.as_flattened(), &mut self.spool)?)
    }

    /// Adds a rectangle, counter-clockwise from a corner, which may have more vertices on its sides.
    pub fn push_polygon(&mut self, part: PartId, outline: &[Vertex]) -> Result<()> {
        let first = (self.parts[part.0].vertices.len() / VERTEX_BYTES) as u32;
        outline.iter().try_for_each(|&vertex| self.push_vertex(part, vertex))?;
        let count = outline.len() as u32;
        if count == 4 {
            return self.join(part, [0, 1, 2, 3].map(|corner| first + corner));
        }
        // A fan from a corner would have triangles without an area along its sides.
        self.push_vertex(part, middle(outline))?;
        (0..count).try_for_each(|at| {
            self.push_triangle(part, [count, at, (at + 1) % count].map(|corner| first + corner))
        })
    }

    /// Positions count from `origin`, since a float cannot tell far blocks apart.
    pub fn write(mut self, origin: ColumnPos, out: &mut dyn Write) -> Result<()> {
        self.parts.retain(|part| part.indices.len() > 0);
        self.parts.sort_by_cached_key(|part| (part.material.is_water, part.material.name.clone()));
        let (description, data_bytes) = describe(&self.parts, origin);
        let mut text = description.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let data_chunk_bytes = if self.parts.is_empty() { 0 } else { 8 + data_bytes as u32 };
        let total_bytes = 20 + text.len() as u32 + data_chunk_bytes;
        let text_bytes = (text.len() as u32).to_le_bytes();
        let header =
            [*b"glTF", 2u32.to_le_bytes(), total_bytes.to_le_bytes(), text_bytes, *b"JSON"];
        out.write_all(header.as_flattened())?;
        out.write_all(&text)?;
        if !self.parts.is_empty() {
            out.write_all([(data_bytes as u32).to_le_bytes(), *b"BIN\0"].as_flattened())?;
        }
        for part in &self.parts {
            part.vertices.copy(&mut self.spool, out)?;
            part.indices.copy(&mut self.spool, out)?;
        }
        Ok(())
    }
}

/// The vertex halfway between the first corner of a rectangle and the one that is farthest from it.
fn middle(outline: &[Vertex]) -> Vertex {
    let first = outline[0];
    let distance = |vertex: &&Vertex| {
        (0..3).map(|axis| (vertex.position[axis] - first.position[axis]).abs()).sum::<f32>()
    };
    let far = outline.iter().max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&first);
    let paint = match (first.paint, far.paint) {
        (Paint::Texture(a), Paint::Texture(b)) => {
            Paint::Texture([0, 1].map(|at| a[at].midpoint(b[at])))
        }
        (paint, _) => paint,
    };
    let position = [0, 1, 2].map(|axis| first.position[axis].midpoint(far.position[axis]));
    Vertex { position, paint, ..first }
}

/// The JSON of the file, and how many bytes of data follow it.
fn describe(parts: &[Part], origin: ColumnPos) -> (Value, u64) {
    let mut root = json!({
        "asset": {"version": "2.0", "generator": "Terrella", "extras": {"origin": [origin.x(), origin.z()]}},
    });
    let mut add = |list: &str, entry: Value| {
        if root[list].is_null() {
            root[list] = json!([]);
        }
        let entries = root[list].as_array_mut().expect("it was made a list");
        entries.push(entry);
        entries.len() - 1
    };
    let (mut offset, mut nodes) = (0, Vec::new());
    for parts in parts.chunk_by(|one, next| one.material.is_water == next.material.is_water) {
        let primitives =
            Vec::from_iter(parts.iter().map(|part| primitive(part, &mut offset, &mut add)));
        let name = if parts[0].material.is_water { "water" } else { "ground" };
        let mesh = add("meshes", json!({"name": name, "primitives": primitives}));
        nodes.push(add("nodes", json!({"name": name, "mesh": mesh})));
    }
    if !nodes.is_empty() {
        add("buffers", json!({"byteLength": offset}));
        root["scene"] = add("scenes", json!({"nodes": nodes})).into();
    }
    (root, offset)
}

/// Describes a part whose data begins at `offset`, and moves that past it.
fn primitive(part: &Part, offset: &mut u64, add: &mut dyn FnMut(&str, Value) -> usize) -> Value {
    let (vertex_bytes, index_bytes) = (part.vertices.len(), part.indices.len());
    let [vertices, indices] = [
        json!({"buffer": 0, "byteOffset": *offset, "byteLength": vertex_bytes,
            "byteStride": VERTEX_BYTES, "target": ARRAY_BUFFER}),
        json!({"buffer": 0, "byteOffset": *offset + vertex_bytes, "byteLength": index_bytes,
            "target": ELEMENT_ARRAY_BUFFER}),
    ]
    .map(|view| add("bufferViews", view));
    *offset += vertex_bytes + index_bytes;

    let (count, Material { name, is_blended, finish, .. }) =
        (vertex_bytes / VERTEX_BYTES, &part.material);
    let (attribute, paint, colour, glow) = match *finish {
        Finish::VertexColours => {
            let colours = json!({"bufferView": vertices, "count": count, "type": "VEC4",
                "componentType": UNSIGNED_SHORT, "normalized": true, "byteOffset": 24});
            ("COLOR_0", colours, [1.0; 3], 0.0)
        }
        Finish::Plain { colour, glow } => {
            let places = json!({"bufferView": vertices, "count": count, "type": "VEC2",
                "componentType": FLOAT, "byteOffset": 24});
            ("TEXCOORD_0", places, linear(colour), glow)
        }
    };
    let [position, normal, paint, indices] = [
        json!({"bufferView": vertices, "count": count, "type": "VEC3", "componentType": FLOAT,
            "min": part.least, "max": part.most}),
        json!({"bufferView": vertices, "count": count, "type": "VEC3", "componentType": FLOAT,
            "byteOffset": 12}),
        paint,
        json!({"bufferView": indices, "count": index_bytes / INDEX_BYTES, "type": "SCALAR",
            "componentType": UNSIGNED_INT}),
    ]
    .map(|accessor| add("accessors", accessor));
    let ([red, green, blue], opacity) = (colour, if *is_blended { 0.75 } else { 1.0 });
    let material = json!({
        "name": name,
        "alphaMode": if *is_blended { "BLEND" } else { "OPAQUE" },
        "emissiveFactor": colour.map(|light| light * glow),
        "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, opacity], "metallicFactor": 0},
    });
    json!({
        "attributes": {"POSITION": position, "NORMAL": normal, attribute: paint},
        "indices": indices, "material": add("materials", material),
    })
}
