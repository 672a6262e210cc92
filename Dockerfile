# Debian, because Temporal's native core does not load on Alpine.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data /originals \
  && ln -s /app/dist/cli/main.js /usr/local/bin/closebook
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
ENV NODE_ENV=production CLOSEBOOK_DATA=/data CLOSEBOOK_ORIGINALS=/originals
USER node
ENTRYPOINT ["closebook"]
CMD ["api", "--host", "0.0.0.0"]
