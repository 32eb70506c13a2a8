// system.h for a WebAssembly module, which imports it:  node node.mjs MODULE ARGUMENT...
import { readFileSync } from "node:fs";

const [module, ...rest] = process.argv.slice(2);
const bytes = () => Buffer.from(instance.exports.memory.buffer);
const allocate = (size) => instance.exports.memory.grow(1 + (size >>> 16)) << 16;

function put(content) {
  const address = allocate(content.length);
  content.copy(bytes(), address);
  return address;
}

const env = {
  system_allocate: allocate,
  system_read_file(path, size) {
    const content = readFileSync(bytes().toString("utf8", path, bytes().indexOf(0, path)));
    bytes().writeUInt32LE(content.length, size);
    return put(content);
  },
  system_write: (address, size) => process.stdout.write(bytes().toString("utf8", address, address + size)),
};
const { instance } = await WebAssembly.instantiate(readFileSync(module), { env });
const strings = Uint32Array.from([module, ...rest], (argument) => put(Buffer.from(argument)));
process.exitCode = instance.exports.run_program(strings.length, put(Buffer.from(strings.buffer)));
