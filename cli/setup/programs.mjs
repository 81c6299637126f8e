/**
 * A program that Marquee needs, and that npm does not supply.
 * @typedef {object} Program
 * @property {string} name
 * @property {string[]} commands The names that its executable goes by.
 * @property {string[]} [companions] Executables that must be in the same folder.
 * @property {string} versionFlag
 * @property {(major: number) => boolean} accepts
 * @property {string[]} [folders] Where to look, besides PATH and the installers' own folders.
 * @property {string} [variable] A setting that names the executable, and is set to the one found.
 * @property {{ apt?: string, brew?: string, cask?: string, conda?: string }} packages
 */

/** @type {Program} */
export const NODE = {
  name: "Node 24",
  commands: ["node"],
  versionFlag: "--version",
  accepts: (major) => major >= 24,
  packages: { apt: "nodejs", brew: "node@24", conda: "nodejs=24" },
};

/** @type {Program} */
export const POSTGRES = {
  name: "Postgres 17",
  commands: ["postgres"],
  companions: ["initdb"],
  versionFlag: "--version",
  // A data folder opens only under the major version that made it.
  accepts: (major) => major === 17,
  folders: ["/usr/lib/postgresql/17/bin", "/usr/pgsql-17/bin"],
  packages: { apt: "postgresql-17", brew: "postgresql@17", conda: "postgresql=17" },
};

/** @type {Program} */
export const FFMPEG = {
  name: "ffmpeg",
  commands: ["ffmpeg"],
  companions: ["ffprobe"],
  versionFlag: "-version",
  // The worker uses -fps_mode, which ffmpeg 4 lacks.
  accepts: (major) => major >= 5,
  packages: { apt: "ffmpeg", brew: "ffmpeg", conda: "ffmpeg" },
};

/** @type {Program} */
export const MEDIAMTX = {
  name: "MediaMTX",
  commands: ["mediamtx"],
  versionFlag: "--version",
  // conda-forge's build calls itself 0.0.0.
  accepts: () => true,
  packages: { brew: "mediamtx", conda: "mediamtx=1.17" },
};

/** @type {Program} */
export const CHROMIUM = {
  name: "Chromium",
  commands: ["chromium", "chromium-browser", "google-chrome", "Google Chrome", "Chromium"],
  versionFlag: "--version",
  accepts: (major) => major >= 120,
  folders: [
    "/Applications/Google Chrome.app/Contents/MacOS",
    "/Applications/Chromium.app/Contents/MacOS",
  ],
  variable: "CHROMIUM_PATH",
  // Homebrew's own Chromium cannot play H.264.
  packages: { apt: "chromium", cask: "google-chrome" },
};
