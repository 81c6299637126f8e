import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import { askUntil } from "#app/lib/wait.ts";
import { makeClip } from "./clips.ts";

export const PASSWORD = "a long enough password";

export const uniqueWord = () => `t${randomUUID().replaceAll("-", "").slice(0, 11)}`;
export const uniqueEmail = () => `${uniqueWord()}@example.com`;

const LINK_TYPES = {
  resetPassword: "PASSWORD_RESET",
  verifyEmail: "VERIFY_EMAIL",
  verifyAndChangeEmail: "VERIFY_AND_CHANGE_EMAIL",
  recoverEmail: "RECOVER_EMAIL",
};

export interface Identity {
  uid: string;
  email: string;
  idToken: string;
  refreshToken: string;
}

export interface User extends Identity {
  id: string;
  username: string;
  fullName: string;
}

export type Fields = Record<string, string | Blob>;

export function formOf(fields: Fields): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

export async function fileAt(path: string, name = basename(path)): Promise<File> {
  return new File([await openAsBlob(path)], name);
}

/** Makes people and videos through the public API of a running stack. */
export class Site {
  readonly #environment: NodeJS.ProcessEnv | undefined;

  /** Without an environment, it is the stack that all tests share. */
  constructor(environment?: NodeJS.ProcessEnv) {
    this.#environment = environment;
  }

  get environment() {
    return this.#environment ?? process.env;
  }

  url(path: string) {
    return new URL(path, this.environment.SITE_URL).href;
  }

  /** A call such as `api("PUT /update-user", user, body)`. */
  async api(call: string, caller?: { idToken: string } | null, body?: object) {
    const [method, path] = call.split(" ");
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.url(`/api${path}`), {
      method,
      headers: {
        ...(caller && { Authorization: `Bearer ${caller.idToken}` }),
        ...(isJson && { "Content-Type": "application/json" }),
      },
      body: isJson ? JSON.stringify(body) : body,
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  /** The body of a call that has to succeed. */
  async expectOk(...call: Parameters<Site["api"]>) {
    const { status, body } = await this.api(...call);
    if (status !== 200) throw new Error(`${call[0]} answered ${status}: ${body.message}`);
    return body;
  }

  /** Calls the Auth emulator, as an app with Firebase's SDK would. */
  async firebase(verb: string, body: object) {
    const { FIREBASE_EMULATOR_URL, FIREBASE_API_KEY } = this.environment;
    const path = `identitytoolkit.googleapis.com/v1/accounts:${verb}?key=${FIREBASE_API_KEY}`;
    const response = await fetch(`${FIREBASE_EMULATOR_URL}/${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ returnSecureToken: true, ...body }),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(`Firebase refused ${verb}: ${reply.error.message}`);
    return { ...reply, uid: reply.localId };
  }

  /** A Firebase account with no profile yet. */
  makeIdentity(displayName?: string): Promise<Identity> {
    return this.firebase("signUp", { email: uniqueEmail(), password: PASSWORD, displayName });
  }

  async makeUser(fullName = `Test ${uniqueWord()}`): Promise<User> {
    const identity = await this.makeIdentity();
    const { _id, username } = await this.expectOk("POST /create-user", identity, { fullName });
    return { ...identity, id: _id, username, fullName };
  }

  /** The path of the link in the newest email of that kind. */
  async emailedLink(email: string, mode: keyof typeof LINK_TYPES) {
    const { FIREBASE_EMULATOR_URL, FIREBASE_PROJECT_ID } = this.environment;
    const response = await fetch(
      `${FIREBASE_EMULATOR_URL}/emulator/v1/projects/${FIREBASE_PROJECT_ID}/oobCodes`,
    );
    const sent: { email: string; newEmail?: string; requestType: string; oobCode: string }[] = (
      await response.json()
    ).oobCodes;
    const mail = sent.findLast(
      (one) => (one.newEmail ?? one.email) === email && one.requestType === LINK_TYPES[mode],
    );
    if (!mail) throw new Error(`No ${mode} link was sent to ${email}`);
    return `/auth/action?mode=${mode}&oobCode=${mail.oobCode}`;
  }

  /** Gives the video's id, before it is processed. */
  async upload(creator: User, path?: string): Promise<string> {
    const video = await fileAt(path ?? (await makeClip()));
    return (await this.expectOk(`POST /upload-media/${creator.id}`, creator, formOf({ video })))
      .videoId;
  }

  video(creator: User, id: string) {
    return this.expectOk(`POST /get-media/${id}`, creator, {});
  }

  /** The video once it has failed, or is ready in every rendition. */
  async processed(creator: User, id: string) {
    const isOver = ({ status, pendingRenditions }: { status: string; pendingRenditions: number }) =>
      status !== "processing" && pendingRenditions === 0;
    const video = await askUntil(() => this.video(creator, id), isOver, 100);
    if (!isOver(video)) throw new Error(`Video ${id} is still being processed`);
    return video;
  }

  edit(creator: User, id: string, changes: Fields) {
    return this.expectOk(`PUT /update-media/${id}/${creator.uid}`, creator, formOf(changes));
  }

  /** A processed video, which is Public unless the changes say otherwise. */
  async makeVideo(creator: User, changes: Fields = {}, path?: string) {
    const id = await this.upload(creator, path);
    await this.processed(creator, id);
    return this.edit(creator, id, {
      title: `Video ${uniqueWord()}`,
      visibility: "Public",
      ...changes,
    });
  }
}

export const site = new Site();
