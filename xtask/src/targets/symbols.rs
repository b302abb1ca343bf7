//! What a linked ARM program is made of.

use anyhow::{Context, Result};
use std::{cmp::Reverse, collections::HashMap, path::Path};
use xshell::{Shell, cmd};

/// The sizes of a program's parts.
pub struct Linked {
    /// Code, constants and the first values of statics.
    pub flash_bytes: u32,
    pub static_ram_bytes: u32,
    /// Each function and constant with its size, the largest first.
    symbols: Vec<(String, u32)>,
}

impl Linked {
    pub fn read(shell: &Shell, program: &Path) -> Result<Self> {
        let sizes = cmd!(shell, "arm-none-eabi-size {program}").read()?;
        let sizes: Vec<u32> = sizes.split_whitespace().filter_map(|n| n.parse().ok()).collect();
        let [text, data, bss] = *sizes.first_chunk().context("`size` printed no sizes")?;
        let listing = cmd!(shell, "arm-none-eabi-nm --defined-only -S -C {program}").read()?;
        let mut symbols: Vec<_> = listing.lines().filter_map(flash_symbol).collect();
        symbols.sort_by_key(|&(_, bytes)| Reverse(bytes));
        Ok(Self { flash_bytes: text + data, static_ram_bytes: data + bss, symbols })
    }

    /// The routines for floating point that were linked.
    pub fn soft_float(&self) -> Vec<&str> {
        self.symbols.iter().map(|(name, _)| name.as_str()).filter(|n| is_soft_float(n)).collect()
    }

    /// The bytes of the functions and constants that have this in their names.
    pub fn bytes_of(&self, path: &str) -> u32 {
        self.symbols.iter().filter(|(name, _)| name.contains(path)).map(|(_, bytes)| bytes).sum()
    }

    /// Prints the bytes of each module, and the largest functions.
    pub fn print_breakdown(&self, title: &str) {
        let mut modules = HashMap::<_, u32>::new();
        for (name, bytes) in &self.symbols {
            let mut path = name.trim_start_matches(['<', '&']).split("::");
            let module = match path.next() {
                Some("terrella") => path.next(),
                first => first.filter(|_| name.contains("::")),
            };
            *modules.entry(module.unwrap_or("(others)")).or_default() += bytes;
        }
        let named: u32 = modules.values().sum();
        modules.insert("(unnamed constants)", self.flash_bytes.saturating_sub(named));
        let mut modules: Vec<_> = modules.into_iter().collect();
        modules.sort_by_key(|&(_, bytes)| Reverse(bytes));
        println!("\n{title}: bytes by module, each with what was inlined into it");
        modules.iter().for_each(|(module, bytes)| println!("{bytes:8}  {module}"));
        println!("\nthe largest functions");
        self.symbols.iter().take(60).for_each(|(name, bytes)| println!("{bytes:8}  {name}"));
    }
}

/// Where a program keeps the static of this name.
pub fn address_of(shell: &Shell, program: &Path, name: &str) -> Result<u32> {
    let listing = cmd!(shell, "arm-none-eabi-nm {program}").read()?;
    let line = listing.lines().find(|line| line.split(' ').nth(2) == Some(name));
    let address = line.and_then(|line| u32::from_str_radix(line.split(' ').next()?, 16).ok());
    address.with_context(|| format!("{} has no `{name}`", program.display()))
}

/// The name and size in a line of `nm -S`, unless it describes a variable.
fn flash_symbol(line: &str) -> Option<(String, u32)> {
    let [_, size, kind, name] = Vec::from_iter(line.splitn(4, ' ')).try_into().ok()?;
    let bytes = u32::from_str_radix(size, 16).ok()?;
    (!"bBdD".contains(kind)).then(|| (name.into(), bytes))
}

/// Whether this names one of the compiler's floating-point routines, or one of libm's.
fn is_soft_float(name: &str) -> bool {
    let by_arm_name = name.strip_prefix("__aeabi_").is_some_and(|routine| {
        ["f", "d", "cf", "cd"].iter().any(|start| routine.starts_with(start))
            || ["2f", "2d"].iter().any(|end| routine.ends_with(end))
    });
    let by_gcc_name = name.starts_with("__")
        && ["sf2", "sf3", "df2", "df3", "sfsi", "dfsi", "sisf", "sidf", "disf", "didf"]
            .iter()
            .any(|end| name.ends_with(end));
    by_arm_name || by_gcc_name || name.contains("builtins::float") || name.contains("libm::")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_routines_are_told_from_integer_ones() {
        for name in ["__aeabi_fmul", "__aeabi_ui2d", "__addsf3", "libm::math::sqrtf::sqrtf"] {
            assert!(is_soft_float(name), "{name}");
        }
        for name in ["__aeabi_lmul", "__aeabi_uidivmod", "__udivsi3", "__aeabi_memcpy4"] {
            assert!(!is_soft_float(name), "{name}");
        }
    }
}
