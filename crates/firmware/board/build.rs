//! Names the board that the target stands for.

const BOARDS: [(&str, &str); 11] = [
    ("thumbv6m-none-eabi", "microbit"),
    ("thumbv4t-none-eabi", "gba"),
    ("armv5te-none-eabi", "in_ram"),
    ("mipsel-sony-psx", "in_ram"),
    ("mips-nintendo64-none", "in_ram"),
    ("riscv32imc-unknown-none-elf", "semihosted"),
    ("armv7-sony-vita-newlibeabihf", "semihosted"),
    ("aarch64-nintendo-switch-freestanding", "semihosted"),
    ("powerpc-unknown-linux-gnu", "powerpc"),
    ("wasm32-unknown-unknown", "wasm"),
    ("x86_64-pc-windows-gnu", "windows"),
];

fn main() {
    let target = std::env::var("TARGET").expect("cargo sets TARGET");
    let board = BOARDS.iter().find(|board| board.0 == target).map_or("desktop", |board| board.1);
    let all = BOARDS.map(|(_, board)| format!("{board:?}")).join(", ");
    println!(r#"cargo::rustc-check-cfg=cfg(board, values({all}, "desktop"))"#);
    println!(r#"cargo::rustc-cfg=board="{board}""#);
    println!("cargo::rerun-if-changed=../link");
}
