//! Builds the C starter for the Game Boy Advance as its users do, and plays it.

use super::{
    emulator::{Chip, Console, Emulator},
    firmware::Firmware,
    machine::Machine,
    report::Report,
    rom::Rom,
    symbols,
    tools::{self, Tool},
};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const MAKE: Tool = Tool::Program { name: "make", package: "make" };
/// All that is on the `PATH` of its build.
const PROGRAMS: [&str; 3] = ["make", "arm-none-eabi-gcc", "arm-none-eabi-objcopy"];
const LABELS: [&[u8]; 3] = [b"SRAM_V", b"FLASH_V", b"FLASH1M_V"];
const A: u16 = 1 << 0;
const START: u16 = 1 << 3;
/// Left, up, right and down.
const PAD: [u16; 4] = [1 << 5, 1 << 6, 1 << 4, 1 << 7];
const BOOT_FRAMES: u32 = 240;
/// The two blocks of the ground's map.
const GROUND_MAP: u32 = 0x0600_0000 + 14 * 2048;

/// A built starter, and the addresses of its variables.
struct Starter {
    rom: Rom,
    player: u32,
    other_player: u32,
    frames: u32,
}

/// `folder` is `starters/gba` in an unpacked release. Leaves screenshots in `target/firmware/screenshots`.
pub fn check(shell: &Shell, folder: &Path) -> Result<()> {
    tools::require(shell, [Machine::Gba.tools(), vec![Tool::ARM_GCC, MAKE]].concat())?;
    let (firmware, folder) =
        (&Firmware::new(&shell.current_dir())?, shell.current_dir().join(folder));
    let (emulator, mut report) = (&Emulator::build(firmware)?, Report::default());
    let screenshots = &shell.create_dir(firmware.output.join("screenshots"))?;
    report.holds(
        "starter: it has the list of hot code that the cycles are measured with",
        shell.read_file(folder.join("hot_code.ld"))?
            == firmware.shell.read_file("link/gba_hot_code.ld")?,
    );
    for chip in Chip::ALL {
        let starter = &Starter::make(shell, &folder, chip)?;
        let has = |label: &[u8]| starter.rom.0.windows(label.len()).any(|text| text == label);
        report.holds(
            &format!("starter, {}: its header is valid, and it names no other chip", chip.name()),
            starter.rom.has_valid_header() && LABELS.map(has) == Chip::ALL.map(|it| it == chip),
        );
        report.attempt(|report| starter.play(emulator, chip, screenshots, report));
        if chip == Chip::Sram {
            report.attempt(|report| starter.link(emulator, screenshots, report));
        }
    }
    report.finish()
}

fn find_program(name: &str) -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut places = std::env::split_paths(&path).map(|folder| folder.join(name));
    places.find(|place| place.is_file()).with_context(|| format!("{name} is not on the PATH"))
}

