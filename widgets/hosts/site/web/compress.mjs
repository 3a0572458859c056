// Build step: node compress.mjs FILE QUALITY OUT. Brotli is a quarter smaller than a host's gzip.
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const [file, quality, out] = process.argv.slice(2);
const params = { [constants.BROTLI_PARAM_QUALITY]: +quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
writeFileSync(out, brotliCompressSync(readFileSync(file), { params }));
