// Compiles models with the WebAssembly MiniZinc of the npm package `minizinc`.
// Usage: node compile.js PACKAGE_FOLDER < jobs.json > results.json
//
// The package's Node interface wants a native MiniZinc, so this runs the script that it has for a
// browser's worker, and stands in for the browser.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

/** @typedef {{files: Record<string, string>, args: string[], outputFiles: string[]}} Job */
/** @typedef {{type: string, code?: number, stderr?: string}} Reply */

/**
 * @param {string} dist
 * @returns {Promise<(job: Job) => Promise<Reply | undefined>>}
 */
async function startWorker(dist) {
  /** @type {(event: {data: object}) => Promise<void>} */
  let receive;
  /** @type {Reply[]} */
  const replies = [];
  Object.assign(globalThis, {
    require,
    __dirname: dist,
    __filename: path.join(dist, "minizinc-worker.js"),
    addEventListener: (/** @type {string} */ _, /** @type {typeof receive} */ listener) => {
      receive = listener;
    },
    postMessage: (/** @type {Reply} */ reply) => replies.push(reply),
  });
  vm.runInThisContext(fs.readFileSync(path.join(dist, "minizinc-worker.js"), "utf8"));
  await receive({
    data: { wasmURL: path.join(dist, "minizinc.wasm"), dataURL: path.join(dist, "minizinc.data") },
  });
  return async (job) => {
    await receive({ data: job });
    return replies.splice(0).find((reply) => reply.type === "exit");
  };
}

/** @returns {Promise<void>} */
async function main() {
  const run = await startWorker(path.resolve(process.argv[2], "dist"));
  const results = [];
  for (const job of JSON.parse(fs.readFileSync(0, "utf8"))) results.push(await run(job));
  process.stdout.write(JSON.stringify(results));
  // The module leaves the status of MiniZinc's last run here.
  process.exitCode = 0;
}

main();
