import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Sandbox } from "./sandbox.ts";

// The encoder, its bit rate and its keyframes are OBS's defaults. Only the canvas is small,
// since it is drawn without a graphics card.
const [WIDTH, HEIGHT] = [640, 360];

const SCENES = {
  name: "Test",
  current_scene: "Scene",
  current_program_scene: "Scene",
  sources: [
    {
      id: "color_source",
      name: "Colour",
      settings: { color: 0xff2060d0, width: WIDTH, height: HEIGHT },
    },
    { id: "scene", name: "Scene", settings: { items: [{ name: "Colour", visible: true }] } },
  ],
};

const GLOBAL = `[General]
FirstRun=true
EnableAutoUpdates=false
[BasicWindow]
PreviewEnabled=false
[Basic]
Profile=Test
ProfileDir=Test
SceneCollection=Test
SceneCollectionFile=Test
`;

const PROFILE = `[General]
Name=Test
[Video]
BaseCX=${WIDTH}
BaseCY=${HEIGHT}
OutputCX=${WIDTH}
OutputCY=${HEIGHT}
`;

/** Real OBS, which streams to this address until it is disposed of. */
export async function startObs(address: string): Promise<AsyncDisposable> {
  const sandbox = await Sandbox.open({ withScreen: true });
  const [, server, key] = /^(.*)\/([^/]*)$/.exec(address);
  const service = { type: "rtmp_custom", settings: { server, key } };
  const files = {
    "global.ini": GLOBAL,
    "basic/profiles/Test/basic.ini": PROFILE,
    "basic/profiles/Test/service.json": JSON.stringify(service),
    "basic/scenes/Test.json": JSON.stringify(SCENES),
  };
  for (const [name, text] of Object.entries(files)) {
    const path = join(sandbox.home, ".config/obs-studio", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  const quietly = ["--disable-updater", "--disable-missing-files-check", "--multi"];
  sandbox.start(["obs", "--startstreaming", ...quietly]);
  return sandbox;
}
