import { errorResponse } from "#app/platform/responses.server.ts";

export const loader = () => errorResponse(404, "There is no such call");
export const action = loader;
