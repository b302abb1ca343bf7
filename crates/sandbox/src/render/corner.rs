//! Turns the mesher's quads into the vertices that the chunk shaders read.

use crate::art::Textures;
use macroquad::math::Vec3;
use macroquad::miniquad::{VertexAttribute as Attribute, VertexFormat as Format};
use terrella::blueprint::BlockStyle;
use terrella::light::{LitQuad, LitVertex};
use terrella::mesh::{FineVertex, List, Quad};
use terrella::{BlockId, BlockShape, Face, Palette};

pub const ATTRIBUTES: &[Attribute] = &[
    Attribute::new("place", Format::Short4),
    Attribute::new("surface", Format::Short4),
    Attribute::new("shade", Format::Byte4),
];

/// How a face is drawn, in the order of drawing.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Solid,
    CutOut,
    Blended,
}

/// What `chunk.frag` does with a blended face.
#[derive(Clone, Copy)]
enum Finish {
    Plain,
    Water,
    Mirror,
}

/// `shaders/chunk.vert` says what the parts are.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Corner {
    place: [u16; 4],
    surface: [u16; 4],
    shade: [u8; 4],
}

impl Corner {
    /// In sixteenths from the chunk's lowest corner.
    pub fn position(self) -> [u16; 3] {
        [self.place[0], self.place[1], self.place[2]]
    }

    pub fn at_height(mut self, y: u16) -> Self {
        self.place[1] = y;
        self
    }

    /// What lies a share of the way to another corner of the same quad.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix =
            |from: u16, to: u16| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round();
        Self {
            place: std::array::from_fn(|at| mix(self.place[at], other.place[at]) as u16),
            surface: std::array::from_fn(|at| mix(self.surface[at], other.surface[at]) as u16),
            shade: std::array::from_fn(|at| {
                mix(self.shade[at].into(), other.shade[at].into()) as u8
            }),
        }
    }

    /// Faces with a greater depth are blended first. A liquid's surface may be as wide as the chunk,
    /// and lies behind whatever stands between it and the eye.
    pub fn depth(quad: &[Self; 4], eye: Vec3) -> f32 {
        let place = |it: Self| Vec3::from([0, 1, 2].map(|axis| f32::from(it.place[axis])));
        let middle = (place(quad[0]) + place(quad[2])) / (2.0 * f32::from(FineVertex::BLOCK));
        if quad[0].surface[3] == Finish::Mirror as u16 { f32::MAX } else { middle.distance(eye) }
    }
}

pub struct Looks {
    pub textures: Textures,
    styles: Vec<BlockStyle>,
}

impl Looks {
    pub fn new(palette: &Palette<'_>, textures: Textures) -> Self {
        let ids = (0..palette.block_count()).filter_map(BlockId::new);
        Self { textures, styles: ids.map(|id| palette.block_style(id)).collect() }
    }

    fn style(&self, quad: Quad) -> BlockStyle {
        self.styles.get(quad.block().id().index()).copied().unwrap_or_default()
    }

    pub fn is_sign(&self, quad: Quad) -> bool {
        self.style(quad).shape == BlockShape::Sign
    }

    pub fn pass(&self, quad: Quad) -> Pass {
        match quad.list() {
            List::Opaque => Pass::Solid,
            List::CutOut => Pass::CutOut,
            List::Blended | List::Water => Pass::Blended,
        }
    }

    pub fn corners(&self, lit: LitQuad) -> [Corner; 4] {
        let (quad, own_light) =
            (lit.quad, self.style(lit.quad).light * (u8::MAX / BlockStyle::MAX_LIGHT));
        let texture = self.textures.number(quad.block().id(), quad.texture());
        // A liquid that shines is lava, which is blended as glass is: by its texture.
        let finish = match (quad.is_water() && own_light == 0, quad.face()) {
            (false, _) => Finish::Plain,
            (true, Face::Up) => Finish::Mirror,
            (true, _) => Finish::Water,
        };
        lit.vertices().map(|LitVertex { vertex, light }| {
            let FineVertex { position: [x, y, z], uv: [u, v], occlusion } = vertex;
            Corner {
                place: [x, y, z, texture],
                surface: [u, v, quad.face() as u16, finish as u16],
                shade: [light.sky, light.lamp, occlusion * (u8::MAX / 3), own_light],
            }
        })
    }
}
