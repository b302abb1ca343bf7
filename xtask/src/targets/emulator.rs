//! Drives `crates/firmware/emulator/gba.c`, a Game Boy Advance without a window.

use super::{firmware::Firmware, output::Output, rom::Rom};
use anyhow::{Context, Result, bail};
use std::{
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    sync::Mutex,
};
use xshell::{TempDir, cmd};

pub const FRAME_CYCLES: u32 = 280_896;
/// A program that logs nothing for ten minutes of the console's time is stuck.
const PATIENCE_FRAMES: u32 = 36_000;

/// The save chip on a cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Chip {
    Sram,
    Flash64,
    Flash128,
}

impl Chip {
    pub const ALL: [Self; 3] = [Self::Sram, Self::Flash64, Self::Flash128];

    pub fn name(self) -> &'static str {
        ["sram", "flash64", "flash128"][self as usize]
    }

    pub fn bytes(self) -> usize {
        (32 << 10) << self as usize
    }
}

/// The compiled emulator.
#[derive(Clone)]
pub struct Emulator<'a> {
    firmware: &'a Firmware,
    program: PathBuf,
}

impl<'a> Emulator<'a> {
    pub fn build(firmware: &'a Firmware) -> Result<Self> {
        let program = firmware.output.join("gba-emulator");
        static IS_BUILT: Mutex<bool> = Mutex::new(false);
        let mut is_built = IS_BUILT.lock().expect("no build panics");
        if *is_built {
            return Ok(Self { firmware, program });
        }
        // Built aside and then moved, since another job may be running the last one.
        let fresh = program.with_extension(std::process::id().to_string());
        cmd!(firmware.shell, "cc -O3 -Wall -Wextra emulator/gba.c -lmgba -o {fresh}")
            .quiet()
            .run()
            .context("the emulator does not build; it needs libmgba 0.10")?;
        std::fs::rename(fresh, &program)?;
        *is_built = true;
        Ok(Self { firmware, program })
    }

    /// Switches on a console whose save chip holds `save`, or is blank if that is empty.
    pub fn start(&self, rom: &Rom, save: &[u8]) -> Result<Console> {
        self.start_all(rom, &[save])
    }

    /// Switches on one console for each save: one, or two with a cable that is not plugged in.
    pub fn start_all(&self, rom: &Rom, saves: &[&[u8]]) -> Result<Console> {
        self.start_each(&Vec::from_iter(saves.iter().map(|&save| (rom, save))))
    }

    /// The same with a ROM for each save.
    pub fn start_each(&self, cartridges: &[(&Rom, &[u8])]) -> Result<Console> {
        let shell = &self.firmware.shell;
        let folder = shell.create_temp_dir()?;
        let (mut command, mut save_files) = (Command::new(&self.program), Vec::new());
        for (side, (rom, save)) in cartridges.iter().enumerate() {
            let [rom_file, save_file] =
                ["gba", "sav"].map(|kind| folder.path().join(format!("{side}.{kind}")));
            shell.write_file(&rom_file, &rom.0)?;
            shell.write_file(&save_file, save)?;
            command.args([&rom_file, &save_file]);
            save_files.push(save_file);
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().context("no pipe")?);
        Ok(Console {
            frames: 0,
            process,
            answers,
            log: Vec::new(),
            side: 0,
            save_files,
            _folder: folder,
        })
    }
}

/// A running console, or a pair, of which one is addressed at a time.
pub struct Console {
    /// The frames that [`hold`](Self::hold) has run.
    pub frames: u32,
    process: Child,
    answers: BufReader<ChildStdout>,
    log: Vec<String>,
    side: usize,
    save_files: Vec<PathBuf>,
    _folder: TempDir,
}

