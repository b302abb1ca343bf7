//! Binary glTF with coloured vertices. They wait in temporary files, so memory stays small.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::{
    fs::File,
    io::{self, BufWriter, Write},
};
use terrella::ColumnPos;

const VERTEX_BYTES: u64 = 32;
const INDEX_BYTES: u64 = 4;
/// The format counts bytes in 32 bits; this leaves room for the description.
const MAX_BYTES: u64 = u32::MAX as u64 - (1 << 16);
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// From [`linear`].
    pub colour: [u16; 3],
}

/// An sRGB colour as glTF's vertices hold it.
pub fn linear(colour: [u8; 3]) -> [u16; 3] {
    colour.map(|level| {
        let level = f32::from(level) / 255.0;
        let light =
            if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) };
        (light * 65535.0).round() as u16
    })
}

/// Refuses a mesh that the format cannot hold.
pub fn ensure_fits(vertices: u64, indices: u64) -> Result<()> {
    let bytes =
        vertices.saturating_mul(VERTEX_BYTES).saturating_add(indices.saturating_mul(INDEX_BYTES));
    ensure!(bytes <= MAX_BYTES, "the mesh is over the 4 GiB that a .glb can hold; export less");
    Ok(())
}

/// Triangles of one material.
pub struct Part {
    vertices: BufWriter<File>,
    indices: BufWriter<File>,
    vertex_count: u64,
    index_count: u64,
    least: [f32; 3],
    most: [f32; 3],
}

impl Part {
    fn new() -> Result<Self> {
        Ok(Self {
            vertices: crate::output::spool()?,
            indices: crate::output::spool()?,
            vertex_count: 0,
            index_count: 0,
            least: [f32::MAX; 3],
            most: [f32::MIN; 3],
        })
    }

    pub fn push_vertex(&mut self, Vertex { position, normal, colour }: Vertex) -> io::Result<()> {
        for (axis, place) in position.into_iter().enumerate() {
            self.least[axis] = self.least[axis].min(place);
            self.most[axis] = self.most[axis].max(place);
        }
        self.vertex_count += 1;
        let [red, green, blue] = colour;
        self.vertices.write_all(position.map(f32::to_le_bytes).as_flattened())?;
        self.vertices.write_all(normal.map(f32::to_le_bytes).as_flattened())?;
        self.vertices.write_all([red, green, blue, u16::MAX].map(u16::to_le_bytes).as_flattened())
    }

    /// Joins four vertices that run counter-clockwise, seen from outside.
    pub fn join(&mut self, [a, b, c, d]: [u32; 4]) -> Result<()> {
        self.index_count += 6;
        ensure_fits(self.vertex_count, self.index_count)?;
        Ok(self.indices.write_all([a, b, c, a, c, d].map(u32::to_le_bytes).as_flattened())?)
    }

    pub fn push_quad(&mut self, corners: [Vertex; 4]) -> Result<()> {
        let first = self.vertex_count as u32;
        corners.into_iter().try_for_each(|corner| self.push_vertex(corner))?;
        self.join([0, 1, 2, 3].map(|corner| first + corner))
    }
}

pub struct Model {
    pub ground: Part,
    pub water: Part,
}

impl Model {
    pub fn new() -> Result<Self> {
        Ok(Self { ground: Part::new()?, water: Part::new()? })
    }

    /// Positions count from `origin`, since a float cannot tell far blocks apart.
    pub fn write(self, origin: ColumnPos, out: &mut dyn Write) -> Result<()> {
        let Self { ground, water } = self;
        ensure_fits(
            ground.vertex_count + water.vertex_count,
            ground.index_count + water.index_count,
        )?;
        let mut parts = vec![("ground", 1.0, ground), ("water", 0.75, water)];
        parts.retain(|(_, _, part)| part.index_count > 0);
        let (description, data_bytes) = describe(&parts, origin);
        let mut text = description.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let data_chunk_bytes = if parts.is_empty() { 0 } else { 8 + data_bytes as u32 };
        let total_bytes = 20 + text.len() as u32 + data_chunk_bytes;
        let text_bytes = (text.len() as u32).to_le_bytes();
        let header =
            [*b"glTF", 2u32.to_le_bytes(), total_bytes.to_le_bytes(), text_bytes, *b"JSON"];
        out.write_all(header.as_flattened())?;
        out.write_all(&text)?;
        if !parts.is_empty() {
            out.write_all([(data_bytes as u32).to_le_bytes(), *b"BIN\0"].as_flattened())?;
        }
        for (_, _, part) in parts {
            crate::output::unspool(part.vertices, out)?;
            crate::output::unspool(part.indices, out)?;
        }
        Ok(())
    }
}

/// The JSON of the file, and how many bytes of data follow it.
fn describe(parts: &[(&str, f32, Part)], origin: ColumnPos) -> (Value, u64) {
    let mut root = json!({
        "asset": {"version": "2.0", "generator": "Terrella", "extras": {"origin": [origin.x(), origin.z()]}},
    });
    let mut add = |list: &str, entry: Value| {
        let mut entries: Vec<Value> = serde_json::from_value(root[list].take()).unwrap_or_default();
        entries.push(entry);
        let index = entries.len() - 1;
        root[list] = entries.into();
        index
    };
    let mut offset = 0;
    let mut nodes = Vec::new();
    for (name, opacity, part) in parts {
        let (vertex_bytes, index_bytes) =
            (part.vertex_count * VERTEX_BYTES, part.index_count * INDEX_BYTES);
        let vertices = add(
            "bufferViews",
            json!({
                "buffer": 0, "byteOffset": offset, "byteLength": vertex_bytes,
                "byteStride": VERTEX_BYTES, "target": ARRAY_BUFFER,
            }),
        );
        let indices = add(
            "bufferViews",
            json!({
                "buffer": 0, "byteOffset": offset + vertex_bytes, "byteLength": index_bytes,
                "target": ELEMENT_ARRAY_BUFFER,
            }),
        );
        offset += vertex_bytes + index_bytes;
        let count = part.vertex_count;
        let [position, normal, colour, indices] = [
            json!({"bufferView": vertices, "count": count, "type": "VEC3", "componentType": FLOAT,
                "min": part.least, "max": part.most}),
            json!({"bufferView": vertices, "count": count, "type": "VEC3", "componentType": FLOAT,
                "byteOffset": 12}),
            json!({"bufferView": vertices, "count": count, "type": "VEC4",
                "componentType": UNSIGNED_SHORT, "normalized": true, "byteOffset": 24}),
            json!({"bufferView": indices, "count": part.index_count, "type": "SCALAR",
                "componentType": UNSIGNED_INT}),
        ]
        .map(|accessor| add("accessors", accessor));
        let material = add(
            "materials",
            json!({
                "name": name,
                "alphaMode": if *opacity < 1.0 { "BLEND" } else { "OPAQUE" },
                "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, opacity], "metallicFactor": 0},
            }),
        );
        let mesh = add(
            "meshes",
            json!({"name": name, "primitives": [{
                "attributes": {"POSITION": position, "NORMAL": normal, "COLOR_0": colour},
                "indices": indices, "material": material,
            }]}),
        );
        nodes.push(add("nodes", json!({"name": name, "mesh": mesh})));
    }
    if !nodes.is_empty() {
        add("buffers", json!({"byteLength": offset}));
        root["scene"] = add("scenes", json!({"nodes": nodes})).into();
    }
    (root, offset)
}
