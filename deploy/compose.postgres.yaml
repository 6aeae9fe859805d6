# PostgreSQL in place of SQLite, on top of compose.yaml. docs/containers.md gives the steps.
services:
  site:
    environment:
      DATABASE_URL: postgres://valuesite@database/valuesite
      # Not in the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a password for the database in .env}
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: valuesite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password for the database in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that first sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, valuesite]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  database:
