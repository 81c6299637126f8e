import { getApps, initializeApp } from "firebase/app";
import {
  GoogleAuthProvider,
  browserPopupRedirectResolver,
  connectAuthEmulator,
  inMemoryPersistence,
  initializeAuth,
  signInWithPopup,
} from "firebase/auth";

export interface FirebaseConfig {
  apiKey: string;
  authDomain: string;
  projectId: string;
  emulatorUrl: string | null;
}

const openWindow = window.open.bind(window);

/**
 * Firebase opens its pop-up only after loading a script from Google, by when Safari would block it.
 * It cannot be handed a window, so its call of `window.open` is given this one.
 */
function lendWindow(popup: Window): () => void {
  const lend: typeof window.open = (address, ...rest) => {
    // A later click asks for a blank window of its own.
    if (!address) return openWindow(address, ...rest);
    if (!popup.closed) popup.location.replace(address);
    return popup;
  };
  window.open = lend;
  return () => {
    if (window.open === lend) window.open = openWindow;
  };
}

/** Signs in through the blank window that a click has just opened, and gives the refresh token. */
export async function signInWithGoogle(
  { emulatorUrl, ...options }: FirebaseConfig,
  popup?: Window,
): Promise<string> {
  // The site's own session signs the browser in, so Firebase is to keep nothing.
  const auth = initializeAuth(getApps()[0] ?? initializeApp(options), {
    persistence: inMemoryPersistence,
  });
  if (emulatorUrl && !auth.emulatorConfig) {
    connectAuthEmulator(auth, emulatorUrl, { disableWarnings: true });
  }

  const takeBack = popup && lendWindow(popup);
  try {
    const provider = new GoogleAuthProvider();
    return (await signInWithPopup(auth, provider, browserPopupRedirectResolver)).user.refreshToken;
  } finally {
    takeBack?.();
  }
}
