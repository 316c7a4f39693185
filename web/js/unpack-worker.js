// Reads files and analyses code, away from the page's thread. Each message brings a port for its answer.

/**
 * @typedef {"unpack" | "analyse" | "compare"} Task
 * @typedef {Record<Task, (file: Uint8Array, request: unknown) => unknown>} Tasks
 */

/** @returns {Promise<Tasks>} */
async function loadTasks() {
  /** @type {Tasks & { default: (options: { module_or_path: string }) => Promise<unknown> }} */
  const unpacker = await import(`./unpacker.js${location.search}`);
  await unpacker.default({ module_or_path: `./unpacker_bg.wasm${location.search}` });
  return unpacker;
}

/** @type {Promise<Tasks> | undefined} */
let tasks;

addEventListener("message", async (event) => {
  /** @type {{ task: Task, file: ArrayBuffer | Blob | undefined, request: unknown }} */
  const { task, file = new ArrayBuffer(0), request } = event.data;
  try {
    const work = (await (tasks ??= loadTasks()))[task];
    const bytes = new Uint8Array(file instanceof Blob ? await file.arrayBuffer() : file);
    event.ports[0]?.postMessage({ object: work(bytes, request) });
  } catch (error) {
    const isBroken = typeof error !== "string";
    event.ports[0]?.postMessage({ error: isBroken ? `Its reader failed: ${String(error)}` : error, isBroken });
  }
});
