FROM node:24-bookworm-slim
WORKDIR /opt/joute

COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev && npm cache clean --force

COPY . .
# Any first command builds. Afterwards Joute writes nothing here, so the image can be read-only.
RUN node scripts/joute.mjs --version

USER node
ENV NODE_ENV=production
ENTRYPOINT ["node", "scripts/joute.mjs"]
CMD ["serve", "--host", "0.0.0.0", "--jobs", "0"]
