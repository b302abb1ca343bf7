use super::*;
use std::{fs, path::PathBuf};
use tempfile::TempDir;
use terrella::blueprint::{ImageDef, ImageKind, Source as Tables, presets};
use terrella::chunk::Chunk;
use terrella::terrain::{Cache, Generator};
use terrella::{Block, BlockPos, ChunkPos, Face, Loss, WorldHeight};

const SRAM: Geometry = Geometry::Sram { bytes: 32 * 1024 };
const NOR: Geometry = Geometry::Nor { bytes: 128 * 1024, sector_bytes: 4096, write_bytes: 4 };
const CLASSIC: Blueprint = presets::CLASSIC.blueprint();

fn at(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z).unwrap()
}

fn new_save(blueprint: Blueprint<'_>, geometry: Geometry) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.sav");
    create(&path, Seed(20240601), blueprint, geometry).unwrap();
    (folder, path)
}

fn put(path: &Path, places: impl IntoIterator<Item = BlockPos>, name: &str) -> Result<(), Error> {
    let mut save = Save::open(path)?;
    let block = save.block_id(name).unwrap().into();
    save.edit(places.into_iter().map(|pos| (pos, block)).collect())
}

type Named = (String, Face, bool);

/// A chunk's blocks as the save has them, or as they were generated.
fn chunk_in(path: &Path, pos: ChunkPos, edited: bool) -> Vec<Named> {
    let mut save = Save::open_read_only(path).unwrap();
    let saved = save.read(|chunk| edited && chunk == pos).unwrap();
    let (mut workspace, mut chunk) = (vec![0; Cache::Small.words()], Chunk::EMPTY);
    Generator::new(saved.seed(), saved.blueprint(), &mut workspace)
        .unwrap()
        .generate(pos, &mut chunk);
    let mut blocks = vec![Block::AIR; saved.blueprint().height().chunk_blocks()];
    saved.view(&chunk).fill(&mut blocks);
    let named = |block: Block| {
        (saved.block_def(block.id()).name.into(), block.facing(), block.is_waterlogged())
    };
    blocks.into_iter().map(named).collect()
}

fn name_at(path: &Path, pos: BlockPos) -> String {
    chunk_in(path, pos.chunk(), true).swap_remove(pos.local().index(WorldHeight::H64)).0
}

