//! Finds where MIPS I code would go wrong in a PlayStation game.
//!
//! The CPU does not wait for a load: the next instruction still sees the register's old value. A run
//! shows that only on the paths that it takes, so all of the code is read.

use anyhow::{Result, ensure};

#[derive(Clone, Copy)]
struct Instruction(u32);

impl Instruction {
    fn opcode(self) -> u32 {
        self.0 >> 26
    }

    /// The registers `rs` and `rt`.
    fn registers(self) -> [u32; 2] {
        [self.0 >> 21 & 31, self.0 >> 16 & 31]
    }

    fn loaded_register(self) -> Option<u32> {
        (0x20..=0x26).contains(&self.opcode()).then_some(self.registers()[1])
    }

    fn is_branch(self) -> bool {
        matches!((self.opcode(), self.0 & 63), (1..=7, _) | (0, 8 | 9))
    }

    /// `lwl` and `lwr` also read `rt`, but the CPU hands them a load that is under way.
    fn reads(self, register: u32) -> bool {
        match self.opcode() {
            2 | 3 => false,
            0 | 4 | 5 | 0x28.. => self.registers().contains(&register),
            _ => self.registers()[0] == register,
        }
    }
}

/// The function of each use of `$gp`, and of each load that the next instruction reads. A load right
/// after a branch counts, since any instruction may be next. `listing` is objdump's.
pub fn faults(listing: &str) -> Result<Vec<String>> {
    let (mut function, mut last, mut loads) = ("", Instruction(0), 0);
    let mut faults = Vec::new();
    for line in listing.lines() {
        function = line.strip_suffix(':').unwrap_or(function);
        let word = line.split('\t').nth(1).map(|word| u32::from_str_radix(word.trim(), 16));
        let Some(next) = word.and_then(Result::ok).map(Instruction) else { continue };
        let is_load = next.loaded_register().is_some();
        let is_early = last.loaded_register().is_some_and(|register| next.reads(register));
        let uses_gp = line.split(['\t', ',', '(', ')']).any(|operand| operand == "gp");
        if is_early || last.is_branch() && is_load || uses_gp {
            faults.push(function.into());
        }
        loads += u32::from(is_load);
        last = next;
    }
    ensure!(loads > 0, "objdump listed no loads");
    Ok(faults)
}

#[cfg(test)]
mod tests {
    #[test]
    fn early_uses_of_a_load_and_any_of_gp_are_found() {
        let (load, add, store) = ("8c820000", "24420001", "aca20000");
        let (branch, nop) = ("10200003", "00000000");
        let faults = |words: &[&str]| {
            let lines = String::from_iter(words.iter().map(|word| format!("   0:\t{word}\n")));
            super::faults(&format!("00000000 <f>:\n{lines}")).unwrap().len()
        };
        assert_eq!(faults(&[load, nop, add]), 0);
        assert_eq!(faults(&[load, load, branch, nop]), 0);
        assert_eq!(faults(&[load, add]), 1);
        assert_eq!(faults(&[load, store]), 1);
        assert_eq!(faults(&[branch, load]), 1);
        assert_eq!(faults(&[load, nop, "0040e025 \tmove\tgp,v0"]), 1);
    }
}
