/** A service worker that caches the whole site. The build prepends `self.manifest`. */

/** @type {any} tsconfig.json declares only the window's globals. */
const worker = self;
/** @type {{version: string, files: string[]}} */
const { version, files } = worker.manifest;
// Other sites can share this host.
const cachePrefix = `genmodel ${worker.registration.scope} `;

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(cacheAllFiles());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activateWorker());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(handleRequest(event.request));

async function cacheAllFiles() {
  // Page URLs are not versioned, so they bypass the HTTP cache.
  const requests = files.map((file) => new Request(file, { cache: file.startsWith(version) ? "default" : "reload" }));
  await (await caches.open(cachePrefix + version)).addAll(requests);
}

/** Delete earlier builds' caches. It runs once every tab of an earlier build has closed. */
async function activateWorker() {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cachePrefix + version) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function handleRequest(request) {
  const [cache, url] = [await caches.open(cachePrefix + version), new URL(request.url)];
  // A page is cached under its directory's URL.
  const cached = await cache.match(url.origin + url.pathname.replace(/\/index\.html$/, "/"), { ignoreVary: true });
  if (cached) return cached;
  url.pathname += "/";
  const isPage = await cache.match(url.origin + url.pathname, { ignoreVary: true });
  return isPage ? Response.redirect(url) : fetch(request);
}
