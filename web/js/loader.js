// Loads the WebAssembly modules, keeps the site for offline use, and speaks for the app if it dies.

const files = document.querySelector("script[data-wasm]");

/** The later modules have fixed names. This keeps a cache from pairing them with another build. */
const version = `?for=${encodeURIComponent(files?.getAttribute("data-js") ?? "")}`;

/**
 * @typedef {(fragment: string, isNewEntry: boolean) => void} Navigate
 * @typedef {object} Module
 * @property {(options: { module_or_path: Promise<Response> }) => Promise<unknown>} default
 * @property {(message: unknown) => unknown} paint only in the reference module
 * @property {(fragment: string | undefined, navigate: Navigate) => void} show only in the reference module
 */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html lacks #${id}`);
  return found;
}

/** A paste too large to edit never reaches the text box. */
let lastPaste = "";

/**
 * Replaces the page with a message and the user's input. This is JavaScript because no Rust runs after a panic.
 * @param {string} reason
 * @returns {void}
 */
function stop(reason) {
  if (!element("crash").hidden) return;
  const box = document.getElementById("source");
  const input = box instanceof HTMLTextAreaElement ? box.value : lastPaste;
  element("crash-input").textContent = input;
  element("crash-kept").hidden = input === "";
  element("crash-reason").textContent = reason;
  element("crash-reload").addEventListener("click", () => location.reload());
  element("app").hidden = true;
  element("crash").hidden = false;
}

/**
 * A panic reports itself, but running out of memory or stack only traps.
 * @param {unknown} error
 * @returns {void}
 */
function stopOnTrap(error) {
  if (error instanceof WebAssembly.RuntimeError) stop(`It ran out of memory or met a fault: ${error.message}`);
}

/**
 * @param {string} script
 * @param {string} wasm
 * @returns {Promise<Module>}
 */
async function load(script, wasm) {
  const download = fetch(wasm);
  /** @type {[Module, Response]} */
  const [module] = await Promise.all([import(script), download]);
  await module.default({ module_or_path: download });
  return module;
}

/** @type {Promise<Module> | undefined} */
let reference;

/** @returns {Promise<Module>} */
function loadReference() {
  return (reference ??= load(`./reference.js${version}`, `./reference_bg.wasm${version}`).catch((/** @type {unknown} */ error) => {
    reference = undefined;
    throw error;
  }));
}

/**
 * Shows one of the reference views, or with no fragment hides them. Calls take effect in order.
 * @param {string | undefined} fragment
 * @param {Navigate} navigate
 * @returns {Promise<void>}
 */
async function showReference(fragment, navigate) {
  (await (fragment === undefined ? reference : loadReference()))?.show(fragment, navigate);
}

/** @returns {Promise<Module["paint"]>} the function that draws pictures */
async function painter() {
  return (await loadReference()).paint;
}

/** @returns {Worker} */
function newWorker() {
  return new Worker(`./unpack-worker.js${version}`, { type: "module" });
}

/**
 * Gives a worker a task. It rejects with a sentence.
 * @param {Worker} worker
 * @param {{ task: string, file: ArrayBuffer | File | undefined, request: unknown }} message
 * @param {() => void} [onBroken] called if the worker is of no more use
 * @returns {Promise<unknown>}
 */
function ask(worker, message, onBroken) {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    /** @type {(data: { object?: unknown, error?: string, isBroken?: boolean }) => void} */
    const settle = ({ object, error, isBroken }) => {
      if (isBroken) onBroken?.();
      if (error) reject(error);
      else resolve(object);
    };
    port1.onmessage = ({ data }) => settle(data);
    worker.onerror = () => settle({ error: "Its reader could not be loaded. Check the connection.", isBroken: true });
    worker.postMessage(message, message.file instanceof ArrayBuffer ? [port2, message.file] : [port2]);
  }).finally(() => port1.close());
}

/**
 * Has a worker read a container, and then ends it, which frees all the memory that it took.
 * @param {ArrayBuffer} file
 * @param {unknown} request
 * @returns {Promise<unknown>}
 */
function unpack(file, request) {
  const worker = newWorker();
  return ask(worker, { task: "unpack", file, request }).finally(() => worker.terminate());
}

/**
 * This worker stays, since it holds the analysis between questions.
 * @type {Worker | undefined}
 */
let analyst;

/**
 * @param {string} task
 * @param {File | undefined} file
 * @param {unknown} request
 * @returns {Promise<unknown>}
 */
function askAnalyst(task, file, request) {
  // A broken worker is not ended, so that other questions to it are still refused.
  return ask((analyst ??= newWorker()), { task, file, request }, () => (analyst = undefined));
}

/** @returns {Promise<void>} */
async function start() {
  await load(files?.getAttribute("data-js") ?? "", files?.getAttribute("data-wasm") ?? "");

  // Only a finished site has a policy and a worker. Offline use is a bonus, so a refusal is no fault.
  if (document.querySelector("meta[http-equiv]") && "serviceWorker" in navigator) {
    navigator.serviceWorker.register("./service-worker.js").catch(() => undefined);
  }
}

Object.assign(globalThis, { gfxlensLoader: { stop, showReference, painter, unpack, askAnalyst } });
addEventListener("error", (event) => stopOnTrap(event.error));
addEventListener("unhandledrejection", (event) => stopOnTrap(event.reason));
addEventListener("paste", (event) => (lastPaste = event.clipboardData?.getData("text") ?? ""), true);
start().catch((/** @type {unknown} */ error) => stop(`It could not start: ${String(error)}`));
