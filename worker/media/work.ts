import type { DecodeWatch } from "./decode-watch.ts";

/** What a job lends to a piece of media work. */
export interface Work {
  /** An existing folder for the results. The caller removes it. */
  folder: string;
  signal?: AbortSignal;
  /** Hears how much is done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  /** Follows the decoding of the picture. */
  watch?: DecodeWatch;
}
