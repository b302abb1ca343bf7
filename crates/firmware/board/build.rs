//! Names the board that the target stands for.

fn main() {
    let board = match std::env::var("TARGET").expect("cargo sets TARGET").as_str() {
        "thumbv6m-none-eabi" => "microbit",
        "thumbv4t-none-eabi" => "gba",
        "riscv32imc-unknown-none-elf" => "riscv",
        "powerpc-unknown-linux-gnu" => "powerpc",
        "wasm32-unknown-unknown" => "wasm",
        _ => "desktop",
    };
    println!(
        r#"cargo::rustc-check-cfg=cfg(board, values("microbit", "gba", "riscv", "powerpc", "wasm", "desktop"))"#
    );
    println!(r#"cargo::rustc-cfg=board="{board}""#);
    println!("cargo::rerun-if-changed=../link");
}
