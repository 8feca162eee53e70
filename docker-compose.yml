services:
  server:
    build:
      context: .
      dockerfile: server/Dockerfile
    ports:
      - "7474:7474"
    volumes:
      - games:/data
    restart: unless-stopped

volumes:
  games:
