//! The game's calls that read. Those about places are short for the same on [`World::view`].

use super::World;
use crate::blueprint::{BlockDef, Blueprint};
use crate::item::{Inventory, ItemId, ItemStack};
use crate::physics::{Obstacle, Obstacles};
use crate::terrain::Place;
use crate::{
    Block, BlockId, BlockPos, CHEST_SLOTS, ChunkPos, ChunkState, ChunkView, ColumnPos, Form,
};
use crate::{DimensionId, DimensionView, Event, EventReader, Lagged, Palette, Records, Seed};
use crate::{SignText, StoreError, Surroundings, Tile, TileRect, WorldHeight};

impl<'a> World<'a> {
    /// The selected viewer's dimension.
    #[inline]
    pub fn view(&self) -> DimensionView<'_, 'a> {
        self.parts.view(self.dimension_id())
    }

    /// Any dimension that the world was opened with.
    pub fn dimension(&self, id: DimensionId) -> Option<DimensionView<'_, 'a>> {
        self.parts.dimensions.has(id).then(|| self.parts.view(id))
    }

    /// The seed that the world was created with.
    pub fn seed(&self) -> Seed {
        self.parts.dimensions.first.pipeline.seed()
    }

    /// The game's blueprint. Ids of blocks and items are rows of its tables, in every dimension.
    pub fn blueprint(&self) -> Blueprint<'a> {
        self.parts.dimensions.first.palette.catalog.game
    }

    /// The blueprint that the dimension was created with, which still shapes its terrain. Biomes and
    /// features are rows of its tables.
    pub fn terrain_blueprint(&self) -> Blueprint<'a> {
        self.view().terrain_blueprint()
    }

    /// What turns generated chunks and their edits into the game's blocks, on any thread.
    pub fn palette(&self) -> &Palette<'a> {
        self.view().palette()
    }

    /// How many blocks high the dimension is.
    pub fn height(&self) -> WorldHeight {
        self.palette().height()
    }

    /// The block of this name; see [`Palette::block_id`].
    pub fn block_id(&self, name: &str) -> Option<BlockId> {
        self.palette().block_id(name)
    }

    /// What a block is; see [`Palette::block_def`].
    pub fn block_def(&self, id: BlockId) -> BlockDef<'a> {
        self.palette().block_def(id)
    }

    /// The id of the item with this name.
    pub fn item_id(&self, name: &str) -> Option<ItemId> {
        self.palette().item_id(name)
    }

    /// The name of an item.
    pub fn item_name(&self, id: ItemId) -> Option<&'a str> {
        self.palette().item_name(id)
    }

    /// Whether a chunk is there, or why not.
    pub fn chunk_state(&self, pos: ChunkPos) -> ChunkState {
        self.view().chunk_state(pos)
    }

    /// Whether a chunk can be read and edited.
    pub fn is_resident(&self, pos: ChunkPos) -> bool {
        self.view().is_resident(pos)
    }

    /// A chunk, if it is resident.
    pub fn chunk(&self, pos: ChunkPos) -> Option<ChunkView<'_>> {
        self.view().chunk(pos)
    }

    /// A block, if its chunk is resident. Above the world's top there is air.
    pub fn block(&self, pos: BlockPos) -> Option<Block> {
        self.view().block(pos)
    }

    /// The slots of a chest, if there is one and its chunk is resident.
    pub fn chest(&self, pos: BlockPos) -> Option<[ItemStack; CHEST_SLOTS]> {
        self.view().chest(pos)
    }

    /// The text on a sign, if there is one and its chunk is resident.
    pub fn sign(&self, pos: BlockPos) -> Option<SignText> {
        self.view().sign(pos)
    }

    /// The town, dungeon or structure that a block lies in, if its chunk is resident.
    pub fn place_at(&self, pos: BlockPos) -> Option<Place> {
        self.view().place_at(pos)
    }

    /// A place's name: that of its pin, or else one in the culture of its region.
    pub fn place_name(&self, place: &Place) -> SignText {
        self.view().palette().blocks.place_name(place)
    }

    /// A tile, if its chunk is resident.
    pub fn tile(&self, pos: ColumnPos) -> Option<Tile> {
        self.view().tile(pos)
    }

    /// The closed door that is in a walker's way on a tile, for [`swing_door`](Self::swing_door).
    pub fn closed_door(&self, pos: ColumnPos) -> Option<BlockPos> {
        self.view().closed_door(pos)
    }

    /// Fills `out` with a rectangle's tiles, row by row, as far as both reach.
    pub fn tiles(&self, rect: TileRect, out: &mut [Option<Tile>]) {
        self.view().tiles(rect, out);
    }

    /// Which neighbours join a tile; see [`DimensionView::transition_mask`].
    pub fn transition_mask(
        &self,
        pos: ColumnPos,
        joins: &dyn Fn(&Tile, &Tile) -> bool,
    ) -> Option<u8> {
        self.view().transition_mask(pos, joins)
    }

    /// The blocks that a chunk's mesh is made from; see [`DimensionView::surroundings`].
    pub fn surroundings(&self, pos: ChunkPos) -> Surroundings<'_> {
        self.view().surroundings(pos)
    }

    /// Whether a neighbour of this chunk is queued, and will make its mesh stale again.
    pub fn awaits_neighbours(&self, pos: ChunkPos) -> bool {
        self.view().awaits_neighbours(pos)
    }

    /// One of the game's records.
    pub fn record(&self, id: u8) -> Option<&[u8]> {
        self.parts.records.get(id)
    }

    /// All of the game's records.
    pub fn records(&self) -> &Records<'a> {
        &self.parts.records
    }

    /// Reads the inventory in one of the game's records into `slots`, and gives the number of slots
    /// that it was saved with. Items are matched by name, so they survive game updates.
    pub fn inventory(&self, record: u8, slots: &mut [ItemStack]) -> Option<usize> {
        self.parts.inventory(record, slots)
    }

    /// The inventory that lies in `slots`. Unlike [`Inventory::new`], it knows how high the items of
    /// the other dimensions stack.
    pub fn bag<'s>(&self, slots: &'s mut [ItemStack]) -> Inventory<'s>
    where
        'a: 's,
    {
        Inventory::in_catalog(slots, &self.palette().catalog)
    }

    /// Copies the game's data under `id` in a chunk into `into`, as far as that reaches, and gives its
    /// length. That is 0 if there is none. A chunk that is not resident is read from the save at once.
    pub fn chunk_data(
        &mut self,
        chunk: ChunkPos,
        id: u8,
        into: &mut [u8],
    ) -> Result<usize, StoreError> {
        self.parts.chunk_data(self.key(chunk), id, into)
    }

    /// A reader of the events from now on, unless [`Config::events`](crate::Config::events) is 0.
    pub fn events(&self) -> Option<EventReader> {
        self.parts.events.reader()
    }

    /// A reader's next event, in any dimension. The events of one batch come in no particular order.
    pub fn next_event(&self, reader: &mut EventReader) -> Result<Option<Event>, Lagged> {
        self.parts.events.next(reader)
    }
}

impl Obstacles for World<'_> {
    fn obstacle(&self, pos: BlockPos) -> Obstacle {
        self.view().obstacle(pos)
    }

    fn form(&self, pos: BlockPos) -> Form {
        self.view().form(pos)
    }
}
