//! The models of a folder, each read once from its `.vox` or text file.

mod colours;
mod legend;
mod text;
pub(super) mod walk;

pub(super) use colours::{COLUMNS as COLOUR_COLUMNS, Colours, STEM as COLOUR_STEM};
pub(super) use legend::Blocks;
pub(super) use text::write as to_text;

use super::files::{read_all, refusal};
use super::vox::{self, VoxGrid};
use crate::files::Folder;
use crate::input::{InputError, Place, Problem, decoded};
use legend::Entry;
use std::path::{Path, PathBuf};
use terrella::Face;
use terrella::blueprint::{EntityKind, MAX_MODEL_BYTES, Model, ModelDef, Voxel, VoxelKind};

/// Where a model is looked for, if it does not lie beside the tables.
pub(super) const FOLDER: &str = "models";
pub(super) const MAX_COLOUR_ROWS: usize = 4_096;
const MAX_MODELS: usize = 255;
const MAX_TEXT_MIB: u64 = 16;

/// A model that owns its voxels.
#[derive(Clone)]
pub(super) struct OwnedModel {
    name: String,
    pub size: [u8; 3],
    legend: Vec<Entry>,
    /// Symbols, in the order of [`ModelDef::voxels`].
    voxels: Vec<u8>,
}

impl OwnedModel {
    pub fn of(model: &Model) -> Self {
        let [width, height, depth] = model.size();
        let layer = move |y| (0..depth).flat_map(move |z| (0..width).map(move |x| [x, y, z]));
        let voxels = (0..height).flat_map(layer).filter_map(|at| model.voxel(at));
        Self {
            name: model.name().to_owned(),
            size: model.size(),
            legend: model.legend().map(Entry::of).collect(),
            voxels: voxels.map(|voxel| voxel.symbol).collect(),
        }
    }

    /// Reads the text of a model. `file` gives it its name, and its faults their place.
    pub fn from_text(file: &Path, text: &str, blocks: &Blocks) -> Result<Self, InputError> {
        text::read(file, text, blocks).map(|model| model.with_facings(blocks))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn legend(&self) -> Vec<Voxel<'_>> {
        self.legend.iter().map(Entry::voxel).collect()
    }

    pub fn def<'a>(&'a self, legend: &'a [Voxel<'a>]) -> ModelDef<'a> {
        ModelDef { name: &self.name, size: self.size, legend, voxels: &self.voxels }
    }

    /// The loot tables that its chests name.
    pub fn loot_names(&mut self, blocks: &Blocks) -> impl Iterator<Item = &mut String> {
        let chests =
            self.legend.iter_mut().filter(|it| blocks.entity(it.block) == EntityKind::Chest);
        chests.map(|entry| &mut entry.text)
    }

    /// What lies at `[x, y, z]`, if that is inside.
    fn entry(&self, [x, y, z]: [i32; 3]) -> Option<&Entry> {
        let [width, height, depth] = self.size.map(i32::from);
        let is_inside =
            (0..width).contains(&x) && (0..height).contains(&y) && (0..depth).contains(&z);
        let symbol = self.voxels[is_inside.then(|| ((y * depth + z) * width + x) as usize)?];
        self.legend.iter().find(|entry| entry.symbol == symbol)
    }

    fn position(&self, index: usize) -> [i32; 3] {
        let [width, _, depth] = self.size.map(usize::from);
        [index % width, index / (width * depth), index / width % depth].map(|at| at as i32)
    }

    /// Hangs each door that was given no facing between the walls beside its first voxel.
    fn with_facings(mut self, blocks: &Blocks) -> Self {
        for index in 0..self.legend.len() {
            let entry = &self.legend[index];
            let first = self.voxels.iter().position(|&symbol| symbol == entry.symbol);
            if let Some(first) =
                first.filter(|_| entry.facing.is_none() && blocks.is_door(entry.block))
            {
                let [x, y, z] = self.position(first);
                let is_wall = |at| {
                    self.entry(at)
                        .is_some_and(|it| it.kind == VoxelKind::Block && blocks.is_solid(it.block))
                };
                let is_across_x = is_wall([x, y, z - 1]) && is_wall([x, y, z + 1]);
                self.legend[index].facing =
                    Some(if is_across_x { Face::East } else { Face::North });
            }
        }
        self
    }
}

pub(super) struct Models<'a> {
    folder: Folder<'a>,
    pub blocks: Blocks<'a>,
    colours: Colours,
    files: Vec<PathBuf>,
    pub all: Vec<OwnedModel>,
}

/// The file that a cell or a key names, if it is there.
pub(super) fn file_of(folder: Folder, typed: &str) -> Option<PathBuf> {
    let typed = typed.replace('\\', "/");
    [folder.join(&typed), folder.join(FOLDER).join(&typed)]
        .into_iter()
        .find(|file| folder.files.is_file(file))
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl<'a> Models<'a> {
    pub fn new(folder: Folder<'a>, blocks: Blocks<'a>, colours: Colours) -> Self {
        Self { folder, blocks, colours, files: Vec::new(), all: Vec::new() }
    }

    pub fn has_file(&self, typed: &str) -> bool {
        file_of(self.folder, typed).is_some()
    }

    /// The index of the model in a file. The outer fault is the name's, and the inner one the file's.
    pub fn load(&mut self, typed: &str) -> Result<Result<u8, InputError>, Problem> {
        let missing =
            || Problem::Missing(format!("the model {typed:?}, in the folder or in its `{FOLDER}`"));
        let file = file_of(self.folder, typed).ok_or_else(missing)?;
        if let Some(known) = self.files.iter().position(|other| *other == file) {
            return Ok(Ok(known as u8));
        }
        match self.read(&file) {
            Ok(model) => self.add(file, model).map(Ok),
            Err(fault) => Ok(Err(fault)),
        }
    }

    pub fn add(&mut self, file: PathBuf, model: OwnedModel) -> Result<u8, Problem> {
        if self.all.len() >= MAX_MODELS {
            return Err(Problem::OverLimit { limit: MAX_MODELS as u64, what: "models" });
        }
        if self.all.iter().chain([&model]).map(|model| model.voxels.len()).sum::<usize>()
            > MAX_MODEL_BYTES
        {
            return Err(Problem::OverLimit {
                limit: MAX_MODEL_BYTES as u64,
                what: "voxels in all models",
            });
        }
        self.files.push(file);
        self.all.push(model);
        Ok((self.all.len() - 1) as u8)
    }

    fn read(&self, file: &Path) -> Result<OwnedModel, InputError> {
        if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("vox")) {
            let bytes =
                read_all(file, self.folder.files.open(file), vox::MAX_FILE_BYTES as u64 >> 20)?;
            let grid = VoxGrid::parse(&bytes).map_err(|error| refusal(file, error))?;
            let model = self.colours.model(stem(file), &grid, &self.blocks);
            return model
                .map(|model| model.with_facings(&self.blocks))
                .map_err(|problem| InputError::new(file, Place::File, problem));
        }
        let text = String::from_utf8(read_all(
            file,
            self.folder.files.open(file).map(decoded),
            MAX_TEXT_MIB,
        )?);
        let text = text.map_err(|_| InputError::new(file, Place::File, Problem::NotUtf8))?;
        OwnedModel::from_text(file, &text, &self.blocks)
    }
}
