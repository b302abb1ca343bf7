/* Found before the real list when `cargo xtask targets --in-rom` links. */