fn files_in(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_batch_is_saved_whole_on_every_medium_and_its_last_word_counts() {
    for (geometry, chunks) in [(Geometry::File, 6000), (SRAM, 300), (NOR, 300)] {
        let (_folder, path) = new_save(CLASSIC, geometry);
        let mut save = Save::open(&path).unwrap();
        let [log, brick] = ["log", "brick"].map(|name| Block::new(save.block_id(name).unwrap()));
        let places = (0..chunks).map(|step| at(step * -160, 63, step % 7 * 16));
        save.edit(
            [log, brick]
                .iter()
                .flat_map(|&block| places.clone().map(move |pos| (pos, block)))
                .collect(),
        )
        .unwrap();
        assert_eq!((save.info().chunks, save.info().geometry), (chunks as usize, geometry));
        assert_eq!(name_at(&path, places.clone().next_back().unwrap()), "brick");
        assert_eq!(check(&path).unwrap(), []);
    }
}

#[test]
fn a_batch_with_one_bad_edit_or_too_many_changes_nothing() {
    let (_folder, path) = new_save(CLASSIC, SRAM);
    let before = fs::read(&path).unwrap();
    let too_high = put(&path, [at(0, 1, 0), at(99, 64, 0)], "log").unwrap_err();
    assert!(
        too_high.to_string().contains("world.sav: the block at 99,64,0: y is outside"),
        "{too_high}"
    );
    let too_many = put(&path, (0..4000).map(|step| at(step * 16, 63, 0)), "log").unwrap_err();
    assert!(too_many.to_string().ends_with("the save is full"), "{too_many}");
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn an_imported_chunk_holds_exactly_what_its_file_lists() {
    let (folder, path) = new_save(presets::CONTINENT.blueprint(), Geometry::File);
    let json = folder.path().join("chunk.json");
    let blocks = r#"[{"x":1,"y":30,"z":1,"id":2},{"x":15,"y":0,"z":3,"id":5}]"#;
    fs::write(
        &json,
        format!(
            "\u{feff}{{\"version\":1,\"cx\":0,\"cz\":-1,\"seed\":20240601,\"blocks\":{blocks}}}"
        ),
    )
    .unwrap();
    put(&path, [at(5, 63, -5)], "log").unwrap();
    Save::open(&path).unwrap().import(&[&json, &json]).unwrap();
    let chunk =
        chunk_in(&path, at(0, 0, -1).chunk(), true).into_iter().map(|block| block.0).enumerate();
    let listed: Vec<_> = chunk.filter(|(_, name)| name != "air").collect();
    assert_eq!(listed, [(17 * 64 + 30, "stone".into()), (63 * 64, "water".into())]);
}

#[test]
fn a_bad_chunk_file_is_refused_with_its_cause() {
    let file =
        |cx: &str, blocks: &str| format!(r#"{{"version":1,"cx":{cx},"cz":0,"blocks":[{blocks}]}}"#);
    for (json, cause) in [
        (r#"{"version":2}"#.into(), "version 2"),
        (r#"{"version":1}"#.into(), "missing field `cx`"),
        ("[".repeat(9999), "not a chunk file"),
        (file("67108865", ""), "chunk 67108865,0 is outside"),
        (file("67108864", r#"{"x":1,"y":0,"z":0,"id":1}"#), "block at 1,0,0 is outside"),
        (file("0", r#"{"x":16,"y":0,"z":0,"id":1}"#), "block at 16,0,0 is outside"),
        (file("0", r#"{"x":0,"y":64,"z":0,"id":1}"#), "y from 0 to 63"),
        (file("0", r#"{"x":0,"y":0,"z":0,"id":6}"#), "no block with id 6"),
        (
            file("0", r#"{"x":0,"y":0,"z":0,"id":1},{"x":0,"y":0,"z":0,"id":2}"#),
            "two different blocks",
        ),
    ] {
        let error = ChunkFile::parse(json.as_bytes(), WorldHeight::H64).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_move_keeps_the_edited_chunks_or_leaves_the_file_alone() {
    let (folder, path) = new_save(CLASSIC, SRAM);
    let [edited, other] = [at(0, 63, 0), at(16, 63, 0)].map(BlockPos::chunk);
    put(&path, [at(0, 63, 0)], "log").unwrap();
    let before = [edited, other].map(|chunk| chunk_in(&path, chunk, true));
    Save::open(&path).unwrap().migrate(Some(presets::PATCHWORK.blueprint())).unwrap();
    assert!(
        chunk_in(&path, edited, true) == before[0] && chunk_in(&path, other, true) != before[1]
    );
    let info = Save::open(&path).unwrap().info().clone();
    assert_eq!((info.preset, info.geometry, info.chunks), (Some("patchwork"), SRAM, 1));

    put(&path, (1..40).map(|step| at(step * 16, 63, 0)), "log").unwrap();
    let bytes = fs::read(&path).unwrap();
    let error = Save::open(&path).unwrap().migrate(Some(CLASSIC)).unwrap_err();
    assert!(error.to_string().ends_with("the save is full"), "{error}");
    assert!(fs::read(&path).unwrap() == bytes && files_in(&folder) == 1);
}

#[test]
fn a_file_keeps_its_control_images_and_a_chip_only_names_them() {
    let pixels = vec![200; 5000 * 4000];
    let image = ImageDef {
        kind: ImageKind::Height8,
        x: -99,
        z: -99,
        width: 5000,
        rows: 4000,
        scale: 10_000,
        influence: 10_000,
        fade: 8,
        pixels: &pixels,
    };
    let tables = Tables { images: &[image], ..presets::SOURCES[1] };
    let mut built = vec![0; tables.encoded_len()];
    let (folder, path) = new_save(tables.encode(&mut built).unwrap(), Geometry::File);
    put(&path, [at(0, 63, 0)], "log").unwrap();
    assert_eq!([at(0, 45, 0), at(0, 63, 0)].map(|pos| name_at(&path, pos) != "air"), [true; 2]);

    let chip = folder.path().join("chip.sav");
    Save::open(&path).unwrap().copy_to(&chip, SRAM).unwrap();
    assert!(Save::open(&chip).unwrap_err().to_string().contains("control images are missing"));
    assert_eq!(check(&chip).unwrap(), []);
    assert_eq!(Save::open_with(&chip, Access::Read, Some(built.clone())).unwrap().info().chunks, 1);

    let (mut bytes, repaired) = (fs::read(&path).unwrap(), folder.path().join("new.sav"));
    bytes[pixels.len() / 2] ^= 1;
    fs::write(&path, bytes).unwrap();
    let file = SlotFile::open(&path, Access::Read).unwrap().knowing([built]);
    assert_eq!(file.repair(&repaired, None).unwrap(), [Damage::InFile(Loss::Nothing)]);
    assert_eq!(name_at(&repaired, at(0, 63, 0)), "log");
}

#[test]
fn repair_copies_out_the_rest_and_touches_no_existing_file() {
    for geometry in [Geometry::File, SRAM, NOR] {
        let (folder, path) = new_save(CLASSIC, geometry);
        put(&path, [at(1, 61, 0), at(17, 62, 0)], "log").unwrap();
        let mut bytes = fs::read(&path).unwrap();
        let record = bytes.windows(4).position(|bytes| bytes == [0x88, 1, 4, 61]).unwrap();
        bytes[record + 3] ^= 1;
        fs::write(&path, &bytes).unwrap();

        let (lost, repaired) = ([Loss::Chunk(ChunkPos::ORIGIN)], folder.path().join("new.sav"));
        assert_eq!(check(&path).unwrap(), lost);
        assert!(put(&path, [], "log").unwrap_err().to_string().ends_with("the save is damaged"));
        assert!(repair(&path, &path).unwrap_err().to_string().ends_with("already exists"));
        assert_eq!(repair(&path, &repaired).unwrap(), lost);
        assert_eq!(check(&repaired).unwrap(), []);
        assert_eq!(
            [at(1, 61, 0), at(17, 62, 0)].map(|pos| name_at(&repaired, pos)),
            ["air", "log"]
        );
        assert!(fs::read(&path).unwrap() == bytes && files_in(&folder) == 2);
    }
}

#[test]
fn what_is_no_save_is_not_called_sound() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    for text in ["", "these are notes, and long enough to hold a header or two of a save"] {
        fs::write(&path, text).unwrap();
        assert!(check(&path).is_err() && Save::open(&path).is_err());
        assert!(repair(&path, folder.path().join("new.sav")).is_err());
        assert_eq!((fs::read_to_string(&path).unwrap(), files_in(&folder)), (text.into(), 1));
    }
}

#[test]
fn the_kept_saves_of_format_1_open_whole_before_and_after_they_migrate() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../golden/format-1");
    let rows = fs::read_to_string(kept.join("blocks.csv")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for name in ["file.sav", "sram.sav", "nor.sav"] {
        let path = &folder.path().join(name);
        fs::copy(kept.join(name), path).unwrap();
        let mut expected = std::collections::BTreeMap::new();
        for row in rows.lines().skip(1) {
            let [x, y, z, block, facing, wet] = row.split(',').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let pos = at(x.parse().unwrap(), y.parse().unwrap(), z.parse().unwrap());
            let facing =
                Face::ALL.into_iter().find(|face| format!("{face:?}").eq_ignore_ascii_case(facing));
            let chunk =
                expected.entry(pos.chunk()).or_insert_with(|| chunk_in(path, pos.chunk(), false));
            chunk[pos.local().index(WorldHeight::H64)] =
                (block.into(), facing.unwrap(), wet == "true");
        }
        let copy = &folder.path().join(format!("copy-{name}"));
        Save::open(path).unwrap().copy_to(copy, SRAM).unwrap();
        assert!(expected.iter().all(|(&chunk, blocks)| chunk_in(copy, chunk, true) == *blocks));
        for format in [1, terrella::SAVE_FORMAT] {
            assert_eq!(check(path).unwrap(), []);
            assert!(expected.iter().all(|(&chunk, blocks)| chunk_in(path, chunk, true) == *blocks));
            let mut save = Save::open(path).unwrap();
            let info = save.info();
            assert_eq!(
                (info.format, info.seed, info.chunks),
                (format, Seed(2981560909910880916), expected.len())
            );
            let world = save.source.world(0);
            let records = world.map(|world| [200, 201].map(|id| world.record(id).map(Vec::from)));
            assert_eq!(
                records.unwrap(),
                [Some(b"saved 3 times".into()), Some(vec![0, 1, 254, 255])]
            );
            save.migrate(None).unwrap();
        }
    }
}

#[test]
fn a_save_opens_from_its_bytes_with_its_edits_and_its_player() {
    use terrella::life::{Locker, Survivor};
    for geometry in [Geometry::File, SRAM, NOR] {
        let (_folder, path) = new_save(CLASSIC, geometry);
        put(&path, [at(-3, 63, 900)], "log").unwrap();
        let locker = Locker::Records { bag: 1, state: 3 };
        let store = |world: &mut World<'_>| {
            Survivor::new(world, locker, 9, at(40, 33, -7)).store(world).unwrap();
            Ok(())
        };
        Save::open(&path).unwrap().commit(0, store).unwrap();

        // Some emulators keep a clock behind the chip's bytes.
        let footer = vec![7; if geometry == Geometry::File { 0 } else { 16 }];
        let file = SlotFile::from_bytes("dropped", [fs::read(&path).unwrap(), footer].concat());
        let mut save = Save::within(file.unwrap(), 0, DimensionId::FIRST).unwrap();
        assert_eq!(save.info(), Save::open_read_only(&path).unwrap().info());
        let player =
            Player { seat: Seat::Owner, dimension: DimensionId::FIRST, pos: at(40, 33, -7) };
        assert_eq!(save.players().unwrap(), [player]);
        let chunks = Vec::from_iter(save.read(|_| true).unwrap().into_edits().into_keys());
        assert_eq!(chunks, [at(-3, 63, 900).chunk()]);
    }
}
