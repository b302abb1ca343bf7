//! What moves among the blocks: creatures, players, dropped items, and the cracks in a block that is
//! being dug. Their mesh is made anew in each frame, and is lit and shaded as the chunks are.

use super::chunks::{CASTERS, SURFACES};
use super::gpu::{Context, Mesh, Painter, Program, with_depth};
use crate::art::creatures::{self, Gait, Part};
use crate::art::{ItemLook, Textures};
use crate::game::{Figure, Game, Look, way_to};
use anyhow::Result;
use macroquad::math::{Affine3A, Vec2, Vec3, vec2, vec3};
use macroquad::miniquad::{self as gl, VertexAttribute as Attribute, VertexFormat as Format};
use std::collections::HashMap;
use terrella::blueprint::TextureSide;
use terrella::camera::Camera;
use terrella::light::{Light, Lighter};
use terrella::physics::{ONE, Obstacles, Vector};
use terrella::{BlockPos, Face, World};

const ATTRIBUTES: &[Attribute] = &[
    Attribute::new("place", Format::Float4),
    Attribute::new("surface", Format::Float4),
    Attribute::new("shade", Format::Byte4),
    Attribute::new("turned", Format::Float3),
    Attribute::new("colour", Format::Byte4),
];

/// Sixteenths in a block, and texels along a picture.
const FINE: f32 = 16.0;
const SEEN_BLOCKS: f32 = 80.0;
/// The light at a figure's block is asked for again after so many seconds.
const LIGHT_SECONDS: f64 = 0.4;
const LIGHTER_CHUNKS: usize = 160;
/// Where a player holds an item.
const HAND: Vec3 = vec3(5.4, 9.0, -4.5);
/// A flat item is held aslant, so that it shows from the front and from the side.
const HELD_TURN: f32 = 1.0;
const WHITE: [u8; 4] = [u8::MAX; 4];
const HURT: [u8; 4] = [255, 70, 60, 255];

/// `shaders/chunk.vert` says what the parts are.
#[derive(Clone, Copy)]
#[repr(C)]
struct Corner {
    place: [f32; 4],
    surface: [f32; 4],
    shade: [u8; 4],
    turned: [f32; 3],
    colour: [u8; 4],
}

/// Adds the faces of one figure to a mesh.
struct Pen<'a> {
    quads: &'a mut Vec<[Corner; 4]>,
    /// From the figure's space to the eye's, both in sixteenths.
    pose: Affine3A,
    shade: [u8; 4],
    colour: [u8; 4],
}

impl Pen<'_> {
    /// `texels` is how much of the picture the face shows.
    fn face(&mut self, top_left: Vec3, [right, down]: [Vec3; 2], picture: u16, texels: Vec2) {
        let turned = self.pose.transform_vector3(down.cross(right)).normalize_or_zero().into();
        self.quads.push([Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|at| {
            let place = self.pose.transform_point3(top_left + right * at.x + down * at.y);
            // The picture repeats, so its very edge would show the opposite one.
            let uv = at * (texels - 0.04) + 0.02;
            let (place, surface) = (place.extend(picture.into()).into(), [uv.x, uv.y, 0.0, 0.0]);
            Corner { place, surface, shade: self.shade, turned, colour: self.colour }
        }));
    }

    /// A picture has a texel to each sixteenth, unless it is to be shown `whole`.
    fn cuboid(&mut self, min: Vec3, size: Vec3, whole: bool, picture: impl Fn(Face) -> u16) {
        for face in Face::ALL {
            let normal = Vec3::from(face.normal().map(|it| it as f32));
            let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z };
            let [normal, right, down] = [normal, normal.cross(down), down].map(|axis| axis * size);
            let texels =
                if whole { Vec2::splat(FINE) } else { vec2(right.length(), down.length()) };
            self.face(
                min + (size + normal - right - down) / 2.0,
                [right, down],
                picture(face),
                texels,
            );
        }
    }

    fn body(&mut self, parts: &[Part], figure: &Figure, hide: u16) {
        let pose = self.pose * Affine3A::from_rotation_y(-figure.heading);
        for part in parts {
            let (min, size) = (Vec3::from(part.min), Vec3::from(part.size));
            let joint = min + size * vec3(0.5, 0.9, 0.5);
            let swing =
                if let Gait::Swings(by) = part.gait { 0.6 * by * figure.stride } else { 0.0 };
            self.pose = pose * Affine3A::from_translation(joint) * Affine3A::from_rotation_x(swing);
            self.colour = if figure.is_hurt { HURT } else { part.colour };
            self.shade[3] = if part.shines { u8::MAX } else { 0 };
            self.cuboid(min - joint, size, false, |_| hide);
        }
    }

    /// A dropped stack turns and bobs. A larger one shows up to three of its items.
    fn stack(&mut self, look: ItemLook, count: u8, phase: f32, textures: &Textures) {
        let lift = Affine3A::from_translation(Vec3::Y * (2.0 + (2.0 * phase).sin()));
        self.pose = self.pose * lift * Affine3A::from_rotation_y(phase);
        for copy in 0..=(count.max(1).ilog(4) + u32::from(count > 1)).min(2) {
            let shift = vec3(1.1, 0.7, 0.9) * copy as f32;
            match look {
                ItemLook::Cube(block) => {
                    let picture = |face| {
                        let is_top = face == Face::Up;
                        textures.number(
                            block,
                            if is_top { TextureSide::Top } else { TextureSide::Side },
                        )
                    };
                    self.cuboid(shift - vec3(2.2, 0.0, 2.2), Vec3::splat(4.4), true, picture);
                }
                ItemLook::Flat(picture) => {
                    for side in [4.0, -4.0] {
                        let axes = [Vec3::X * 2.0 * side, Vec3::NEG_Y * 8.0];
                        self.face(shift + vec3(-side, 8.0, 0.0), axes, picture, Vec2::splat(FINE));
                    }
                }
            }
        }
    }
}

