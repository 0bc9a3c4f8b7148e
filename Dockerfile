FROM node:24-bookworm-slim AS build
WORKDIR /opt/joute

COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev

COPY . .
# Any first command builds. The tools that it needed are then removed.
RUN node scripts/joute.mjs --version && npm ci --omit=dev

FROM node:24-bookworm-slim
WORKDIR /opt/joute
# Joute writes nothing here, so the image can be read-only.
COPY --from=build /opt/joute .

USER node
ENV NODE_ENV=production
ENTRYPOINT ["node", "scripts/joute.mjs"]
CMD ["serve", "--host", "0.0.0.0", "--jobs", "0"]
