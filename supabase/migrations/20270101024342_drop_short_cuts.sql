-- Written by `npm run migration` from supabase/schemas.
SET local check_function_bodies = off;

DROP FUNCTION "private"."api_list_json"(integer, bigint, uuid, text);

DROP FUNCTION "public"."get_sessions"(text[]);

DROP FUNCTION "public"."list_videos_for_api"(jsonb);
