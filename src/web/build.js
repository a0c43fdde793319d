// Bundles the page into one file: node build.js WASM_JS OUTPUT LUA_FILE...
import { readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "esbuild";

const MOST_BYTES = 2_000_000;
const [wasm, output, ...luaFiles] = process.argv.slice(2);

/** A module's name, and its source without the lines that hold only a comment. */
function readModule(path) {
  const name = path.startsWith("lua/") ? path.slice("lua/".length) : basename(path);
  const source = readFileSync(path, "utf8");
  return [
    name.replace(/\.lua$/, "").replaceAll("/", "."),
    path.startsWith("lua/") ? source.replace(/^ *--(?!\[\[).*$/gm, "") : source,
  ];
}

async function bundle(entry, built) {
  const supply = (esbuild) => {
    esbuild.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
    esbuild.onLoad({ filter: /./, namespace: "built" }, ({ path }) => built[path]);
  };
  const { outputFiles } = await build({
    entryPoints: [resolve(import.meta.dirname, entry)],
    plugins: [{ name: "built", setup: supply }],
    bundle: true,
    minify: true,
    write: false,
    outdir: "unused",
    charset: "utf8",
    target: "es2022",
  });
  return outputFiles.map((file) => file.text);
}

const [worker] = await bundle("engine/worker.ts", {
  "built:wasm": { contents: readFileSync(wasm, "utf8") },
  "built:lua": {
    contents: JSON.stringify(Object.fromEntries(luaFiles.map(readModule))),
    loader: "json",
  },
});
const [script, style] = await bundle("app/main.tsx", {
  "built:worker": { contents: worker, loader: "text" },
});

// The policy lets the page reach nothing outside itself.
const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; img-src data: blob:; connect-src data:">
<title>nqueens workbench</title>
<link rel="icon" href="data:,">
<!-- MIT licence. Holds Lua, dkjson, Preact and Emscripten's runtime, each under the same. -->
<style>${style}</style>
</head>
<body><script>${script.replaceAll("<!--", "\\x3C!--")}</script></body>
</html>
`;
if (Buffer.byteLength(page) > MOST_BYTES) {
  throw new Error(`the page takes ${Buffer.byteLength(page)} bytes, over ${MOST_BYTES}`);
}
writeFileSync(output, page);
