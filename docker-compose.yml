# Closebook for a team. docs/deployment.md says how to start it.
name: closebook

x-closebook: &closebook
  build: .
  init: true
  restart: unless-stopped
  environment:
    CLOSEBOOK_DATABASE_URL: postgres://closebook:${CLOSEBOOK_DB_PASSWORD:?Set it in .env}@postgres/closebook
    TEMPORAL_ADDRESS: temporal:7233
    CLOSEBOOK_PUBLIC_URL: ${CLOSEBOOK_PUBLIC_URL:-http://127.0.0.1:8480}
  # Mail, webhook and connector settings.
  env_file:
    - path: .env
      required: false
  volumes:
    - originals:/originals
  depends_on:
    postgres: { condition: service_healthy }
    temporal-namespace: { condition: service_completed_successfully }

x-postgres: &postgres
  image: postgres:16
  restart: unless-stopped
  healthcheck:
    test: ["CMD-SHELL", "pg_isready -h 127.0.0.1 -U $$POSTGRES_USER"]
    interval: 5s
    retries: 30

services:
  api:
    <<: *closebook
    command: [api, --host, 0.0.0.0]
    ports: ["127.0.0.1:8480:8480"]
    healthcheck:
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:8480/api/v1/health/ready').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 15s
      start_period: 60s

  worker:
    <<: *closebook
    command: [worker, --metrics, "0.0.0.0:9464"]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/metrics').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 15s
      start_period: 60s

  postgres:
    <<: *postgres
    environment:
      POSTGRES_USER: closebook
      POSTGRES_PASSWORD: ${CLOSEBOOK_DB_PASSWORD:?Set it in .env}
    volumes:
      - ledger:/var/lib/postgresql/data

  # Temporal has a server of its own, so that it holds no key to the ledger.
  temporal-postgres:
    <<: *postgres
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: ${WORKFLOW_DB_PASSWORD:?Set it in .env}
    volumes:
      - workflows:/var/lib/postgresql/data

  temporal-schema:
    image: temporalio/admin-tools:1.30.1
    environment:
      SQL_PASSWORD: ${WORKFLOW_DB_PASSWORD:?Set it in .env}
    entrypoint: [/bin/sh, -ec]
    command:
      - |
        prepare() {
          tool="temporal-sql-tool --plugin postgres12 --ep temporal-postgres -u temporal -p 5432 --db $$1"
          $$tool create
          $$tool setup-schema -v 0.0
          $$tool update-schema -d /etc/temporal/schema/postgresql/v12/$$2/versioned
        }
        prepare temporal temporal
        prepare temporal_visibility visibility
    depends_on:
      temporal-postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.30.1
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: temporal-postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: ${WORKFLOW_DB_PASSWORD:?Set it in .env}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: config/dynamicconfig/closebook.yaml
    configs:
      - source: temporal-limits
        target: /etc/temporal/config/dynamicconfig/closebook.yaml
    healthcheck:
      test: [CMD, nc, -z, localhost, "7233"]
      interval: 5s
      retries: 60
    depends_on:
      temporal-schema: { condition: service_completed_successfully }

  temporal-namespace:
    image: temporalio/admin-tools:1.30.1
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    entrypoint: [/bin/sh, -ec]
    command:
      - |
        until temporal operator cluster health; do sleep 2; done
        temporal operator namespace describe -n default || temporal operator namespace create -n default --retention 30d
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    image: temporalio/ui:2.34.0
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      # It has no login, so it only shows.
      TEMPORAL_DISABLE_WRITE_ACTIONS: "true"
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      temporal: { condition: service_healthy }

configs:
  temporal-limits:
    content: |
      limit.maxIDLength:
        - value: 255

volumes:
  ledger:
  workflows:
  originals:
