/** What `cargo xtask dist` tells the service worker about the site. */
declare const BUILD: { readonly version: string; readonly files: readonly string[] };
