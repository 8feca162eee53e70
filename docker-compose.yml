# docs/hosting.md and docs/several-nodes.md explain the variables, which can stand in a file .env beside this one.
services:
  server:
    build:
      context: .
      dockerfile: server/Dockerfile
    environment:
      BOARDROOM_NAME: ${BOARDROOM_NAME:-}
      BOARDROOM_PASSWORD: ${BOARDROOM_PASSWORD:-}
      BOARDROOM_NO_PASSWORD: ${BOARDROOM_NO_PASSWORD:-}
      BOARDROOM_PUBLIC_ADDRESS: ${BOARDROOM_DOMAIN:+boardrooms://${BOARDROOM_DOMAIN}}
      BOARDROOM_TRUSTED_PROXIES: 172.29.74.2
      # A container's announcements never leave its own network.
      BOARDROOM_ANNOUNCE: "false"
    ports:
      # With a domain, players come through Caddy, and the plain port is for this machine alone.
      - "${BOARDROOM_DOMAIN:+127.0.0.1:}7474:7474"
    volumes:
      - games:/data
    restart: unless-stopped

  caddy:
    profiles: [caddy]
    image: caddy:2
    environment:
      BOARDROOM_DOMAIN: ${BOARDROOM_DOMAIN:-localhost}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"  # Caddy announces HTTP/3.
    networks:
      default:
        ipv4_address: 172.29.74.2
    volumes:
      - ./server/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [server]
    restart: unless-stopped

  # Two nodes on PostgreSQL, in place of the two above: docker compose --profile cluster up -d balancer
  postgres:
    profiles: [cluster]
    image: postgres:17
    environment:
      POSTGRES_USER: boardroom
      POSTGRES_PASSWORD: ${BOARDROOM_DATABASE_PASSWORD:-boardroom}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, boardroom]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
    restart: unless-stopped

  node1: &node
    profiles: [cluster]
    build:
      context: .
      dockerfile: server/Dockerfile
    environment:
      BOARDROOM_DATABASE: postgresql://boardroom@postgres/boardroom
      PGPASSWORD: ${BOARDROOM_DATABASE_PASSWORD:-boardroom}
      BOARDROOM_NAME: ${BOARDROOM_NAME:-}
      BOARDROOM_PASSWORD: ${BOARDROOM_PASSWORD:-}
      BOARDROOM_NO_PASSWORD: ${BOARDROOM_NO_PASSWORD:-}
      BOARDROOM_PUBLIC_ADDRESS: ${BOARDROOM_DOMAIN:+boardrooms://${BOARDROOM_DOMAIN}}
      BOARDROOM_TRUSTED_PROXIES: 172.29.74.3
      BOARDROOM_ANNOUNCE: "false"
    volumes:
      - games:/data
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  node2: *node

  balancer:
    profiles: [cluster]
    image: caddy:2
    environment:
      BOARDROOM_DOMAIN: ${BOARDROOM_DOMAIN:-localhost}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"  # Caddy announces HTTP/3.
    networks:
      default:
        ipv4_address: 172.29.74.3
    volumes:
      - ./server/nodes.Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [node1, node2]
    restart: unless-stopped

networks:
  default:
    # Without it, Docker relays all IPv6 players from its gateway, and they share one address's limits and bans.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.74.0/24
          ip_range: 172.29.74.128/25

volumes:
  games:
  certificates:
  database:
