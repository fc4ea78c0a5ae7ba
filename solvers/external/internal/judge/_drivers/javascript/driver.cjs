// Serves puzzles to a JavaScript solution. The argument is the size of its heap in MiB.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const { Writable } = require("stream");
const util = require("util");
const vm = require("vm");
const { Worker, isMainThread } = require("worker_threads");

const SOLUTION = "keymaze_solution.js";
const STACK_MIB = 256;

function write(fd, data) {
  const bytes = Buffer.from(data);
  for (let sent = 0; sent < bytes.length; ) sent += fs.writeSync(fd, bytes, sent);
}

function reply(text) {
  write(1, `\n\x1ekeymaze ${text}\n`);
}

// A worker's own streams wait for the event loop, which never turns here, so prints would pile up.
function printDirectly() {
  for (const [name, fd] of [["stdout", 1], ["stderr", 2]]) {
    const stream = new Writable();
    stream.write = (data) => (write(fd, data), true);
    Object.defineProperty(process, name, { value: stream });
  }
  globalThis.console = new Console({ stdout: process.stdout, stderr: process.stderr, ignoreErrors: false });
}

function* inputLines() {
  const buffer = Buffer.alloc(1 << 16);
  let partial = "";
  for (let size; (size = fs.readSync(0, buffer, 0, buffer.length, null)) > 0; ) {
    const lines = (partial + buffer.toString("latin1", 0, size)).split("\n");
    partial = lines.pop();
    yield* lines;
  }
}

function load() {
  Object.assign(globalThis, require("./queues.cjs"));
  const source = fs.readFileSync(path.join(__dirname, SOLUTION), "utf8").replace(/^#!/, "//");
  const compile = (code) => vm.compileFunction(code, ["module", "exports", "require"], { filename: SOLUTION });
  compile(source); // By itself first, so that a syntax error cannot point at the line added below.
  const module = { exports: {} };
  const run = compile(`${source}\n;return typeof shortestPathAllKeys === "undefined" ? null : shortestPathAllKeys;`);
  const declared = run(module, module.exports, require);
  const solve = [declared, module.exports.shortestPathAllKeys, module.exports].find((f) => typeof f === "function");
  if (!solve) throw new Error(`no function shortestPathAllKeys in ${SOLUTION}`);
  return solve;
}

function serve() {
  printDirectly();
  const solve = load();
  const lines = inputLines();
  reply("ready");
  for (const size of lines) {
    const grid = Array.from({ length: parseInt(size, 10) }, () => lines.next().value);
    const start = process.hrtime.bigint();
    const answer = solve(grid);
    const elapsed = process.hrtime.bigint() - start;
    reply(`${typeof answer === "number" ? answer : util.inspect(answer, { breakLength: Infinity })} ${elapsed}`);
  }
}

// Prints the cause and the solution's own frames.
function report(error) {
  const lines = String(error?.stack ?? error).split("\n");
  write(2, lines.filter((line) => !/^\s+at /.test(line) || line.includes(SOLUTION)).join("\n") + "\n");
  process.exit(1);
}

if (isMainThread) {
  // Only a worker can be given a larger stack than the system's.
  const heap = Number(process.argv[2]);
  const young = Math.min(48, Math.ceil(heap / 8));
  const resourceLimits = { stackSizeMb: STACK_MIB, maxYoungGenerationSizeMb: young, maxOldGenerationSizeMb: heap - young };
  new Worker(__filename, { resourceLimits, stdout: true, stderr: true }).on("error", report).on("exit", process.exit);
} else {
  try {
    serve();
  } catch (error) {
    report(error);
  }
}
