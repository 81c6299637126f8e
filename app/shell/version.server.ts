import manifest from "../../package.json" with { type: "json" };

export const VERSION = manifest.version;

const [major, minor = "", patch] = VERSION.split(".");

/** 1.0.1 is shown as 1.00.1. */
export const SHOWN_VERSION = `${major}.${minor.padStart(2, "0")}.${patch}`;
