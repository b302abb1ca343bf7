//! Compiles the manual's samples of C and of assembly.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn check(shell: &Shell) -> Result<()> {
    let root = shell.current_dir();
    let mut pages = shell.read_dir("docs")?;
    pages.retain(|page| page.extension().is_some_and(|it| it == "md"));
    pages.push(root.join("starters/gba/README.md"));

    let (mut c, mut assembly) = (String::from("#include \"manual.h\"\n"), String::new());
    for (index, page) in pages.iter().enumerate() {
        let mut line = 1;
        for part in shell.read_file(page)?.split("```") {
            if let Some(sample) = part.strip_prefix("c\n") {
                c += &format!("#line {} {page:?}\n", line + 1);
                c += &as_function(&format!("sample_{index}_{line}"), sample);
            }
            assembly += part.strip_prefix("asm\n").unwrap_or_default();
            line += part.matches('\n').count();
        }
    }

    let folder = shell.create_temp_dir()?;
    let _inside = shell.push_dir(folder.path());
    shell.write_file("samples.c", c)?;
    shell.write_file("samples.s", assembly)?;
    shell.write_file("island.bin", "")?;
    let flags = "-std=c99 -Wall -Wextra -pedantic -Werror -Wno-unused-variable".split(' ');
    let capi = root.join("crates/capi");
    cmd!(shell, "cc {flags...} -I{capi}/include -I{capi}/tests -c samples.c samples.s").run()?;
    Ok(())
}

/// Wraps a sample's statements in a function, behind any functions that the sample begins with.
fn as_function(name: &str, sample: &str) -> String {
    let last_end = sample.rfind("\n}\n").filter(|_| sample.starts_with("static "));
    let (functions, statements) = sample.split_at(last_end.map_or(0, |at| at + 3));
    format!("{functions}void {name}(void) {{ {statements}}}\n")
}
