import { readFileSync, watchFile } from "node:fs";
import { createServer, type Server } from "node:tls";

/** The paths of two PEM files. */
export interface Certificate {
  cert: string;
  key: string;
}

const HANDSHAKE_MS = 10_000;
const LOOK_EVERY_MS = 1000;

/** It takes up a renewed certificate with no restart, as MediaMTX does. */
export function createTlsServer({ cert, key }: Certificate): Server {
  const read = () => ({ cert: readFileSync(cert), key: readFileSync(key) });
  const server = createServer({ ...read(), noDelay: true, handshakeTimeout: HANDSHAKE_MS });
  server.on("tlsClientError", (_, socket) => socket.destroy());

  function renew(): void {
    try {
      server.setSecureContext(read());
    } catch (fault) {
      // So it is for a moment, when one file of the two has been written.
      console.error(`The RTMPS certificate is not renewed yet: ${String(fault)}`);
    }
  }
  for (const path of [cert, key]) {
    watchFile(path, { persistent: false, interval: LOOK_EVERY_MS }, renew);
  }
  return server;
}
