//! The C library, linked by arm-none-eabi-gcc into programs for the GBA and the micro:bit.

use super::{
    cycles::TICK_CYCLES,
    emulator::Emulator,
    firmware::Firmware,
    machine::Machine,
    output::Output,
    report::Report,
    rom::Rom,
    sizes::{NOISE_CODE_BYTES, STACK_BYTES},
    symbols::Linked,
};
use crate::capi::platform::{self, Platform};
use crate::capi::{exports, library};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use xshell::cmd;

/// For generation, streaming and saves, with every part of the engine.
const CODE_BYTES: u32 = 308 * 1024;
const MANIFEST: &str = "--manifest-path=../capi/Cargo.toml";
/// The files that the manual's commands for a console start from and make.
const MANUAL_ARCHIVE: &str = "target/thumbv4t-none-eabi/release/libterrella.a";
const OBJECT: &str = "terrella.o";
const CMAKE_FLAGS: &str = "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY";
const COMMON_FLAGS: &str = "-std=c99 -Os -Wall -Wextra -Werror -mthumb -ffreestanding -nostdlib \
    -ffunction-sections -fdata-sections -I../capi/include -I../capi/tests -Llink \
    -Wl,--gc-sections,-z,noexecstack,--no-enum-size-warning";
const GBA_FLAGS: &str = "-mcpu=arm7tdmi -Tgba.ld c/gba_start.s c/gba.c c/board.c";
const MICROBIT_FLAGS: &str = "-mcpu=cortex-m0 -Tmicrobit_c.ld";

/// The paths of code that only its own calls may bring into a game.
const OPTIONAL_LAYERS: &[&str] = &["terrella::life::", "terrella_net::"];
/// Words in the names of the functions that only a camera needs.
const CAMERA: &[&str] = &["sees_chunk"];
/// The same for generation, streaming and saves, as the Rust program `pocket` links them.
const WORLD: &[&str] = &["_world_", "_save_", "_records_", "seed_from_text", "blueprint_parse"];
/// Those among them that belong to the camera, meshes, light, shapes, physics, places or inventories.
const BEYOND_THE_WORLD: &[&str] = &[
    "sees_chunk",
    "mesh",
    "_pick",
    "_lit",
    "_light",
    "_lamp",
    "_style",
    "_door",
    "_box",
    "_dig",
    "_place",
    "_creatures",
    "_fetch",
    "_store",
];
/// Those that a game with one player and plain edits never calls.
const BEYOND_ONE_PLAYER: &[&str] = &[
    "_viewer",
    "_select",
    "_move_to",
    "_enter",
    "_set_radius",
    "_batch",
    "_fill",
    "_chunk_data",
    "_event",
    "_set_object",
    "_item_id",
    "_restore_feature",
    "_reset_chunk",
    "_largest_chunks",
    "_clear_feature_for",
    "_regrow",
    "_column_blocks",
    "_create_from",
    "_copy_chunk",
];

/// The static library for one target, as a release has it, and its functions.
struct Library<'a> {
    firmware: &'a Firmware,
    target: &'a str,
    path: PathBuf,
    functions: Vec<String>,
}

impl<'a> Library<'a> {
    fn build(firmware: &'a Firmware, platform: &'a Platform) -> Result<Self> {
        let path = library::build(&firmware.root, platform)?;
        let functions = exports::names(&firmware.shell, &platform.tool("nm"), &path)?;
        Ok(Self { firmware, target: platform.target, path, functions })
    }

    fn built(&self, file: &str) -> PathBuf {
        self.firmware.built(file, self.target)
    }

    /// Runs the manual's commands that hide all but the library's own functions.
    fn make_object(&self) -> Result<()> {
        let shell = &self.firmware.shell;
        let manual = shell.read_file(self.firmware.root.join("docs/c-api.md"))?;
        for tool in ["arm-none-eabi-ld ", "arm-none-eabi-objcopy "] {
            let line = manual.lines().find(|line| line.starts_with(tool));
            let line = line.with_context(|| format!("the manual does not run {tool}"))?;
            let line = line.replace(MANUAL_ARCHIVE, "libterrella.a");
            let _inside = shell.push_dir(self.built(""));
            cmd!(shell, "sh -c {line}").quiet().run()?;
        }
        Ok(())
    }

    /// Links a game with newlib and the library, as a release, the manual's commands and CMake make it.
    /// Then checks where the game's routines come from.
    fn check_own_routines(&self) -> Result<()> {
        let (shell, folder) = (&self.firmware.shell, self.built("cmake"));
        let (flags, archive) = (CMAKE_FLAGS.split_whitespace(), self.built("libterrella.a"));
        cmd!(shell, "cmake -S ../capi -B {folder} {flags...} -DTERRELLA_LIBRARY={archive}")
            .read()?;
        cmd!(shell, "cmake --build {folder}").read()?;
        self.make_object()?;
        let routines = exports::GAME_ROUTINES.into_iter().chain(["__aeabi_idiv"]);
        let program = self.built("c_own_routines");
        for library in [self.path.clone(), self.built(OBJECT), folder.join("libterrella.a")] {
            exports::check(shell, "arm-none-eabi-nm", &library)?;
            let traced = routines.clone().map(|routine| format!("-Wl,--trace-symbol={routine}"));
            let trace = cmd!(shell, "arm-none-eabi-gcc -mthumb -fno-builtin --specs=nosys.specs")
                .args(["-I../capi/include", "../capi/tests/own_routines.c", "-Wl,--gc-sections"])
                .args([library.as_os_str(), "-lm".as_ref(), "-o".as_ref(), program.as_os_str()])
                .args(traced)
                .read_stderr()?;
            for routine in routines.clone() {
                let ending = format!("definition of {routine}");
                let source = trace.lines().find(|line| line.ends_with(&ending));
                let is_newlib = |line: &str| {
                    ["libm.a(", "libc.a(", "libgcc.a("].iter().any(|name| line.contains(name))
                };
                ensure!(source.is_some_and(is_newlib), "a game gets {routine} from {source:?}");
            }
        }
        Ok(())
    }

