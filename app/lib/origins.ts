import { isLoopback, parseUrl } from "./addresses.ts";

/** The same origin, except that every name for loopback counts as one. */
export function isSameSite(address: string, siteUrl: string): boolean {
  const [site, other] = [new URL(siteUrl), parseUrl(address)];
  if (other?.protocol !== site.protocol || other.port !== site.port) return false;
  return (
    other.hostname === site.hostname || (isLoopback(site.hostname) && isLoopback(other.hostname))
  );
}
