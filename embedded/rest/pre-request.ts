import type pg from "pg";

/** The function that PostgREST would run before each request, as the migrations have set it. */
export async function readPreRequest(pool: pg.Pool): Promise<string | undefined> {
  const { rows } = await pool.query<{ name: string }>(`
    select option_value as name from pg_db_role_setting, pg_options_to_table(setconfig)
    where setrole = 'authenticator'::regrole and option_name = 'pgrst.db_pre_request'`);
  return rows[0]?.name;
}
