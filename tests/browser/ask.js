// Put positions to the WebAssembly engine: JSON in, JSON out.
import { readFileSync } from "node:fs";
import { loadEngine } from "../../optimal/web/static/js/engine/search.js";

const engine = await loadEngine(readFileSync(new URL("../../optimal/web/static/engine.wasm", import.meta.url)));
const plain = (node) => node && [node.guess, Object.fromEntries([...node.children].map(([k, v]) => [k, plain(v)]))];
const replies = JSON.parse(readFileSync(0, "utf8")).map(({ start, calls }) => {
  const started = performance.now();
  const analysis = engine.analyse({ ...start, offensive: new Set(start.offensive), tiles: (word) => [...word] });
  const results = calls.map(([name, ...given]) => analysis[name](...given));
  return { results: results.map((each) => ({ ...each, root: plain(each.root) })), ms: performance.now() - started };
});
process.stdout.write(JSON.stringify(replies));
