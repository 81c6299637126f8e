import compression from "compression";

/** A playlist repeats one long address for each segment, but is not a type that is compressed. */
export const compress = compression({
  // gzip's level: 5% more bytes than the default, for much less CPU time.
  level: 3,
  filter: (request, response) =>
    String(response.getHeader("Content-Type")).includes("mpegurl") ||
    compression.filter(request, response),
});
