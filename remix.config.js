/** @type {import("@remix-run/dev").VitePluginConfig} */
export default {
  buildDirectory: process.env.BUILD_DIR || "build",
  future: {
    v3_fetcherPersist: true,
    v3_relativeSplatPath: true,
    v3_routeConfig: true,
    v3_throwAbortReason: true,
    // Otherwise Vite finds dependencies late in development, and the first page gets two Reacts.
    unstable_optimizeDeps: true,
    // Single fetch decodes with turbo-stream, which has an unpatched denial of service
    // (CVE-2026-34077).
    v3_singleFetch: false,
    // The whole route manifest is small, and costs less than a round trip on each first click.
    v3_lazyRouteDiscovery: false,
  },
};
