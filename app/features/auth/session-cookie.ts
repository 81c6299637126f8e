export const SESSION_COOKIE = "marquee_session";
