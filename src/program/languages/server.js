// Compiles a script once, and gives each run a new global object, since Node.js cannot fork. The script sees stand-ins
// for `process` and `fs`. If it asks for anything that they lack, the server ends, and it is started afresh from then on.
"use strict";
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const { Console } = require("console");
const vm = require("vm");

const [STDIN, STDOUT, STDERR] = ["STDIN", "STDOUT", "STDERR"].map((name) => process.env["SOLVERLAB_" + name]);
const STREAM_NAMES = { "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2 };
// These keep no state of their own.
const SHARED_MODULES = ["assert", "events", "readline", "string_decoder", "util"];
const SHARED_GLOBALS = `Buffer TextDecoder TextEncoder clearImmediate clearTimeout performance queueMicrotask setImmediate
  setTimeout structuredClone`.split(/\s+/);
const EXIT = Symbol("exit");

const file = process.argv[1];
const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF?#!/, "//");
const script = new vm.Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, { filename: file });
let run;

function giveUp() {
  process.exit(0);
}

function standIn(members) {
  return new Proxy(members, { get: (_, name) => (name in members || typeof name === "symbol" ? members[name] : giveUp()) });
}

function streamOf(name) {
  return STREAM_NAMES[name] ?? name;
}

function write(stream, data) {
  if (stream !== 1 && stream !== 2) giveUp();
  if (!run.hasEnded) fs.appendFileSync(run.files[stream], data);
  return Buffer.byteLength(data);
}

function newFs() {
  return standIn({
    readFileSync: (name, options) => (streamOf(name) === 0 ? fs.readFileSync(name === 0 ? run.files[0] : STDIN, options) : giveUp()),
    readSync: (stream, ...rest) => (stream === 0 ? fs.readSync(run.files[0], ...rest) : giveUp()),
    writeFileSync: (name, data) => void write(streamOf(name), data),
    writeSync: (stream, data, ...rest) => (rest.length ? giveUp() : write(stream, data)),
  });
}

function newProcess(parameters) {
  const writer = (fd) => Object.assign(new Writable({ write: (data, _, done) => (write(fd, data), done()) }), { fd });
  const read = function () {
    const rest = fs.readFileSync(run.files[0]);
    this.push(rest.length ? rest : null);
  };
  return standIn({
    argv: [...process.argv.slice(0, process.argv.length - parameters.length), ...parameters],
    env: { ...process.env },
    exitCode: undefined,
    hrtime: process.hrtime,
    nextTick: process.nextTick,
    platform: process.platform,
    stdin: Object.assign(new Readable({ read }), { fd: 0 }),
    stdout: writer(1),
    stderr: writer(2),
    exit(code) {
      end(code ?? run.process.exitCode ?? 0);
      throw EXIT;
    },
  });
}

function end(code) {
  if (!run.hasEnded) Object.assign(run, { hasEnded: true, code });
}

function start(parameters) {
  const files = [fs.openSync(STDIN, "r"), fs.openSync(STDOUT, "a"), fs.openSync(STDERR, "a")];
  run = { files, started: process.cpuUsage(), hasEnded: false, process: newProcess(parameters) };
  const modules = { fs: newFs(), process: run.process };
  const load = (given) => {
    const name = given.replace(/^node:/, "");
    return modules[name] ?? (SHARED_MODULES.includes(name) ? require(name) : giveUp());
  };
  const module = (load.main = { exports: {} });
  const globals = Object.fromEntries(SHARED_GLOBALS.map((name) => [name, globalThis[name]]));
  const context = vm.createContext({ ...globals, process: run.process, console: new Console(run.process.stdout, run.process.stderr) });
  context.global = vm.runInContext("globalThis", context);
  script.runInContext(context).call(module.exports, module.exports, load, module, file, path.dirname(file));
}

function nextRequest() {
  const buffer = Buffer.alloc(4096);
  const length = fs.readSync(0, buffer);
  return length ? buffer.toString("utf8", 0, length).split("\t").slice(0, -1) : giveUp();
}

process.on("uncaughtException", (error) => {
  if (error !== EXIT) write(2, `${error?.stack ?? error}\n`);
  end(1);
});

// A run is over when nothing of it is left to do.
process.on("beforeExit", () => {
  if (run) {
    end(run.process.exitCode ?? 0);
    run.files.forEach((file) => fs.closeSync(file));
    const { user, system } = process.cpuUsage(run.started);
    fs.writeSync(1, `${(run.code & 255) << 8} ${process.memoryUsage.rss() >>> 10} ${user + system}\n`);
  }
  setImmediate(start, nextRequest());
});

nextRequest();
fs.writeSync(1, "ready\n");
