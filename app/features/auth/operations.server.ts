import { z } from "zod";
import { apiTime, type Operations } from "#app/platform/openapi.server.ts";
import type { PublicConfig } from "#app/platform/public-config.server.ts";
import type { SupabaseToken } from "#app/platform/supabase-token.server.ts";

const apiConfig: z.ZodType<PublicConfig> = z.object({
  firebase: z.object({
    apiKey: z.string(),
    authDomain: z.string(),
    projectId: z.string(),
    emulatorUrl: z.url().nullable().describe("Null with real Firebase."),
  }),
  supabase: z.object({ url: z.url(), publishableKey: z.string() }),
});

const apiToken: z.ZodType<SupabaseToken> = z.object({ token: z.string(), expiresAt: apiTime });

export const SET_UP_OPERATIONS = {
  getConfig: {
    route: "GET /config",
    summary: "The Firebase project to sign in with, and where Supabase is",
    token: "none",
    gives: apiConfig,
  },
  getSupabaseToken: {
    route: "GET /supabase-token",
    summary: "A short-lived token for Realtime and resumable uploads",
    token: "required",
    gives: apiToken,
  },
  getOpenApi: {
    route: "GET /openapi.json",
    summary: "This document",
    token: "none",
    gives: z.looseObject({ openapi: z.string() }),
  },
} satisfies Operations;
