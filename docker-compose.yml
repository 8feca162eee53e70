# docs/hosting.md explains the variables, which can stand in a file .env beside this one.
services:
  server:
    build:
      context: .
      dockerfile: server/Dockerfile
    environment:
      BOARDROOM_NAME: ${BOARDROOM_NAME:-}
      BOARDROOM_PASSWORD: ${BOARDROOM_PASSWORD:-}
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
    networks:
      default:
        ipv4_address: 172.29.74.2
    volumes:
      - ./server/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [server]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.74.0/24
          ip_range: 172.29.74.128/25

volumes:
  games:
  certificates:
