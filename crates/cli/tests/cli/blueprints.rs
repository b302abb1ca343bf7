use crate::Desk;
use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::{Child, Stdio},
};
use terrella::blueprint::presets;

/// A folder `island` with a painted cone of land, a painted biome on its western half, and a pin.
pub fn paint_island(desk: &Desk) {
    desk.run("blueprint new island --preset continent");
    let paint = |name: &str, colour, pixel: &dyn Fn(f32, f32) -> Vec<u8>| {
        let mut encoder = png::Encoder::new(File::create(desk.path(name)).unwrap(), 64, 64);
        encoder.set_color(colour);
        let pixels =
            (0..64 * 64).flat_map(|at| pixel((at % 64) as f32 - 31.5, (at / 64) as f32 - 31.5));
        encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<_>>()).unwrap();
    };
    paint("island/height.png", png::ColorType::Grayscale, &|x, z| {
        vec![(160.0 - 4.5 * x.hypot(z)) as u8]
    });
    paint("island/biomes.png", png::ColorType::Rgba, &|x, _| {
        vec![0xcd, 0xd4, 0xbb, if x < 0.0 { 255 } else { 0 }]
    });
    let controls = "[[height_image]]\nfile = 'height.png'\nscale = 8\n\
        [[biome_image]]\nfile = 'biomes.png'\nscale = 8\n\
        [[pin]]\nname = '=首都'\nat = [40, -30]\nkind = 'town'\n";
    desk.write("island/blueprint.toml", desk.read("island/blueprint.toml") + controls);
}

#[test]
fn a_new_folder_and_its_built_bytes_give_the_presets_world() {
    let desk = Desk::new();
    for preset in presets::ALL {
        let name = preset.name();
        desk.run(&format!("blueprint new {name} --preset {name}"));
        assert!(desk.run(&format!("blueprint check {name}")).contains("is sound"));
        desk.run(&format!("blueprint build {name} -o built.bin"));
        let bytes = preset.blueprint().parts().concat();
        assert!(fs::read(desk.path("built.bin")).unwrap() == bytes, "{}", preset.name());
        let map = |world: &str| desk.map(&format!("--seed 7 --size 20x20 {world}"));
        assert_eq!(map(&format!("--blueprint {name}")), map(&format!("--preset {name}")));
        assert_eq!(map("--blueprint built.bin"), map(&format!("--preset {name}")));
    }
}

#[test]
fn a_painted_island_has_its_coast_its_biome_and_its_capital() {
    let desk = Desk::new();
    paint_island(&desk);
    desk.run("blueprint build island -o island.bin");
    for world in ["--seed 7 --blueprint island", "--seed 8 --blueprint island.bin"] {
        let at = |place: &str| desk.map(&format!("{world} --origin {place} --size 1x1")).remove(0);
        for place in ["230,0", "-230,0", "0,230", "0,-230"] {
            assert_eq!(at(place)["terrain"], "ocean", "{place}");
        }
        let west = desk.map(&format!("{world} --origin -100,-20 --size 40x40"));
        let land: Vec<_> = west.iter().filter(|column| column["terrain"] == "land").collect();
        assert!(land.len() > 800 && land.iter().all(|column| column["biome"] == "taiga"));
        assert_eq!(at("40,-30")["feature"], "=首都");
        assert_eq!(desk.locate(&format!("{world} =首都")), [40, -30]);
        let csv = desk.run(&format!("map {world} --origin 40,-30 --size 1x1 --format csv"));
        assert!(csv.ends_with(",'=首都\n"), "{csv}");
    }
}

#[test]
fn a_block_named_like_a_formula_stays_text() {
    let desk = Desk::new();
    desk.run("blueprint new mine --preset patchwork");
    desk.write(
        "mine/blocks.csv",
        desk.read("mine/blocks.csv") + "\"=SUM(1,2)\",#123456,yes,yes,no,,\n",
    );
    desk.replace("mine/blueprint.toml", "stone_block = \"stone\"", "stone_block = '=SUM(1,2)'");
    let csv = desk.run("blocks --seed 1 --blueprint mine --origin 0,0 --size 1x1");
    assert_eq!(csv.lines().nth(1), Some("0,0,0,\"'=SUM(1,2)\""));
}

#[test]
fn check_build_and_map_give_warnings_and_all_faults() {
    let desk = Desk::new();
    desk.run("blueprint new mine --preset continent");
    desk.replace("mine/blueprint.toml", "radius = 19", "radius = 40");
    let commands = [
        "blueprint check mine",
        "blueprint build mine -o mine.bin",
        "map --seed 1 --size 4x4 --blueprint mine",
    ];
    for line in commands.into_iter().chain(["blueprint check mine.bin"]) {
        assert!(
            desk.notes(line).contains("towns will have a radius of 19 blocks, not 40"),
            "{line}"
        );
    }
    assert!(desk.run("blueprint check mine").starts_with("mine builds, with 1 warning: "));

    desk.replace("mine/blueprint.toml", "rivers = true", "rivers = some");
    desk.replace("mine/items.csv", "stick,64", "stick,640");
    for line in commands {
        for message in ["key `water.rivers`", "column `stack`", "found 2 faults"] {
            desk.refuses(line, message);
        }
    }
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watching_redraws_after_a_change_and_outlives_a_mistake() {
    let desk = Desk::new();
    desk.run("blueprint new mine --preset patchwork");
    let line = "map --seed 7 --blueprint mine --size 40x40 --layer biome -o map.png --watch";
    let mut watcher = Running(desk.command(line).stderr(Stdio::piped()).spawn().unwrap());
    let (sender, notes) = std::sync::mpsc::channel();
    let lines = BufReader::new(watcher.0.stderr.take().unwrap()).lines();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let await_note = |text: &str| {
        while !notes.recv_timeout(std::time::Duration::from_secs(60)).unwrap().contains(text) {}
    };
    let has_red = || desk.picture("map.png").bytes.chunks(3).any(|pixel| pixel == [255, 0, 0]);

    await_note("drew the map");
    desk.replace("mine/biomes.csv", "#4f8f52", "red");
    await_note("column `colour`");
    assert!(!has_red());
    desk.replace("mine/biomes.csv", ",red,", ",#ff0000,");
    await_note("drew the map");
    assert!(has_red());
}