pub struct Figures {
    surfaces: gl::Pipeline,
    casters: gl::Pipeline,
    mesh: Mesh,
    lighter: Lighter<'static>,
    /// The light at blocks, with the time when it was worked out.
    lights: HashMap<BlockPos, (Light, f64)>,
}

impl Figures {
    pub fn new(context: &mut Context, world: &World<'_>) -> Result<Self> {
        let mut pipeline = |program| {
            let program = Program { attributes: ATTRIBUTES, ..program };
            program.pipeline(context, "FIGURE", with_depth(gl::CullFace::Back))
        };
        let workspace = vec![0; Lighter::workspace_words(world.height(), LIGHTER_CHUNKS)].leak();
        Ok(Self {
            surfaces: pipeline(SURFACES)?,
            casters: pipeline(CASTERS)?,
            mesh: Mesh::default(),
            lighter: world.palette().lighter(workspace)?,
            lights: HashMap::new(),
        })
    }

    fn shade_at(&mut self, game: &Game, pos: BlockPos, now: f64) -> [u8; 4] {
        let (light, _) = *self.lights.entry(pos).or_insert_with(|| {
            let light = game.world.read(|world| world.light(&mut self.lighter, pos));
            (light.unwrap_or(Light { sky: Light::FULL, lamp: 0 }), now)
        });
        [light.sky, light.lamp, 0, 0].map(|level| level * (u8::MAX / Light::FULL))
    }

    pub fn update(
        &mut self,
        context: &mut Context,
        game: &Game,
        camera: &Camera,
        textures: &Textures,
    ) {
        let (now, quads) = (macroquad::time::get_time(), &mut Vec::new());
        self.lights.retain(|_, (_, since)| now - *since < LIGHT_SECONDS);
        for figure in game.figures() {
            let place = way_to(camera.eye, figure.feet);
            let middle = figure.feet.offset(Vector::new(0, ONE / 2, 0)).block();
            let Some(pos) = middle.ok().filter(|_| place.length() < SEEN_BLOCKS) else { continue };
            let (pose, shade) =
                (Affine3A::from_translation(place * FINE), self.shade_at(game, pos, now));
            let mut pen = Pen { quads, pose, shade, colour: WHITE };
            match &figure.look {
                &Look::Stack(item, count) => {
                    let phase = (now % 3600.0) as f32 + item.index() as f32;
                    pen.stack(textures.item(item), count, phase, textures);
                }
                &Look::Creature(kind, temper) => {
                    let name = game.world.palette().item_name(kind).unwrap_or_default();
                    pen.body(&creatures::creature(name, temper), &figure, textures.hide());
                }
                Look::Player(player) => {
                    pen.body(&creatures::player(player.id.0.into()), &figure, textures.hide());
                    let hand = Affine3A::from_rotation_y(-figure.heading)
                        * Affine3A::from_translation(HAND);
                    let mut pen = Pen { quads, pose: pose * hand, shade, colour: WHITE };
                    player
                        .held
                        .item()
                        .into_iter()
                        .for_each(|item| pen.stack(textures.item(item), 1, HELD_TURN, textures));
                }
            }
        }
        if let Some((pos, progress)) = game.hands.digging {
            let pose = Affine3A::from_translation(Vec3::from(camera.offset_to(pos)) * FINE);
            let mut pen = Pen { quads, pose, shade: [128, 0, 0, 0], colour: WHITE };
            for part in game.world.read(|world| world.form(pos)).boxes() {
                let [min, max] = [part.min, part.max].map(|at| Vec3::from(at.map(f32::from)));
                pen.cuboid(min - 0.04, max - min + 0.08, true, |_| textures.cracks(progress));
            }
        }
        self.mesh.replace(context, quads);
    }

    pub fn cast_shadows(&self, painter: &mut Painter<'_>, atlas: gl::TextureId) {
        painter.context.apply_pipeline(&self.casters);
        painter.draw(&self.mesh, [0.0; 3], &[atlas]);
    }

    /// `images` are the atlas and the shadow map.
    pub fn draw(&self, painter: &mut Painter<'_>, images: [gl::TextureId; 2]) {
        painter.context.apply_pipeline(&self.surfaces);
        painter.draw(&self.mesh, [0.0; 3], &images);
    }
}
