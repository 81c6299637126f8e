// A folder in `routes` is the first segment of its routes' addresses. Within each folder, and at the
// top, files are named as Remix's flat routes are.
import { flatRoutes } from "@remix-run/fs-routes";
import { prefix, route, type RouteConfigEntry } from "@remix-run/route-config";

const FOLDERS = ["api", "auth", "feeds", "report", "resources", "user"];
/** Their pages are drawn inside the layout that stands beside the folder, such as `dashboard.tsx`. */
const FOLDERS_WITH_LAYOUT = ["dashboard", "library", "messages", "moderation"];

const routesIn = (folder: string) => flatRoutes({ rootDirectory: `routes/${folder}` });
const layoutOf = (folder: string) => `routes/${folder}.tsx`;

const routes: RouteConfigEntry[] = await flatRoutes({
  ignoredRouteFiles: FOLDERS_WITH_LAYOUT.map(layoutOf),
});
for (const folder of FOLDERS) routes.push(...prefix(folder, await routesIn(folder)));
for (const folder of FOLDERS_WITH_LAYOUT)
  routes.push(route(folder, layoutOf(folder), await routesIn(folder)));

export default routes;
