// Serves a built site on loopback, under a sub-path. Run by itself, it takes a port.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = process.env.GFXLENS_SITE ?? "dist";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Resolves to the site's address and a function that stops the server. */
export async function serve(folder = SITE, port = 0) {
  const server = createServer(async (request, response) => {
    const match = /^\/some\/path\/([\w.-]*)$/.exec(request.url.split("?")[0]);
    const name = match && (match[1] || "index.html");
    const body = name && (await readFile(join(folder, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name ?? "")] ?? "text/plain" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/some/path/`, stop };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await serve(SITE, Number(process.argv[2]));
