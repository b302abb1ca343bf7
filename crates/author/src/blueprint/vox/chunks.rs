//! The chunks of a `.vox` file, checked and in the file's own axes.

use super::{MAX_NODES, VoxError, corners_around, transform::Transform, within};
use std::collections::{BTreeMap, BTreeSet};

const MAX_MODEL_SIDE: u32 = 256;

pub(super) struct File<'a> {
    pub models: Vec<Model<'a>>,
    pub nodes: BTreeMap<u32, Node<'a>>,
    pub hidden_layers: BTreeSet<u32>,
    /// By the index that voxels store.
    pub colours: [[u8; 3]; 256],
    /// Dragging a colour in the editor changes the index that it shows, not the one that it stores.
    pub shown_index: [u8; 256],
    /// The last `SIZE`, until its `XYZI` takes it.
    size: Option<[u32; 3]>,
}

pub(super) struct Model<'a> {
    pub size: [u32; 3],
    /// x, y, z and the stored index.
    pub voxels: &'a [[u8; 4]],
    /// Those of the box around its voxels, if it has any.
    pub corners: Option<[[u8; 3]; 2]>,
}

pub(super) enum Node<'a> {
    Hidden,
    Transform { transform: Transform, layer: u32, child: u32 },
    Group { children: &'a [[u8; 4]] },
    Shape { model: u32 },
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, VoxError> {
        let mut rest = Reader(bytes.strip_prefix(b"VOX ").ok_or(VoxError::NotVox)?);
        let main = rest.u32().and_then(|_version| rest.chunk()).ok_or(VoxError::CutShort)?;
        if main.kind != b"MAIN" {
            return Err(VoxError::NotVox);
        }
        let mut file = Self {
            models: Vec::new(),
            nodes: BTreeMap::new(),
            hidden_layers: BTreeSet::new(),
            colours: std::array::from_fn(default_colour),
            shown_index: std::array::from_fn(|index| index as u8),
            size: None,
        };
        let (end, mut children) = (bytes.len() - rest.0.len(), Reader(main.children));
        while !children.0.is_empty() {
            let at = end - children.0.len();
            let Chunk { kind, content, .. } = children.chunk().ok_or(VoxError::CutShort)?;
            let broken = || VoxError::BrokenChunk { kind: kind.escape_ascii().to_string(), at };
            file.add(kind, Reader(content)).ok_or_else(broken)?;
            within(file.models.len(), MAX_NODES, "models")?;
            within(file.nodes.len(), MAX_NODES, "nodes")?;
            within(file.hidden_layers.len(), MAX_NODES, "layers")?;
        }
        Ok(file)
    }

    /// Takes in one chunk, unless it is broken. Materials, cameras and notes are passed over.
    fn add(&mut self, kind: &[u8], mut content: Reader<'a>) -> Option<()> {
        match kind {
            b"SIZE" => {
                let size = [content.u32()?, content.u32()?, content.u32()?];
                self.size = Some(size.iter().all(|&side| side <= MAX_MODEL_SIDE).then_some(size)?);
            }
            b"XYZI" => {
                let (size, voxels) = (self.size.take()?, content.words()?);
                let filled = voxels.iter().filter(|voxel| voxel[3] != 0);
                let corners = corners_around(filled.map(|&[x, y, z, _]| [x, y, z]));
                if corners.is_some_and(|[_, most]| (0..3).any(|i| u32::from(most[i]) >= size[i])) {
                    return None;
                }
                self.models.push(Model { size, voxels, corners });
            }
            b"RGBA" => {
                for colour in &mut self.colours[1..] {
                    *colour = *content.take(4)?.first_chunk()?;
                }
            }
            b"IMAP" => {
                self.shown_index = [0; 256];
                for (shown, &stored) in (1..=255).zip(content.take(256)?) {
                    self.shown_index[usize::from(stored)] = shown;
                }
                self.shown_index[1..].iter().all(|&shown| shown != 0).then_some(())?;
            }
            b"LAYR" => {
                let layer = content.u32()?;
                if content.attributes()?.hidden {
                    self.hidden_layers.insert(layer);
                }
            }
            b"nTRN" | b"nGRP" | b"nSHP" => {
                let (id, hidden) = (content.u32()?, content.attributes()?.hidden);
                let node = content.node(kind)?;
                let earlier = self.nodes.insert(id, if hidden { Node::Hidden } else { node });
                earlier.is_none().then_some(())?;
            }
            _ => {}
        }
        Some(())
    }
}

