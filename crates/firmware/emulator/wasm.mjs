// Runs a program for the `wasm` board: node wasm.mjs PROGRAM.wasm
import { readFileSync, writeSync } from "node:fs";

const host = {
  write: (bytes, len) => writeSync(1, new Uint8Array(instance.exports.memory.buffer, bytes, len)),
  exit: () => process.exit(0),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports.start();
