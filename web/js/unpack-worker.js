// Reads one file. The page then ends this worker, which frees all the memory that it took.

/**
 * @typedef {object} Unpacker
 * @property {(options: { module_or_path: string }) => Promise<unknown>} default
 * @property {(file: Uint8Array, request: unknown) => unknown} unpack
 */

addEventListener("message", async (event) => {
  /** @type {{ file: ArrayBuffer, request: unknown }} */
  const { file, request } = event.data;
  try {
    /** @type {Unpacker} */
    const unpacker = await import(`./unpacker.js${location.search}`);
    await unpacker.default({ module_or_path: `./unpacker_bg.wasm${location.search}` });
    postMessage({ object: unpacker.unpack(new Uint8Array(file), request) });
  } catch (error) {
    postMessage({ error: typeof error === "string" ? error : `Its reader failed: ${String(error)}` });
  }
});