/// The palette of a file that has none: a cube of six levels without its black, then ramps of red,
/// green, blue and grey.
fn default_colour(index: usize) -> [u8; 3] {
    const RAMP: [u8; 10] = [0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
    match index {
        0 => [0; 3],
        1..216 => [36, 6, 1].map(|step| 0xff - 0x33 * ((index - 1) / step % 6) as u8),
        _ => {
            let (ramp, level) = ((index - 216) / RAMP.len(), RAMP[(index - 216) % RAMP.len()]);
            [0, 1, 2].map(|channel| if ramp == channel || ramp == 3 { level } else { 0 })
        }
    }
}

struct Chunk<'a> {
    kind: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

/// What matters here of the dictionary of a node, a layer or a frame.
#[derive(Default)]
struct Attributes {
    hidden: bool,
    frame: u32,
    transform: Transform,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn u32(&mut self) -> Option<u32> {
        self.take(4)?.first_chunk().copied().map(u32::from_le_bytes)
    }

    /// A count, and as many times four bytes.
    fn words(&mut self) -> Option<&'a [[u8; 4]]> {
        let count = self.u32()? as usize;
        Some(self.take(count.checked_mul(4)?)?.as_chunks().0)
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let count = self.u32()? as usize;
        self.take(count)
    }

    fn chunk(&mut self) -> Option<Chunk<'a>> {
        let (kind, content, children) = (self.take(4)?, self.u32()?, self.u32()?);
        let (content, children) = (self.take(content as usize)?, self.take(children as usize)?);
        Some(Chunk { kind, content, children })
    }

    fn attributes(&mut self) -> Option<Attributes> {
        let mut found = Attributes::default();
        for _ in 0..self.u32()? {
            match (self.string()?, self.string()?) {
                (b"_hidden", value) => found.hidden = value == b"1",
                (b"_f", value) => [found.frame] = numbers(value)?,
                (b"_r", value) => found.transform.set_rotation(numbers::<u8, 1>(value)?[0])?,
                (b"_t", value) => found.transform.shift = numbers::<i32, 3>(value)?.map(i64::from),
                _ => {}
            }
        }
        Some(found)
    }

    /// What follows the id and the attributes of a node.
    fn node(&mut self, kind: &[u8]) -> Option<Node<'a>> {
        Some(match kind {
            b"nTRN" => {
                let (child, _reserved, layer) = (self.u32()?, self.u32()?, self.u32()?);
                let first = self.first_frame(|frame| {
                    frame.attributes().map(|found| (found.frame, found.transform))
                })?;
                Node::Transform { transform: first.unwrap_or_default(), layer, child }
            }
            b"nGRP" => Node::Group { children: self.words()? },
            _ => {
                let first = self.first_frame(|frame| {
                    let model = frame.u32()?;
                    Some((frame.attributes()?.frame, model))
                })?;
                first.map_or(Node::Hidden, |model| Node::Shape { model })
            }
        })
    }

    /// Reads a count and as many numbered frames, and keeps the earliest, if there is any.
    fn first_frame<T>(
        &mut self,
        read: impl Fn(&mut Self) -> Option<(u32, T)>,
    ) -> Option<Option<T>> {
        let mut first: Option<(u32, T)> = None;
        for _ in 0..self.u32()? {
            let frame = read(self)?;
            if first.as_ref().is_none_or(|first| frame.0 < first.0) {
                first = Some(frame);
            }
        }
        Some(first.map(|(_, value)| value))
    }
}

fn numbers<T: std::str::FromStr, const N: usize>(text: &[u8]) -> Option<[T; N]> {
    let words = str::from_utf8(text).ok()?.split_whitespace().take(N + 1);
    words.map(|word| word.parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}
