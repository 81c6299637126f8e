import { json } from "@remix-run/node";
import { endpoint } from "#app/platform/api.server.ts";
import { publicConfig } from "#app/platform/public-config.server.ts";

export const loader = endpoint("GET", () => json(publicConfig()));
export const action = loader;
