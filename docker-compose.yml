# docker compose up --detach --build --scale worker=3
# The three secrets go in a file named .env. See docs/organizers/machines.md.
name: joute

x-services: &services
  DATABASE_URL: postgresql://joute:${POSTGRES_PASSWORD:?set it in .env}@postgres/joute
  REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis

x-joute: &joute
  build: .
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # Long enough for the longest standard match to finish.
  stop_grace_period: 90s
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 10s
    timeout: 10s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: joute
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [inside]
    mem_limit: 1g
    restart: unless-stopped
    healthcheck:
      # Over TCP, which stays closed while the image first sets the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, joute]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:8
    user: redis
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    volumes: ["redis:/data"]
    networks: [inside]
    mem_limit: 256m
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

  server:
    <<: *joute
    environment:
      <<: *services
      JOUTE_ADMIN_TOKEN: ${JOUTE_ADMIN_TOKEN:?set it in .env}
      JOUTE_PUBLIC_URL: ${JOUTE_PUBLIC_URL:-}
      JOUTE_TRUST_PROXY: ${JOUTE_TRUST_PROXY:-}
    ports: ["${PORT:-3000}:3000"]
    volumes: ["./submissions:/opt/joute/submissions:ro"]
    networks: [inside, outside]
    mem_limit: 1g
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  worker:
    <<: *joute
    command: [worker, --health-port, "3000"]
    environment:
      <<: *services
      XDG_CACHE_HOME: /cache
      JOUTE_WALL: ${JOUTE_WALL:-}
    # Where a worker keeps Python ready to start, if a contest allows it.
    tmpfs: ["/cache:size=64m,mode=1777"]
    networks: [inside]
    # One core, and so one match at a time. Scale the number of workers instead.
    cpus: 1
    mem_limit: 2g
    # Enough for the threads of all the children that a worker may keep, if it is given more memory.
    pids_limit: 512
    depends_on:
      server: { condition: service_healthy }

networks:
  # No route to any other network.
  inside: { internal: true }
  outside: {}

volumes:
  postgres: {}
  redis: {}
