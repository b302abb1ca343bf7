//! WebAssembly, as `emulator/wasm.mjs` hosts it.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "write"]
    fn host_write(bytes: *const u8, len: usize);
    #[link_name = "exit"]
    safe fn host_exit() -> !;
}

#[unsafe(no_mangle)]
extern "C" fn start() -> ! {
    crate::run()
}

pub(crate) fn write(bytes: &[u8]) {
    // SAFETY: the host only reads that slice.
    unsafe { host_write(bytes.as_ptr(), bytes.len()) }
}

pub(crate) fn exit() -> ! {
    host_exit()
}
