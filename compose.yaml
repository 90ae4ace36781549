# Two servers and a worker behind a TLS proxy. docs/scale-out.md says what goes into `.env`.
name: talkloom

x-talkloom: &talkloom
  build: .
  restart: unless-stopped
  stop_grace_period: 11m # a running turn may take ten
  env_file: .env
  environment:
    TALKLOOM_URL: ${TALKLOOM_URL:?set it to the public address, such as https://chat.example.com}
    TALKLOOM_SECRET_KEY: ${TALKLOOM_SECRET_KEY:?make one with openssl rand -hex 32}
    TALKLOOM_PROXIES: &proxy-address 172.30.77.2
    DATABASE_URL: postgres://talkloom:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres/talkloom
    REDIS_URL: redis://:${REDIS_PASSWORD:?make one with openssl rand -hex 32}@redis:6379/0
  cap_drop: [ALL]
  cap_add: [SYS_PTRACE] # makes Docker allow pidfd_getfd, which confining scripts needs; no script gets it
  security_opt: ["no-new-privileges:true"]
  networks: [front, back]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  # Their own volumes hold only what can be made again, such as downloaded embedding models.
  server-1:
    <<: *talkloom
    volumes: ["server-1:/data"]

  server-2:
    <<: *talkloom
    volumes: ["server-2:/data"]

  worker:
    <<: *talkloom
    command: [talkloom, worker]
    healthcheck: { disable: true } # the image's check asks a server
    volumes: ["worker:/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: talkloom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, talkloom]
      interval: 5s
      start_period: 1m
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [back]

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"] # it holds nothing that must last
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
    networks: [back]

  proxy:
    image: caddy:2
    restart: unless-stopped
    stop_grace_period: 11m
    environment:
      TALKLOOM_URL: ${TALKLOOM_URL}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "proxy:/data"]
    networks:
      front: { ipv4_address: *proxy-address }

networks:
  front:
    ipam:
      config: [{ subnet: 172.30.77.0/24, ip_range: 172.30.77.128/25 }] # no other container gets the proxy's address
  back:
    internal: true

volumes:
  server-1:
  server-2:
  worker:
  postgres:
  proxy:
