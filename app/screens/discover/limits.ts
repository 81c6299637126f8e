/** Above the videos, in the top results. */
export const PEOPLE_SHOWN = 3;
