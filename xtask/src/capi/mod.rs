//! Tests the C library from C and C++, as its users build it.

pub mod exports;
pub mod library;
pub mod platform;
mod samples;

use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use xshell::{Shell, cmd};

pub const HEADER: &str = "crates/capi/include/terrella.h";
const LIBRARY: &str = "crates/capi/target/cmake/example/terrella/libterrella.a";
const BUILD: &str = "crates/capi/target/cmake";

/// All that the library may ask of a C runtime.
const IMPORTS: [&str; 7] = ["abort", "bcmp", "memcmp", "memcpy", "memmove", "memset", "strlen"];

/// Part of the mangled name of the byte in which a desktop's library remembers whether it has AVX2.
const CPU_VARIABLE: &str = "terrella_lanes4avx28features7STORAGE";

#[derive(clap::Args)]
pub struct Args {
    /// Regenerates terrella.h instead of checking that it is current
    #[arg(long)]
    write_header: bool,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    for tool in ["cmake", "valgrind", "nm"] {
        let missing = || format!("{tool} is missing: apt-get install cmake valgrind g++ binutils");
        cmd!(shell, "{tool} --version").read().with_context(missing)?;
    }
    let header = String::from_utf8(tool_output(shell, "header")?)?;
    if args.write_header {
        shell.write_file(HEADER, &header)?;
    }
    ensure!(
        shell.read_file(HEADER)? == header,
        "{HEADER} is out of date: cargo xtask capi --write-header"
    );

    samples::check(shell)?;

    // One at a time, or the tools' dependencies would bring std into the library.
    for (folder, features) in [("crates/capi", None), ("crates/capi/tools", Some("--all-features"))]
    {
        let _inside = shell.push_dir(folder);
        cmd!(shell, "cargo fmt --check").run()?;
        cmd!(shell, "cargo clippy --quiet {features...} -- -D warnings").run()?;
    }

    cmd!(shell, "cmake -S crates/capi/tests -B {BUILD} -DCMAKE_BUILD_TYPE=Debug").run()?;
    cmd!(shell, "cmake --build {BUILD}").run()?;
    check_symbols(shell)?;
    exports::check(shell, "nm", LIBRARY.as_ref())?;
    let imports = cmd!(shell, "nm --undefined-only {BUILD}/own_routines").read()?;
    for routine in exports::GAME_ROUTINES {
        ensure!(imports.contains(&format!(" {routine}@")), "a game gets {routine} from Rust");
    }

    let rust_hashes = String::from_utf8(tool_output(shell, "hashes")?)?;
    let blueprint = tool_output(shell, "continent")?;
    let (build, folder) = (shell.current_dir().join(BUILD), shell.create_temp_dir()?);
    let _inside = shell.push_dir(folder.path());
    let checked = |program: &str, args: &[&str]| {
        let program = build.join(program);
        cmd!(shell, "valgrind --quiet --error-exitcode=1 --leak-check=full {program} {args...}")
            .read()
    };

    shell.write_file("continent.bin", blueprint)?;
    let c_hashes = checked("tests", &["continent.bin"])?;
    ensure!(c_hashes == rust_hashes.trim_end(), "C got\n{c_hashes}\nand Rust got\n{rust_hashes}");
    println!("C and Rust agree:\n{c_hashes}");
    checked("from_cpp", &[])?;
    checked("own_routines", &[])?;

    let [first, second] = [checked("example/walk", &[])?, checked("example/walk", &[])?];
    println!("{second}");
    let planks = |map: &str| map.matches('=').count();
    ensure!(
        planks(&first) == 20 && planks(&second) > 20,
        "the example did not go on from its save"
    );
    Ok(())
}

fn tool_output(shell: &Shell, name: &str) -> Result<Vec<u8>> {
    let _inside = shell.push_dir("crates/capi/tools");
    let output =
        cmd!(shell, "cargo run --quiet --features header --bin {name}").ignore_status().output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

/// Holds the library to no heap: it imports no allocator. Its only variable is that of the CPU.
fn check_symbols(shell: &Shell) -> Result<()> {
    let listing =
        cmd!(shell, "nm --print-file-name --format=sysv {LIBRARY}").ignore_stderr().read()?;
    let symbols: BTreeSet<_> = listing
        .lines()
        .filter_map(|line| line.split_once(":terrella.o:"))
        .filter_map(|(_, row)| {
            Some((row.split_once('|')?.0.trim(), row.rsplit_once('|')?.1.trim()))
        })
        .collect();
    ensure!(symbols.iter().any(|&(name, _)| name == "terrella_world_tick"), "nm listed nothing");
    for (name, section) in symbols {
        // Names with two underscores are the compiler's arithmetic, which every C compiler has.
        let is_allowed = IMPORTS.contains(&name) || name.starts_with("__");
        ensure!(section != "*UND*" || is_allowed, "the library imports {name}");
        let is_writable =
            [".bss", ".data", ".tbss", ".tdata"].iter().any(|it| section.starts_with(it));
        let is_variable = is_writable && !section.starts_with(".data.rel.ro");
        ensure!(!is_variable || name.contains(CPU_VARIABLE), "{name} is global state");
    }
    Ok(())
}