impl Console {
    /// Sends a command, keeps what the ROM logs meanwhile, and returns the rest of the answer.
    fn ask(&mut self, command: &str) -> Result<Output> {
        let commands = self.process.stdin.as_mut().context("no pipe")?;
        commands.write_all(format!("{command}\n").as_bytes())?;
        let mut answer = Vec::new();
        for line in self.answers.by_ref().lines() {
            let line = line?;
            match line.split_once(' ') {
                None if line == "ok" => return Ok(Output(answer)),
                Some(("fault", fault)) => bail!("the emulator objects: {fault}"),
                Some(("log", text)) => {
                    Output::refuse_panic(text)?;
                    self.log.push(text.into());
                }
                _ => answer.push(line),
            }
        }
        bail!("the emulator stopped")
    }

    /// The lines that the ROM has logged since the last call.
    pub fn take_log(&mut self) -> Output {
        Output(std::mem::take(&mut self.log))
    }

    /// Runs until the ROM logs something.
    pub fn next_lines(&mut self) -> Result<Output> {
        self.ask(&format!("line {PATIENCE_FRAMES:x}"))?;
        if self.log.is_empty() {
            bail!("the program is stuck");
        }
        Ok(self.take_log())
    }

    /// Runs a program to its end.
    pub fn finish(&mut self) -> Result<Output> {
        let mut output = Output::default();
        while !output.is_finished() {
            output.0.append(&mut self.next_lines()?.0);
        }
        Ok(output)
    }

    /// Runs `frames` frames with the keys of this mask held down.
    pub fn hold(&mut self, keys: u16, frames: u32) -> Result<()> {
        self.frames += frames;
        self.ask(&format!("keys {keys:x}"))?;
        self.ask(&format!("frames {frames:x}")).map(drop)
    }

    /// Runs until just after so many writes to the save chip, or for `frames`. Returns how many
    /// there were.
    pub fn run_writes(&mut self, writes: u32, frames: u32) -> Result<u32> {
        self.ask(&format!("writes {writes:x} {frames:x}"))?.number("writes")
    }

    /// Addresses one of a pair from now on. The other runs too, and its keys stay as they are.
    pub fn turn_to(&mut self, side: usize) -> Result<()> {
        self.side = side;
        self.ask(&format!("console {side}")).map(drop)
    }

    /// Plugs in a pair's cable, with its small plug in this console.
    pub fn plug(&mut self) -> Result<()> {
        self.ask("plug").map(drop)
    }

    pub fn pull(&mut self) -> Result<()> {
        self.ask("pull").map(drop)
    }

    /// Cuts the power and restores it.
    pub fn reset(&mut self) -> Result<()> {
        self.ask("reset").map(drop)
    }

    pub fn screenshot(&mut self, file: &Path) -> Result<()> {
        self.ask(&format!("screen {}", file.display())).map(drop)
    }

    /// Reads the console's memory.
    pub fn read_halfwords(&mut self, address: u32, count: usize) -> Result<Vec<u16>> {
        let answer = self.ask(&format!("read {address:x} {count:x}"))?;
        Ok(answer.numbers("halfwords").flatten().map(|halfword| halfword as u16).collect())
    }

    /// How many frames since the last call had a pure black pixel.
    pub fn take_frames_with_holes(&mut self) -> Result<u32> {
        self.ask("holes")?.number("holes")
    }

    /// From now on, counts the cycles of each instruction that runs within `board::timed`. After
    /// each such call, the log says `marks` and which of the `marked` addresses ran.
    pub fn start_profile(&mut self, marked: impl IntoIterator<Item = u32>) -> Result<()> {
        for address in marked {
            self.ask(&format!("mark {address:x}"))?;
        }
        self.ask("profile").map(drop)
    }

    /// Each instruction's address, its cycles in all, and its cycles in the longest timed call.
    pub fn counts(&mut self) -> Result<Vec<[u32; 3]>> {
        Ok(self.ask("counts")?.numbers("count").filter_map(|row| row.try_into().ok()).collect())
    }

    /// Switches off, and returns the `.sav` file that the emulator leaves.
    pub fn switch_off(mut self) -> Result<Vec<u8>> {
        // This closes the emulator's input first, which ends it.
        self.process.wait()?;
        Ok(std::fs::read(&self.save_files[self.side])?)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
