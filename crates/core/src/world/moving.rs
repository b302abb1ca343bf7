//! Moving a save to another blueprint, by copying its chunks to a new one.

use super::World;
use crate::area::Area;
use crate::blueprint::{BlockDef, Blueprint};
use crate::built::HAS_UPDATES;
use crate::catalog::Kind;
use crate::edits::{Edit, EditKind, KeptTile, Memo, Run, Section, runs_for};
use crate::event::{Notice, Subject};
use crate::item::ItemStack;
use crate::view::{ChunkView, Palette};
use crate::{
    Block, BlockId, ChunkPos, Column, EditError, EnginePart, Feature, LocalColumn, OutOfWorld,
    Transaction,
};

impl World<'_> {
    /// Makes a chunk what it is in the world that this one was [created from](Self::create_from): its
    /// blocks and tiles, its chests and signs, and the game's data. It is resident in both, each in its
    /// selected viewer's dimension.
    ///
    /// A tile keeps its biome and its resource if the new blueprint has one of that name.
    pub fn copy_chunk(&mut self, old: &World<'_>, chunk: ChunkPos) -> Result<(), EditError> {
        if !HAS_UPDATES {
            return Err(EditError::MissingPart(EnginePart::Updates));
        }
        let source = &old.chunk(chunk).ok_or(EditError::NotResident)?;
        let is_same_terrain = (self.terrain_blueprint(), self.view().seed())
            == (old.terrain_blueprint(), old.view().seed());
        self.batch(|world| {
            world.editable(chunk.corner().at(0))?;
            world.is_undo = false;
            let mut copier = Copier { world, source, chunk, last_block: (Block::AIR, Block::AIR) };
            if !is_same_terrain {
                LocalColumn::all().try_for_each(|at| copier.copy_column(at))?;
            }
            let first_key = if is_same_terrain { 0 } else { Section::Contents.keys().start };
            source.edits.within(first_key..u32::MAX).try_for_each(|edit| copier.copy_edit(edit))
        })
    }
}

/// Every step is announced alike, so the journal keeps a few entries for the whole chunk.
const NOTICE: Notice = Notice::of_chunk(Subject::Blocks);

struct Copier<'c, 't, 'a> {
    world: &'c mut Transaction<'t, 'a>,
    source: &'c ChunkView<'c>,
    chunk: ChunkPos,
    /// The block that was translated last, and what it became.
    last_block: (Block, Block),
}