    /// Links a program, which also gets each function for which `keeps` is true.
    fn link(&self, name: &str, flags: &[&str], keeps: impl Fn(&str) -> bool) -> Result<PathBuf> {
        let (program, library) = (self.built(name), &self.path);
        let flags =
            [COMMON_FLAGS].into_iter().chain(flags.iter().copied()).flat_map(str::split_whitespace);
        // The library needs nothing, but the C beside it copies and divides.
        let runtime = flags.clone().any(|flag| flag.ends_with(".c")).then_some(["-lc", "-lgcc"]);
        let runtime = runtime.into_iter().flatten();
        let kept = self.functions.iter().filter(|function| keeps(function));
        let kept = kept.map(|function| format!("-Wl,--require-defined={function}"));
        cmd!(self.firmware.shell, "arm-none-eabi-gcc {flags...} {kept...} {library} -o {program}")
            .args(runtime)
            .quiet()
            .run()
            .with_context(|| format!("`{name}` does not link for {}", self.target))?;
        Ok(program)
    }
}

fn has_any(function: &str, words: &[&str]) -> bool {
    words.iter().any(|word| function.contains(word))
}

pub fn check(firmware: &Firmware, lists_symbols: bool, report: &mut Report) -> Result<()> {
    check_gba(firmware, report)?;
    check_microbit(firmware, lists_symbols, report)
}

fn check_gba(firmware: &Firmware, report: &mut Report) -> Result<()> {
    let library = Library::build(firmware, &platform::GBA)?;
    library.check_own_routines()?;
    report.holds("C on the GBA: a game keeps its own maths, memcpy and division", true);
    let emulator = Emulator::build(firmware)?;
    let run = |name, flag| -> Result<Output> {
        let rom = Rom::from_program(
            &firmware.shell,
            &library.link(name, &[GBA_FLAGS, flag], |_| false)?,
        )?;
        emulator.start(&rom, &[])?.finish()
    };

    let in_rust = hashes_in_rust(firmware)?;
    let in_c = run("c_hashes", "../capi/tests/hashes.c")?;
    report.same_hashes("C on the GBA, beside Rust", "hash", &in_c, &in_rust);

    let longest = run("c_ticks", "-DTICKS")?.number("tick")?;
    report.at_most("C on the GBA: cycles for the longest tick of continent", longest, TICK_CYCLES);
    Ok(())
}

fn check_microbit(firmware: &Firmware, lists_symbols: bool, report: &mut Report) -> Result<()> {
    let library = Library::build(firmware, &platform::CORTEX_M0)?;
    let game = [MICROBIT_FLAGS, "c/microbit.c c/board.c"];
    let weigh = |name, flags: &[&str], keeps: &dyn Fn(&str) -> bool| {
        Linked::read(&firmware.shell, &library.link(name, flags, keeps)?)
    };

    let world = weigh("c_world", &game, &|function| {
        has_any(function, WORLD)
            && !has_any(function, BEYOND_THE_WORLD)
            && !has_any(function, BEYOND_ONE_PLAYER)
    })?;
    if lists_symbols {
        world.print_breakdown("the same from C");
    }
    let what = "C on thumbv6m: bytes of code for a game with every part";
    report.at_most(what, world.flash_bytes, CODE_BYTES);
    let stack = Machine::Microbit.run(firmware, "c_world")?.number("stack")?;
    report.at_most("C on thumbv6m: bytes of stack, over all presets", stack, STACK_BYTES);

    let is_noise = |function: &str| has_any(function, &["terrella_noise", "terrella_hash"]);
    let noise = weigh("c_noise", &[MICROBIT_FLAGS, "-Wl,-e,0"], &is_noise)?;
    report.at_most(
        "C on thumbv6m: bytes of code for noise alone",
        noise.flash_bytes,
        NOISE_CODE_BYTES,
    );

    // The camera shows that soft float is seen where there is some.
    let with_camera = weigh("c_everything", &game, &|_| true)?;
    let without = weigh("c_no_camera", &game, &|function| !has_any(function, CAMERA))?;
    let floats = without.soft_float();
    let claim = format!("C on thumbv6m: soft float only with a camera {}", floats.join(" "));
    report.holds(claim.trim_end(), floats.is_empty() && !with_camera.soft_float().is_empty());
    // The compiler merges equal functions, so a small one of the game's may bear a layer's name.
    let is_unlinked = |path: &&str| world.bytes_of(path) < with_camera.bytes_of(path) / 200;
    let claim = "C on thumbv6m: a game links no optional layer that it does not call";
    report.holds(claim, OPTIONAL_LAYERS.iter().all(is_unlinked));
    Ok(())
}

/// What `tests/hashes.c` has to print, worked out through the Rust API.
pub fn hashes_in_rust(firmware: &Firmware) -> Result<Output> {
    let run = firmware.cargo("run", &[]).args([MANIFEST, "-pterrella-capi-tools", "--bin=hashes"]);
    Ok(Output(run.read()?.lines().map(|line| format!("hash {line}")).collect()))
}
