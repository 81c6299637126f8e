// `private.check_name` has the same rules, for a profile that exists.

// Besides controls, spaces and ignorable characters, a few symbols are drawn blank.
const ONLY_INVISIBLE =
  /^[\p{Cc}\p{White_Space}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffc\u{1d159}]*$/u;

const BIDI_OVERRIDE = /[\u202d\u202e]/;

// Cyrillic and Greek letters, and "I", each above the Latin letter that it passes for in either case.
const LOOKALIKES = "авсԁенһјкіӏмпорѕтхуαβςσεκιμηνορτυχζi";
const PASSES_FOR = "abcdehhjkllmnopstxyabcceklmnnoptuxzl";

function replaceLookalikes(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/./g, (letter) => PASSES_FOR[LOOKALIKES.indexOf(letter)] ?? letter);
}

/** Only its Latin letters and digits, in lower case: "Jörn O'Neil" becomes "jornoneil". */
export function latinOf(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");
}

/** Null for a name that someone may have. */
export function whyNameIsRefused(name: string): string | null {
  if (ONLY_INVISIBLE.test(name)) return "Full name must have a visible character";
  if (BIDI_OVERRIDE.test(name)) {
    return "Full name cannot have an invisible character that reverses its letters";
  }
  if (latinOf(replaceLookalikes(name)) === "deletedaccount") {
    return "That name is kept for accounts that were deleted";
  }
  return null;
}
