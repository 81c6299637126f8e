export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-domain-reliability",
  // Otherwise it emulates one, on the cores that the stack needs.
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--no-pings",
  // No test may reach past this machine, whatever a page asks for.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];