impl Copier<'_, '_, '_> {
    /// The new world's id for one of the old world's.
    fn translate(&self, kind: Kind, id: usize) -> u16 {
        let name = self.source.palette.catalog.name(kind, id);
        name.and_then(|name| self.world.view().palette().catalog.id(kind, name))
            .unwrap_or(kind.unknown())
    }

    fn stack(&self, old: ItemStack) -> ItemStack {
        old.map_item(|item| self.translate(Kind::Item, item.index()))
    }

    fn block(&mut self, old: Block) -> Block {
        if old != self.last_block.0 {
            let id = Block::from_bits(self.translate(Kind::Block, old.id().index())).id();
            self.last_block = (old, old.with_id(id));
        }
        self.last_block.1
    }

    fn copy_edit(&mut self, edit: Edit) -> Result<(), EditError> {
        let height = self.world.view().palette().height().blocks();
        let edit = Edit::from(match edit.kind() {
            EditKind::Stack { at, .. }
            | EditKind::Text { at, .. }
            | EditKind::Memo(Memo { at, .. })
                if usize::from(at.y) >= height =>
            {
                return Err(OutOfWorld::Vertical.into());
            }
            EditKind::Stack { at, slot, stack } => {
                EditKind::Stack { at, slot, stack: self.stack(stack) }
            }
            EditKind::Memo(memo) => {
                EditKind::Memo(memo.map_item(|item| self.translate(Kind::Item, item.index())))
            }
            EditKind::Run(run) => EditKind::Run(Run { block: self.block(run.block), ..run }),
            other => other,
        });
        // The pieces of one id are priced as a whole, so they have to come together.
        if let EditKind::Data(piece) = edit.kind() {
            let keys = crate::edits::Piece::keys(piece.id);
            let (source, places) = (self.source.edits, self.source.edits.find(keys.clone()));
            let get = &|index| source.get(places.start + index).unwrap_or(edit);
            let new = crate::transaction::NewEdits { len: places.len(), get };
            return if piece.index == 0 {
                self.world.patch_with(self.chunk, keys, new, NOTICE)
            } else {
                Ok(())
            };
        }
        self.world.patch(self.chunk, edit.keys(), &[edit], NOTICE)
    }

    /// Keeps the new terrain's loot and texts out of a column, and writes down the old terrain's.
    fn copy_untouched(&mut self, at: LocalColumn) -> Result<(), EditError> {
        let (pos, blocks) = (self.chunk.column(at)?, self.world.view().palette().blocks);
        let mut from = 0;
        while let Some((y, _)) =
            blocks.first_fitting(self.world.editable(pos.at(0))?.chunk, at, from..256, &|_| false)
        {
            self.world.mark_opened(pos.at(y), Subject::Nothing)?;
            from = i32::from(y) + 1;
        }
        let mut next = self.source.first_untouched(at, 0..=u8::MAX);
        while let Some((y, _)) = next {
            if let Some(loot) = self.source.chest(at.at(y)) {
                let slots = loot.map(|stack| self.stack(stack));
                self.world.set_chest(pos.at(y), &slots)?;
            } else if let Some(text) = self.source.sign(at.at(y)) {
                self.world.set_sign(pos.at(y), &text)?;
            }
            next = y.checked_add(1).and_then(|y| self.source.first_untouched(at, y..=u8::MAX));
        }
        Ok(())
    }

    /// Gives a column the runs that make it equal the old one, and a kept tile if it then looks different.
    fn copy_column(&mut self, at: LocalColumn) -> Result<(), EditError> {
        let (mut wanted, mut generated) = ([Block::AIR; 256], [Block::AIR; 256]);
        self.source.fill_column(at, &mut wanted);
        wanted.iter_mut().for_each(|block| *block = self.block(*block));
        let target = self.world.editable(self.chunk.corner().at(0))?;
        let height = target.palette.height().blocks();
        if wanted[height..].iter().any(|&block| block != Block::AIR) {
            return Err(OutOfWorld::Vertical.into());
        }
        target.fill_unedited(at.at(0), &mut generated);
        let mut runs = heapless::Vec::<Edit, 256>::new();
        runs_for(at, 0, &wanted[..height], &generated[..height], &mut |run| {
            let pushed = runs.push(run.into());
            debug_assert!(pushed.is_ok(), "a column has no more runs than blocks");
        });
        let notice = Notice::new(Subject::Blocks, Area::of(at), 0..=(height - 1) as u8);
        self.world.patch(self.chunk, Section::Runs.column_keys(at), &runs, notice)?;
        self.copy_untouched(at)?;

        let target = self.world.editable(self.chunk.corner().at(0))?;
        let (old, new) = (self.source.map_tile(at), target.chunk.column(at));
        let old_column =
            self.source.kept_tile(at).map_or(self.source.chunk.column(at), |kept| kept.column);
        let old_column =
            if old.feature.is_some() { old_column } else { old_column.without_feature() };
        let column = translate_column(old_column, self.source.palette, target.palette, new);
        let found = target.map_tile(at);
        let is_alike =
            (found.height, found.water, found.edited) == (old.height, old.water, old.edited);
        if column == new && is_alike && found.feature == column.feature() {
            return Ok(());
        }
        let kept = KeptTile { at, column, ceiling: old.surface(), is_edited: old.edited };
        self.world.patch(
            self.chunk,
            Section::KeptTiles.column_keys(at),
            &[EditKind::KeptTile(kept).into()],
            NOTICE,
        )
    }
}

/// A column with the rows of another blueprint. Where that has no biome of its name, it gets that of `new`.
fn translate_column(column: Column, from: &Palette<'_>, to: &Palette<'_>, new: Column) -> Column {
    let biome =
        from.terrain().biome(column.biome()).and_then(|biome| to.terrain().biome_id(biome.name));
    let biome = biome.unwrap_or(new.biome());
    let bare = match column.water() {
        Some(water) => Column::wet(column.height(), water, column.terrain(), biome),
        None => Column::land(column.height(), biome, column.touches_water()),
    };
    let feature = match column.feature() {
        Some(Feature::Resource(row)) if column.is_land() => {
            like_resource(row, from.terrain(), to.terrain()).map(Feature::Resource)
        }
        Some(Feature::Resource(_)) => None,
        Some(pin @ Feature::Pin(_)) => {
            let row = to
                .terrain()
                .pins()
                .iter()
                .position(|other| other.name == from.terrain().feature_name(pin));
            row.map(|row| Feature::Pin(row as u8))
        }
        other => other,
    };
    feature.map_or(bare, |feature| bare.with_feature(feature, column.variant()))
}

/// The row of the same name that is most like a resource: in shape first, then in its block and biome.
fn like_resource(row: u16, from: &Blueprint<'_>, to: &Blueprint<'_>) -> Option<u16> {
    let old = from.resources().get(row.into())?;
    let block_name = |block: Option<BlockDef<'_>>, other: Option<BlockDef<'_>>| {
        block.map(|it| it.name) == other.map(|it| it.name)
    };
    let same_block = |a: BlockId, b: BlockId| block_name(from.block(a), to.block(b));
    let candidates =
        (0..=u16::MAX).zip(to.resources().iter()).filter(|(_, new)| new.name == old.name);
    let likeness = |(index, new): &(u16, crate::blueprint::ResourceDef<'_>)| {
        (
            new.shape == old.shape,
            same_block(old.block, new.block),
            new.biome == old.biome,
            *index == row,
        )
    };
    candidates.max_by_key(likeness).map(|(index, _)| index)
}
