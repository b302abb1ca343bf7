//! The consoles for which the core is compiled, but not run.

use super::{c_api, firmware::Firmware, report::Report};
use anyhow::Result;

/// The DS comes first and alone, since no other target may get its feature of heapless.
const GROUPS: [&[&str]; 2] = [
    &["armv5te-none-eabi"],
    &[
        "armv6k-nintendo-3ds",
        "mipsel-sony-psp",
        "mipsel-sony-psx",
        "armv7-sony-vita-newlibeabihf",
        "aarch64-nintendo-switch-freestanding",
    ],
];

pub fn check(firmware: &Firmware, report: &mut Report) -> Result<()> {
    for targets in GROUPS {
        eprintln!("compiling the core for {}", targets.join(", "));
        // Without optimisation, which is quick, and without LTO, which would put off the machine code.
        let plain = ["profile.release.opt-level=0", "profile.release.lto='off'"];
        let plain = plain.into_iter().flat_map(|setting| ["--config", setting]);
        firmware.cargo("build", targets).args(plain).arg("--package=consoles").run()?;
        targets
            .iter()
            .for_each(|target| report.holds(&format!("{target}: the core compiles"), true));
    }
    c_api::link_for_playdate(firmware, report)
}
