//! Sets `cfg(thumbv4t)` for the Game Boy Advance's target, which no built-in `cfg` tells from others.
//!
//! A few inner loops are ARM code there, since Thumb has too few registers for them. The compiler
//! inlines nothing into those but `#[inline(always)]` functions and the smallest others, so they use
//! plain loops. `cargo xtask targets --profile chunks` shows any call that is left.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(thumbv4t)");
    if std::env::var("TARGET").is_ok_and(|target| target.starts_with("thumbv4t")) {
        println!("cargo::rustc-cfg=thumbv4t");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
