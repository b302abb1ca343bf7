//! Pipelines, uniforms and buffers of quads on the graphics card.

use anyhow::Result;
use macroquad::math::Mat4;
use macroquad::miniquad as gl;
use macroquad::window::get_internal_gl;
use terrella::mesh::Quad;

pub type Context = dyn gl::RenderingBackend;

/// As many as 16-bit indices reach.
const QUADS_PER_BUFFER: usize = 1 << 14;

/// Declares the struct and its description together, so that their orders cannot differ.
macro_rules! uniforms {
    ($($name:ident: $floats:ty => $kind:ident,)*) => {
        /// What every shader is told. `shaders/common.glsl` says what each means.
        #[derive(Clone, Copy, Default)]
        #[repr(C)]
        pub struct Uniforms {
            $(pub $name: $floats,)*
        }

        fn uniform_layout() -> gl::UniformBlockLayout {
            let uniforms = vec![$(gl::UniformDesc::new(stringify!($name), gl::UniformType::$kind),)*];
            gl::UniformBlockLayout { uniforms }
        }
    };
}

uniforms! {
    view_projection: [f32; 16] => Mat4,
    to_shadow: [f32; 16] => Mat4,
    offset: [f32; 3] => Float3,
    eye: [f32; 3] => Float3,
    sun: [f32; 3] => Float3,
    to_light: [f32; 3] => Float3,
    direct: [f32; 3] => Float3,
    ambient: [f32; 3] => Float3,
    zenith: [f32; 3] => Float3,
    haze: [f32; 3] => Float3,
    glow: [f32; 3] => Float3,
    night: f32 => Float1,
    seconds: f32 => Float1,
    sight: f32 => Float1,
    submerged: f32 => Float1,
    atlas_height: f32 => Float1,
    pixel_texels: f32 => Float1,
    shadow_texel: [f32; 2] => Float2,
}

pub fn with_context<T>(job: impl FnOnce(&mut Context) -> T) -> T {
    // SAFETY: no job calls macroquad, so nothing else uses the context meanwhile.
    let mut internals = unsafe { get_internal_gl() };
    internals.flush();
    job(internals.quad_context)
}

/// Has macroquad move what `draw` draws by a matrix.
pub fn transformed(matrix: Mat4, draw: impl FnOnce()) {
    // SAFETY: neither borrow outlives its statement.
    unsafe { get_internal_gl() }.quad_gl.push_model_matrix(matrix);
    draw();
    unsafe { get_internal_gl() }.quad_gl.pop_model_matrix();
}

/// Tests depth without writing it while `draw` runs, which miniquad's pipelines cannot express.
pub fn without_depth_writes<T>(draw: impl FnOnce() -> T) -> T {
    // SAFETY: this runs within `with_context`, and miniquad keeps no copy of the mask.
    let set = |writes: bool| unsafe { gl::gl::glDepthMask(writes.into()) };
    set(false);
    let result = draw();
    set(true);
    result
}

/// A pair of shaders, with what they read.
pub struct Program {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub attributes: &'static [gl::VertexAttribute],
    pub images: &'static [&'static str],
}

impl Program {
    /// `variant` is a name that the fragment shader may test with `#ifdef`.
    pub fn pipeline(
        &self,
        context: &mut Context,
        variant: &str,
        params: gl::PipelineParams,
    ) -> Result<gl::Pipeline> {
        let common = include_str!("shaders/common.glsl");
        let source = |own: &str| format!("{common}\n#define {variant}\n{own}");
        let (vertex, fragment) = (&source(self.vertex), &source(self.fragment));
        let images = self.images.iter().map(|&name| name.to_owned()).collect();
        let meta = gl::ShaderMeta { images, uniforms: uniform_layout() };
        let shader = context.new_shader(gl::ShaderSource::Glsl { vertex, fragment }, meta)?;
        Ok(context.new_pipeline(&[gl::BufferLayout::default()], self.attributes, shader, params))
    }
}

pub fn with_depth(cull_face: gl::CullFace) -> gl::PipelineParams {
    let depth_test = gl::Comparison::LessOrEqual;
    gl::PipelineParams { cull_face, depth_test, depth_write: true, ..Default::default() }
}

fn upload<T>(context: &mut Context, kind: gl::BufferType, data: &[T]) -> gl::BufferId {
    context.new_buffer(kind, gl::BufferUsage::Immutable, gl::BufferSource::slice(data))
}

/// The indices that all meshes share.
pub fn quad_indices(context: &mut Context) -> gl::BufferId {
    let of_quad = |quad: usize| Quad::INDICES.map(|corner| 4 * quad as u16 + corner);
    let indices: Vec<u16> = (0..QUADS_PER_BUFFER).flat_map(of_quad).collect();
    upload(context, gl::BufferType::IndexBuffer, &indices)
}

/// Vertex buffers, each with its number of quads.
#[derive(Default)]
pub struct Mesh(Vec<(gl::BufferId, usize)>);

impl Mesh {
    /// Frees what it held, and takes these quads instead.
    pub fn replace<T>(&mut self, context: &mut Context, quads: &[[T; 4]]) {
        self.clear(context);
        for part in quads.chunks(QUADS_PER_BUFFER) {
            let buffer = upload(context, gl::BufferType::VertexBuffer, part.as_flattened());
            self.0.push((buffer, part.len()));
        }
    }

    pub fn clear(&mut self, context: &mut Context) {
        self.0.drain(..).for_each(|(buffer, _)| context.delete_buffer(buffer));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Draws the meshes of one frame, and counts their quads.
pub struct Painter<'a> {
    pub context: &'a mut Context,
    pub indices: gl::BufferId,
    pub uniforms: Uniforms,
    pub quads: usize,
}

impl Painter<'_> {
    pub fn draw(&mut self, mesh: &Mesh, offset: [f32; 3], images: &[gl::TextureId]) {
        self.uniforms.offset = offset;
        for &(buffer, quads) in &mesh.0 {
            self.context.apply_bindings_from_slice(&[buffer], self.indices, images);
            self.context.apply_uniforms(gl::UniformsSource::table(&self.uniforms));
            self.context.draw(0, (quads * Quad::INDICES.len()) as i32, 1);
            self.quads += quads;
        }
    }
}
