//! All blocks of a chunk at once. It must give just what going column by column gives.

use super::canvas::{ChunkCanvas, WholeChunk};
use super::{Blocks, Cleared, Material, block_of, standing, under_crown};
use crate::chunk::Chunk;
use crate::{Block, CHUNK_COLUMNS, CHUNK_SIDE, Column, LocalColumn};
use terrella_lanes::Cpu;

impl Blocks<'_> {
    /// Fills `out` with all of a chunk's blocks, laid out as [`LocalPos::index`](crate::LocalPos::index)
    /// says. This is several times as fast as going column by column.
    pub fn fill_chunk(&self, chunk: &Chunk, cleared: Cleared, out: &mut [Block]) {
        let whole = &mut WholeChunk { blocks: out, height: self.height.blocks() };
        self.draw_land(chunk, cleared, whole);
        for at in LocalColumn::all().take_while(|_| chunk.has_pieces()) {
            if let Some(canvas) = &mut whole.canvas(at) {
                self.draw_pieces(chunk, at, cleared, canvas);
            }
        }
    }

    /// Draws all of a chunk but the pieces of structures.
    pub(crate) fn draw_land(&self, chunk: &Chunk, cleared: Cleared, whole: &mut impl ChunkCanvas) {
        Cpu::best().compiled(
            #[inline(always)]
            || self.draw_columns(chunk, cleared, whole),
        );
        self.each_tree(chunk, [0, 0], [3, 3], cleared, &mut |tree, resource| {
            under_crown(tree).for_each(|at| {
                if let Some(canvas) = &mut whole.column(at) {
                    self.draw_crown(chunk, tree, resource, at, canvas);
                }
            });
        });
    }

    /// Draws all that keeps to its own column.
    #[inline(always)]
    fn draw_columns(&self, chunk: &Chunk, cleared: Cleared, whole: &mut impl ChunkCanvas) {
        let (underground, resources) = (&self.underground, self.resources.table());
        let mut fields = [[0; CHUNK_COLUMNS]; 2];
        underground.fill_fields(chunk.pos().corner(), &mut fields);
        let middle = block_of(chunk, LocalColumn::wrapping(8, 8));
        let shaft = underground.shaft(self.trees, middle);
        let shaft = shaft.filter(|shaft| shaft.has_tunnel_near(middle.0, middle.1));
        let stone = self.material(Material::Stone);
        let shows_veins =
            underground.ores(&resources).any(|ore| whole.tells_apart(stone, ore.block.into()));

        let (mut biome_id, mut biome) = (None, self.biome(Column::ZERO));
        // Four columns share a vein, unless their biomes differ.
        let mut veins = [(None, None); CHUNK_SIDE / 2];
        for at in LocalColumn::all() {
            let (column, place) = (standing(chunk, at, cleared), block_of(chunk, at));
            if biome_id != Some(column.biome()) {
                (biome_id, biome) = (Some(column.biome()), self.biome(column));
            }
            let strata = self.strata(column, &biome);
            let Some(canvas) = &mut whole.begin(at, &strata) else { return };
            if shows_veins {
                let (vein_biome, vein) = &mut veins[usize::from(at.x() / 2)];
                if (at.x() | at.z()) & 1 == 0 || *vein_biome != biome_id {
                    (*vein_biome, *vein) =
                        (biome_id, underground.vein(&resources, place, column.biome()));
                }
                if let Some(vein) = vein {
                    vein.draw(&strata, canvas);
                }
            }
            if underground.has_caves_under(column) && column.height() > 1 {
                let fields = [fields[0][at.index()], fields[1][at.index()]];
                underground.caves(column, place, fields, shaft, canvas);
            }
            if let Some(feature) = column.feature() {
                self.draw_feature(column, feature, canvas);
            }
        }
    }
}
