import { z } from "zod";
import { fullName, invitationToken } from "#app/features/auth/schema.ts";
import { pageSchema } from "#app/platform/api.server.ts";
import { callerId, type Operations } from "#app/platform/openapi.server.ts";
import { apiAccount, apiUser } from "./api.server.ts";
import { avatarSchema, profileSchema, searchSchema } from "./schema.ts";

export const USER_OPERATIONS = {
  createUser: {
    route: "POST /create-user",
    summary: "Make the caller's user, with the token's email. Safe to repeat.",
    token: "required",
    json: z.object({
      uid: callerId,
      fullName: fullName.nullish(),
      invitation: invitationToken
        .nullish()
        .describe("The token in an invitation's link, where sign-up is not open."),
    }),
    gives: apiAccount,
  },
  getUser: {
    route: "GET /get-user-from-uid/{uid}",
    summary: "Anyone's user, with the email if it is the caller's",
    token: "required",
    gives: z.union([apiAccount, apiUser]),
  },
  listUsers: {
    route: "GET /get-all-users",
    summary: "All users, newest first",
    token: "optional",
    query: pageSchema,
    gives: apiUser.array(),
  },
  searchUsers: {
    route: "GET /search-users",
    summary: "Users by name or username, best match first, in one page",
    token: "required",
    query: searchSchema.partial().extend({ limit: pageSchema.shape.limit }),
    gives: apiUser.array(),
    refuses: [429],
  },
  updateUser: {
    route: "PUT /update-user",
    summary: "Change the caller's names and description",
    token: "required",
    // `profilePictureUrl` is not read: an upload has already become the picture, and nothing else may.
    json: profileSchema.extend({ uid: callerId }),
    gives: apiAccount,
    refuses: [409, 429],
  },
  updateProfilePicture: {
    route: "POST /update-profile-picture/{userId}",
    summary: "Replace the caller's picture with a JPEG, PNG, GIF, WebP, AVIF, HEIC or SVG",
    token: "required",
    form: avatarSchema,
    gives: z.object({ profilePictureUrl: z.url() }),
  },
} satisfies Operations;
