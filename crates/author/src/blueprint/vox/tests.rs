use super::*;

type Pairs<'a> = &'a [(&'a str, &'a str)];

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn chunk(kind: &str, content: &[u8]) -> Vec<u8> {
    [kind.as_bytes(), &words(&[content.len() as u32, 0]), content].concat()
}

fn dictionary(pairs: Pairs) -> Vec<u8> {
    let texts = pairs.iter().flat_map(|&(key, value)| [key, value]);
    let texts = texts.flat_map(|text| [words(&[text.len() as u32]), text.into()].concat());
    words(&[pairs.len() as u32]).into_iter().chain(texts).collect()
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let body = chunks.concat();
    [b"VOX ", &words(&[200])[..], b"MAIN", &words(&[0, body.len() as u32]), &body].concat()
}

fn model(size: [u32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    let voxels = [&words(&[voxels.len() as u32]), voxels.as_flattened()].concat();
    [chunk("SIZE", &words(&size)), chunk("XYZI", &voxels)].concat()
}

fn transform(id: u32, own: Pairs, child: u32, layer: u32, frames: &[Pairs]) -> Vec<u8> {
    let head = [words(&[id]), dictionary(own), words(&[child, !0, layer, frames.len() as u32])];
    let frames = frames.iter().map(|frame| dictionary(frame));
    chunk("nTRN", &Vec::from_iter(head.into_iter().chain(frames)).concat())
}

fn moved(id: u32, child: u32, frame: Pairs) -> Vec<u8> {
    transform(id, &[], child, 0, &[frame])
}

fn group(id: u32, children: &[u32]) -> Vec<u8> {
    chunk("nGRP", &[words(&[id, 0, children.len() as u32]), words(children)].concat())
}

fn shape(id: u32, model: u32) -> Vec<u8> {
    chunk("nSHP", &words(&[id, 0, 1, model, 0]))
}

fn dot(index: u8) -> Vec<u8> {
    model([1; 3], &[[0, 0, 0, index]])
}

/// A corner with an arm along each of the file's axes: 2 is its x, 3 its y and 4 its z.
fn tripod() -> Vec<u8> {
    model([9, 8, 7], &[[1, 1, 1, 1], [2, 1, 1, 2], [1, 2, 1, 3], [1, 1, 2, 4]])
}

fn parse(chunks: &[Vec<u8>]) -> Result<VoxGrid, VoxError> {
    VoxGrid::parse(&file(chunks))
}

/// The ways from the tripod's corner to its arms.
fn arms(grid: &VoxGrid) -> [[i32; 3]; 3] {
    let find = |index: u8| {
        let mut places = (0..8).map(|at| [at & 1, at >> 1 & 1, at >> 2]);
        places.find(|&at| grid.get(at) == index).unwrap().map(|at| at as i32)
    };
    [2, 3, 4].map(|arm| [0, 1, 2].map(|axis| find(arm)[axis] - find(1)[axis]))
}

#[test]
fn the_files_axes_point_east_north_and_up() {
    let grid = parse(&[tripod()]).unwrap();
    assert_eq!(grid.size(), [2; 3]);
    assert_eq!(arms(&grid), [[1, 0, 0], [0, 0, -1], [0, 1, 0]]);
    assert_eq!(grid.indices(), [3, 0, 1, 2, 0, 0, 4, 0]);
}

#[test]
fn turns_apply_from_the_model_outwards() {
    // 17 turns x into y, and 40 turns y into z.
    let once = parse(&[tripod(), moved(0, 1, &[("_r", "17")]), shape(1, 0)]).unwrap();
    assert_eq!(arms(&once), [[0, 0, -1], [-1, 0, 0], [0, 1, 0]]);
    let both = [tripod(), moved(0, 1, &[("_r", "40")]), moved(1, 2, &[("_r", "17")]), shape(2, 0)];
    assert_eq!(arms(&parse(&both).unwrap()), [[0, 1, 0], [-1, 0, 0], [0, 0, 1]]);
}

#[test]
fn a_model_turns_around_its_pivot_and_a_group_turns_its_shifts() {
    let bar = model([2, 2, 1], &[[0, 0, 0, 1], [1, 0, 0, 2], [0, 1, 0, 3], [1, 1, 0, 4]]);
    let half_turn = &[("_r", "52")];
    let grid = parse(&[
        bar,
        group(0, &[1, 2]),
        shape(1, 0),
        moved(2, 3, half_turn),
        moved(3, 1, &[("_t", "2 0 0")]),
    ]);
    assert_eq!(grid.unwrap().indices(), [2, 1, 3, 4, 4, 3, 1, 2]);
}

#[test]
fn hidden_layers_and_nodes_and_later_frames_are_left_out() {
    let layer =
        chunk("LAYR", &[words(&[7]), dictionary(&[("_hidden", "1")]), words(&[!0])].concat());
    let frames = [dictionary(&[("_f", "5")]), words(&[1]), dictionary(&[("_f", "0")])].concat();
    let grid = parse(&[
        dot(1),
        dot(2),
        group(0, &[1, 2, 3, 8]),
        transform(1, &[("_hidden", "1")], 8, 0, &[&[("_t", "-900 0 0")]]),
        transform(2, &[], 8, 7, &[&[("_t", "900 0 0")]]),
        transform(3, &[], 9, 0, &[&[("_f", "4"), ("_t", "9 0 0")], &[("_t", "2 0 0")]]),
        shape(8, 0),
        chunk("nSHP", &[words(&[9, 0, 2, 0]), frames].concat()),
        layer,
    ]);
    assert_eq!(grid.unwrap().indices(), [1, 0, 2]);
    assert_eq!(parse(&[dot(5), dot(6)]).unwrap().indices(), [5]);
}

#[test]
fn indices_and_colours_are_those_that_the_editor_shows() {
    let plain = parse(&[dot(1)]).unwrap();
    let samples = [1, 2, 215, 216, 236, 255].map(|index| plain.colours()[index]);
    assert_eq!(samples, [[255; 3], [255, 255, 204], [0, 0, 51], [238, 0, 0], [0, 0, 238], [17; 3]]);

    let colours = chunk("RGBA", &Vec::from_iter((0..=255).flat_map(|at| [at, 7, 8, 255])));
    let mut order = Vec::from_iter((1..=255).chain([0]));
    order[..3].rotate_left(1);
    let grid = parse(&[dot(1), colours, chunk("IMAP", &order)]).unwrap();
    assert_eq!((grid.get([0; 3]), grid.colours()[3], grid.colours()[1]), (3, [0, 7, 8], [1, 7, 8]));
}

#[test]
fn limits_are_held() {
    let apart = |shift: &str| {
        parse(&[dot(1), group(0, &[1, 2]), shape(1, 0), moved(2, 1, &[("_t", shift)])])
    };
    assert_eq!(apart("127 -127 127").unwrap().size(), [128; 3]);
    assert_eq!(apart("0 128 2"), Err(VoxError::TooLarge { size: [1, 3, 129], limit: 128 }));
    assert!(matches!(apart("-2147483648 0 0"), Err(VoxError::TooLarge { .. })));

    let counted = |chunks: Vec<Vec<u8>>| match parse(&chunks) {
        Err(VoxError::OverLimit { what, .. }) => what,
        other => panic!("{other:?}"),
    };
    let tree = |model: Vec<u8>, depth: u32, width: usize| {
        let groups = (0..depth).map(|id| group(id, &vec![id + 1; width]));
        Vec::from_iter(groups.chain([model, shape(depth, 0)]))
    };
    assert_eq!(counted(tree(dot(1), 64, 1)), "nodes within each other");
    assert_eq!(counted(tree(dot(1), 60, 2)), "instances of nodes");
    assert_eq!(counted(tree(model([1; 3], &[[0, 0, 0, 1]; 2000]), 2, 100)), "visible voxels");
    assert_eq!(counted(tree(dot(1), 65_536, 0)), "nodes");
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let message = |chunks: &[Vec<u8>]| parse(chunks).unwrap_err().to_string();
    assert_eq!(VoxGrid::parse(b"\x89PNG"), Err(VoxError::NotVox));
    assert_eq!(parse(&[model([4; 3], &[])]), Err(VoxError::Empty));
    assert_eq!(parse(&[dot(1), group(0, &[1]), moved(1, 0, &[])]), Err(VoxError::Cycle(0)));
    assert!(message(&[dot(1), group(0, &[4])]).contains("names node 4"));
    assert!(message(&[dot(1), shape(0, 1)]).contains("names model 1"));
    assert!(message(&[model([2; 3], &[[0, 2, 0, 1]])]).contains("XYZI chunk at byte 44"));
    assert!(message(&[dot(1), shape(0, 0), shape(0, 0)]).contains("nSHP"));
    assert!(message(&[dot(1), chunk("IMAP", &[1; 256])]).contains("IMAP"));
    for frame in [("_r", "0"), ("_r", "7"), ("_t", "1 2"), ("_t", "1 2 x")] {
        assert!(message(&[dot(1), moved(0, 1, &[frame]), shape(1, 0)]).contains("nTRN"));
    }
}

#[test]
fn every_cut_is_refused_and_no_changed_byte_panics() {
    let whole = file(&[tripod(), moved(0, 1, &[("_r", "17"), ("_t", "1 2 3")]), shape(1, 0)]);
    for at in 4..whole.len() {
        assert_eq!(VoxGrid::parse(&whole[..at]), Err(VoxError::CutShort));
        for value in [0, 1, b'9', 0x80, 0xff] {
            let mut changed = whole.clone();
            changed[at] = value;
            if let Ok(grid) = VoxGrid::parse(&changed) {
                assert!(grid.indices().iter().any(|&index| index != 0));
            }
        }
    }
}
