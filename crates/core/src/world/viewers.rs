//! The game's calls about viewers, and about what the selected one still has to load and redraw.

use super::World;
use crate::chunk::Chunk;
use crate::chunk_map::ChunkKey;
use crate::residency::{Queue, square_chunks};
use crate::{Budget, ChunkPos, ColumnPos, DimensionId, SaveError, TileRect, ViewerError, ViewerId};

impl World<'_> {
    /// Adds a viewer in the first dimension. It sees nothing until it has been moved somewhere.
    pub fn add_viewer(&mut self, radius: u8) -> Result<ViewerId, ViewerError> {
        self.parts.residency.add(radius, DimensionId::FIRST)
    }

    /// Removes a viewer, and the chunks that only it saw. If it was selected, the first one now is.
    pub fn remove_viewer(&mut self, viewer: ViewerId) -> Result<(), ViewerError> {
        self.parts.residency.check(viewer)?;
        if viewer == ViewerId::FIRST {
            return Err(ViewerError::FirstViewer);
        } else if viewer == self.selected {
            self.selected = ViewerId::FIRST;
        }
        self.parts.residency.remove(viewer);
        self.parts.loader().follow_viewers(&mut { Budget::UNLIMITED });
        Ok(())
    }

    /// Every viewer.
    pub fn viewers(&self) -> impl Iterator<Item = ViewerId> {
        self.parts.residency.ids()
    }

    /// Has the calls from now on act for this viewer, and in its dimension:
    /// `world.select(guest)?.dig(…)`.
    pub fn select(&mut self, viewer: ViewerId) -> Result<&mut Self, ViewerError> {
        self.parts.residency.check(viewer)?;
        self.selected = viewer;
        Ok(self)
    }

    /// The viewer that the calls act for. At first it is [`ViewerId::FIRST`].
    pub fn selected(&self) -> ViewerId {
        self.selected
    }

    /// The dimension that the selected viewer is in.
    pub fn dimension_id(&self) -> DimensionId {
        self.parts.residency.dimension(self.selected)
    }

    /// Says where the selected viewer is. Its square follows in the next [`update`](Self::update).
    pub fn move_to(&mut self, player: ColumnPos) {
        self.parts.residency.place(self.selected, self.dimension_id(), player, true);
    }

    /// Takes the selected viewer to a place in any dimension, as through a portal.
    pub fn enter(&mut self, dimension: DimensionId, player: ColumnPos) -> Result<(), ViewerError> {
        if !self.parts.dimensions.has(dimension) {
            return Err(ViewerError::NoSuchDimension);
        }
        self.parts.residency.place(self.selected, dimension, player, false);
        Ok(())
    }

    /// Changes the selected viewer's radius.
    pub fn set_radius(&mut self, radius: u8) -> Result<(), ViewerError> {
        let more_chunks = square_chunks(radius) as isize - square_chunks(self.radius()) as isize;
        self.parts.residency.check_pool(more_chunks)?;
        self.parts.residency.set_radius(self.selected, radius);
        self.parts.loader().follow_viewers(&mut { Budget::UNLIMITED });
        Ok(())
    }

    /// The chunk in the middle of the selected viewer's square.
    pub fn centre(&self) -> ChunkPos {
        self.parts.residency.centre(self.selected)
    }

    /// Chunks from the centre to a side of that square.
    pub fn radius(&self) -> u8 {
        self.parts.residency.radius(self.selected)
    }

    /// Whether no chunk is queued, for any viewer.
    pub fn is_loaded(&self) -> bool {
        self.parts.residency.is_loaded()
    }

    /// Centres the selected viewer's square on `player`, and loads all that any viewer lacks, without a
    /// budget. A chunk that cannot be read does not hold up the others; the first such error is returned.
    pub fn load_around(&mut self, player: ColumnPos) -> Result<(), SaveError> {
        self.parts.residency.place(self.selected, self.dimension_id(), player, false);
        let (budget, mut result) = (&mut { Budget::UNLIMITED }, Ok(()));
        let mut loader = self.parts.loader();
        loader.follow_viewers(budget);
        while let Err(error) = loader.run(true, 0, budget) {
            result = result.and(Err(error));
        }
        result
    }

    pub(super) fn key(&self, chunk: ChunkPos) -> ChunkKey {
        ChunkKey::new(self.dimension_id(), chunk)
    }

    /// Whether ticks generate terrain, as they do at first. A game that generates on other threads
    /// turns this off, and uses [`wanted_chunks`](Self::wanted_chunks) and
    /// [`supply_chunk`](Self::supply_chunk).
    pub fn set_generating(&mut self, generates: bool) {
        self.generates = generates;
    }

    /// Brings every square to its viewer at once. Until ticks have done that, no chunk is wanted.
    #[doc(hidden)]
    pub fn finish_moves(&mut self) {
        self.parts.loader().follow_viewers(&mut { Budget::UNLIMITED });
    }

    /// The chunks of the selected viewer's square that have no terrain yet, nearest first.
    pub fn wanted_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.parts.residency.members(self.selected, Queue::Wanted)
    }

    /// Takes a chunk that was generated elsewhere for the selected viewer's dimension, if it is still
    /// wanted. In a world with a medium, it is resident once a tick has looked for its edits.
    pub fn supply_chunk(&mut self, chunk: &Chunk) -> bool {
        let key = self.key(chunk.pos());
        let was_wanted = self.parts.loader().supply(key, chunk);
        self.parts.residency.nearest(self.selected, Queue::Wanted);
        was_wanted
    }

    /// The resident chunks of the selected viewer's square whose meshes are missing or out of date,
    /// nearest first. An edit makes stale every mesh that touches its column, or that its
    /// [light](Self::set_lit) reaches, and an arrival makes stale those around it. Viewers who see the
    /// same chunk share its mesh.
    pub fn stale_meshes(&self) -> impl Iterator<Item = ChunkPos> {
        self.parts.residency.members(self.selected, Queue::Stale)
    }

    /// Whether any viewer has [`stale_meshes`](Self::stale_meshes).
    pub fn has_stale_meshes(&self) -> bool {
        self.parts.residency.pool.queue_len(Queue::Stale) > 0
    }

    /// Whether a chunk's mesh is missing or out of date.
    pub fn is_mesh_stale(&self, pos: ChunkPos) -> bool {
        self.parts.residency.pool.is_in(self.key(pos), Queue::Stale)
    }

    /// Takes the nearest stale mesh that awaits no neighbour, for the game to make now.
    pub fn take_stale_mesh(&mut self) -> Option<ChunkPos> {
        let pos = self.stale_meshes().find(|&pos| !self.awaits_neighbours(pos))?;
        self.mark_meshed(pos);
        Some(pos)
    }

    /// Takes a chunk off [`stale_meshes`](Self::stale_meshes). Call it when its meshing begins, so
    /// that an edit meanwhile puts it back.
    pub fn mark_meshed(&mut self, pos: ChunkPos) {
        self.parts.residency.pool.unmark(self.key(pos), Queue::Stale);
        self.parts.residency.nearest(self.selected, Queue::Stale);
    }

    /// Makes every mesh stale, as after a change of the mesher's options.
    pub fn mark_all_meshes_stale(&mut self) {
        self.parts.residency.mark_all_stale();
    }

    /// The nearest tiles that have changed or arrived since they were last taken: a rectangle within
    /// one chunk. The transition masks of the tiles around it may have changed with it.
    ///
    /// Each change is taken once. Where several screens show one chunk, read [events](Self::events).
    #[inline(never)]
    pub fn take_changed_tiles(&mut self) -> Option<TileRect> {
        let key = self.parts.residency.nearest(self.selected, Queue::Changed)?;
        let area = self.parts.residency.pool.unmark(key, Queue::Changed)?;
        let (chunk, low, high) = (key.pos(), area.low(), area.high());
        Some(TileRect {
            corner: chunk.column(low).unwrap_or(chunk.corner()),
            width: u16::from(high.x() - low.x()) + 1,
            depth: u16::from(high.z() - low.z()) + 1,
        })
    }
}
