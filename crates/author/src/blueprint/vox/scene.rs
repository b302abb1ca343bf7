//! Walks the scene graph of a `.vox` file to the models that it shows.

use super::{
    MAX_DEPTH, MAX_INSTANCES, VoxError,
    chunks::{File, Model, Node},
    transform::Transform,
    within,
};

const ROOT: u32 = 0;

/// A model at one of its places.
pub(super) struct Instance<'a> {
    pub model: &'a Model<'a>,
    transform: Transform,
}

impl Instance<'_> {
    /// Where one of the model's voxels lies, in Terrella's axes.
    pub fn place(&self, voxel: [u8; 3]) -> [i64; 3] {
        // The pivot is a corner between voxels, so it is their middles that turn, in half blocks.
        let middle = |i: usize| 2 * (i64::from(voxel[i]) - i64::from(self.model.size[i] / 2)) + 1;
        let turned = self.transform.turn([0, 1, 2].map(middle));
        let [east, north, up] = [0, 1, 2].map(|i| (turned[i] >> 1) + self.transform.shift[i]);
        [east, up, -north]
    }
}

/// What the first frame shows, in the file's order: a later instance covers an earlier one.
pub(super) fn instances<'a>(file: &'a File<'a>) -> Result<Vec<Instance<'a>>, VoxError> {
    let transform = Transform::default();
    // Before there were scenes, further models were the further frames.
    if file.nodes.is_empty() {
        return Ok(Vec::from_iter(file.models.first().map(|model| Instance { model, transform })));
    }
    let mut walk = Walk { file, path: Vec::new(), visits: 0, found: Vec::new() };
    walk.visit(ROOT, transform)?;
    Ok(walk.found)
}

struct Walk<'a> {
    file: &'a File<'a>,
    path: Vec<u32>,
    visits: usize,
    found: Vec<Instance<'a>>,
}

impl Walk<'_> {
    fn visit(&mut self, id: u32, outer: Transform) -> Result<(), VoxError> {
        if self.path.contains(&id) {
            return Err(VoxError::Cycle(id));
        }
        self.path.push(id);
        self.visits += 1;
        within(self.path.len(), MAX_DEPTH, "nodes within each other")?;
        within(self.visits, MAX_INSTANCES, "instances of nodes")?;
        match *self.file.nodes.get(&id).ok_or(VoxError::Missing { what: "node", id })? {
            Node::Hidden => {}
            Node::Transform { layer, .. } if self.file.hidden_layers.contains(&layer) => {}
            Node::Transform { transform, child, .. } => {
                self.visit(child, outer.around(&transform))?;
            }
            Node::Group { children } => {
                for &child in children {
                    self.visit(u32::from_le_bytes(child), outer)?;
                }
            }
            Node::Shape { model: id } => {
                let model = self.file.models.get(id as usize);
                let model = model.ok_or(VoxError::Missing { what: "model", id })?;
                self.found.push(Instance { model, transform: outer });
            }
        }
        self.path.pop();
        Ok(())
    }
}
