# The site and the worker, for real services. docs/hosting/deployment.md says how to run them.
FROM node:24-trixie-slim AS build
WORKDIR /app
COPY . .
RUN node cli/marquee.mjs build && mv build/*/ site

FROM node:24-trixie-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates ffmpeg \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --no-audit --no-fund && npm cache clean --force

COPY app app
COPY cli cli
COPY server server
COPY supabase/migrations supabase/migrations
COPY worker worker
# The command's helpers for ports and pid files. The stand-ins are in the folders beside them.
COPY embedded/*.ts embedded/
COPY --from=build /app/site site

# A container runs one of the two, so they can share a port, and with it the health check.
ENV BUILD_DIR=/app/site HOST=0.0.0.0 PORT=3000 WORKER_PORT=3000
USER node
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/cli/marquee.mjs"]
CMD ["serve"]
