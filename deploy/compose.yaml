# Settings go in .env beside this file. See docs/operating.md.
name: rung

x-sandbox: &sandbox
  build: ..
  restart: unless-stopped
  # Time to answer the requests in hand.
  stop_grace_period: 60s
  cap_drop: [ALL]
  # What bubblewrap needs. The container gives up these three so that each student's program can have a jail.
  security_opt:
    - seccomp=unconfined
    - apparmor=unconfined
    - systempaths=unconfined
    - no-new-privileges=true
  # Jails limit each program, and these limit their sum. Threads count as processes.
  mem_limit: 4g
  memswap_limit: 4g
  pids_limit: 1024
  logging:
    driver: local

services:
  rung:
    <<: *sandbox
    env_file: .env
    # These win over .env, which may have been written for a run outside Docker.
    environment:
      RUNG_DATA: /data
      RUNG_WEB_HOST: 0.0.0.0
      # The same port inside and out, since sign-in links name the one that Rung listens on.
      RUNG_WEB_PORT: ${RUNG_WEB_PORT:-7864}
    ports:
      - 127.0.0.1:${RUNG_WEB_PORT:-7864}:${RUNG_WEB_PORT:-7864}
    networks: [default, jobs]
    volumes:
      - data:/data
      # PyTorch, once `rung train` has fetched it.
      - cache:/home/rung/.cache

  # It has no volume and no env_file, so neither the database nor a chat token.
  worker:
    <<: *sandbox
    profiles: [workers]
    command: [worker]
    environment:
      RUNG_REDIS_URL: redis://redis
    # A worker has no port. The service's metrics count the live ones.
    healthcheck:
      disable: true
    networks: [jobs]
    depends_on: [redis]

  # Jobs hold students' code, and SQLite keeps the queue, so Redis writes nothing to disk.
  redis:
    profiles: [workers]
    image: redis:7-alpine
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory, 512mb, --maxmemory-policy, noeviction]
    restart: unless-stopped
    user: redis
    cap_drop: [ALL]
    mem_limit: 1g
    healthcheck:
      test: [CMD, redis-cli, ping]
    networks: [jobs]

  train:
    profiles: [cuda]
    build:
      context: ..
      target: cuda
    cap_drop: [ALL]
    volumes:
      - data:/data
      - cache:/home/rung/.cache
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }

networks:
  # It has no route out and no published port, which is why Redis has no password.
  jobs:
    internal: true

volumes:
  data:
  cache:
