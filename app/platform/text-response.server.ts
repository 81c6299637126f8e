/** A Response that makes a stream of its text only if asked to, since that costs more than the text. */
export class TextResponse extends Response {
  readonly #text: string;
  #body: Response["body"] = null;

  constructor(text: string, init: ResponseInit) {
    super(null, init);
    this.#text = text;
  }

  override get body(): Response["body"] {
    return (this.#body ??= new Response(this.#text).body);
  }

  override text(): Promise<string> {
    return Promise.resolve(this.#text);
  }
}