impl Starter {
    fn make(shell: &Shell, folder: &Path, chip: Chip) -> Result<Self> {
        let (toolchain, name) = (shell.create_temp_dir()?, chip.name());
        let bin = shell.create_dir(toolchain.path().join("bin"))?;
        for program in PROGRAMS {
            let program = find_program(program)?;
            cmd!(shell, "ln -s {program} {bin}").quiet().run()?;
        }
        let make = bin.join("make");
        let make = cmd!(shell, "{make} -s -C {folder} SAVE={name}").env_clear();
        // One of the builds finds its compiler as devkitARM's is found.
        let make = match chip {
            Chip::Flash128 => make.env("PATH", toolchain.path()).env("DEVKITARM", toolchain.path()),
            _ => make.env("PATH", &bin),
        };
        let output = make.ignore_status().output()?;
        let warnings = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success() && warnings.is_empty(),
            "the starter's build says: {warnings}"
        );
        let program = folder.join(format!("starter-{name}.elf"));
        let address_of = |name| symbols::address_of(shell, &program, name);
        Ok(Self {
            rom: Rom(shell.read_binary_file(program.with_extension("gba"))?),
            player: address_of("player")?,
            other_player: address_of("other_player")?,
            frames: address_of("frames")?,
        })
    }

    /// Where the player is, and the ground on the screen around them.
    fn sight(&self, console: &mut Console) -> Result<([i32; 2], Vec<u16>)> {
        console.hold(0, 20)?;
        let [x, z] = read_place(console, self.player)?;
        let map = console.read_halfwords(GROUND_MAP, 2048)?;
        let entry = |x: i32, z: i32| map[((x & 16) * 64 + (z & 15) * 64 + (x & 15) * 2) as usize];
        let rows = (z - 5..=z + 5).flat_map(|z| (x - 7..=x + 7).map(move |x| entry(x, z)));
        Ok(([x, z], rows.collect()))
    }

    fn play(
        &self,
        emulator: &Emulator,
        chip: Chip,
        screenshots: &Path,
        report: &mut Report,
    ) -> Result<()> {
        let what = format!("starter, {}", chip.name());
        // Flash that is not blank has to be erased first.
        let mut console = emulator.start(&self.rom, &vec![0; chip.bytes()])?;
        console.hold(0, BOOT_FRAMES)?;
        let (start, ground) = self.sight(&mut console)?;
        console.screenshot(&screenshots.join("starter.png"))?;
        let is_varied = ground.iter().any(|&entry| entry != ground[0]);
        report.holds(&format!("{what}: it draws a world"), is_varied && !ground.contains(&0));

        console.take_frames_with_holes()?;
        let before = (console.frames, console.read_halfwords(self.frames, 1)?[0]);
        for keys in PAD[..2].iter().cycle().take(12) {
            console.hold(*keys, 48)?;
        }
        let frames = console.read_halfwords(self.frames, 1)?[0] - before.1;
        let flaws =
            console.frames - before.0 - u32::from(frames) + console.take_frames_with_holes()?;
        let (end, unbuilt) = self.sight(&mut console)?;
        let tiles = (start[0] - end[0]) + (start[1] - end[1]);
        report.holds(
            &format!("{what}: it walks {tiles} tiles, with {flaws} frames dropped or unfinished"),
            tiles >= 40 && flaws == 0,
        );

        for keys in [A, START] {
            console.hold(keys, 2)?;
            console.hold(0, 2)?;
        }
        console.hold(0, 60)?;
        let left = self.sight(&mut console)?;
        console.screenshot(&screenshots.join("starter-saved.png"))?;
        let save = console.switch_off()?;
        let mut console = emulator.start(&self.rom, &save)?;
        console.hold(0, BOOT_FRAMES)?;
        report.holds(
            &format!("{what}: it builds, saves, and resumes where it was"),
            save.len() == chip.bytes() && left.1 != unbuilt && self.sight(&mut console)? == left,
        );
        Ok(())
    }

    fn link(&self, emulator: &Emulator, screenshots: &Path, report: &mut Report) -> Result<()> {
        let pair = &mut emulator.start_all(&self.rom, &[&[], &[]])?;
        pair.hold(0, BOOT_FRAMES)?;
        let mut agree = true;
        // The cable is pulled, and comes back the other way round.
        for parent in [0, 1] {
            pair.turn_to(parent)?;
            pair.plug()?;
            for side in [0, 1] {
                pair.turn_to(side)?;
                let from = read_place(pair, self.player)?;
                pair.hold(PAD[parent + 2 * side], 16)?;
                pair.hold(0, 20)?;
                let place = read_place(pair, self.player)?;
                pair.turn_to(1 - side)?;
                agree &= place != from && read_place(pair, self.other_player)? == place;
            }
            pair.screenshot(&screenshots.join("starter-linked.png"))?;
            pair.pull()?;
            pair.hold(0, 20)?;
        }
        report.holds("starter: the link cable carries each player's place to the other", agree);
        Ok(())
    }
}

fn read_place(console: &mut Console, address: u32) -> Result<[i32; 2]> {
    let halves = console.read_halfwords(address, 4)?;
    Ok([0, 2].map(|at| i32::from(halves[at + 1]) << 16 | i32::from(halves[at])))
}
