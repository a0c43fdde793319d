// What build.js supplies.

declare module "built:wasm" {
  export interface Wasm {
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(address: number): void;
    ccall(name: string, result: string | null, types: string[], values: unknown[]): unknown;
    stringToUTF8(text: string, address: number, room: number): void;
    lengthBytesUTF8(text: string): number;
  }
  export default function load(options: {
    onProgress(done: number, total: number): void;
  }): Promise<Wasm>;
}

declare module "built:lua" {
  const sources: Record<string, string>;
  export default sources;
}

declare module "built:worker" {
  const source: string;
  export default source;
}

declare module "*.css";
