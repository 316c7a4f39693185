// Keeps one whole build for use offline. The network is always asked first, so a stale build is never pinned.
// `cargo xtask dist` puts BUILD, the list of files and their version, in front of this text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Sites on other sub-paths of this origin share its caches.
const prefix = `gfxlens ${worker.registration.scope} `;
const cacheName = prefix + BUILD.version;

/** How long the network may take to answer before the copy does, in milliseconds. */
const PATIENCE = 3000;

/** The network did not answer for the page. Its other files then come from the copy too, at once and of one build. */
let isStalled = false;

/** @returns {Promise<void>} */
async function keepBuild() {
  const cache = await caches.open(cacheName);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function dropOldBuilds() {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function answer(request, file) {
  const kept = await caches.match(file, { cacheName });
  if (request.mode === "navigate") isStalled = false;
  if (kept && isStalled) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (!kept) return fresh;
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh, timeout]);
  isStalled ||= !response;
  return response?.ok ? response : kept;
}

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldBuilds()));
worker.addEventListener("fetch", (event) => {
  const scope = new URL(worker.registration.scope).pathname;
  const file = new URL(event.request.url).pathname.slice(scope.length) || "index.html";
  if (BUILD.files.includes(file)) event.respondWith(answer(event.request, file));
});
