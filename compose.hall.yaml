# Several servers for a lecture hall: docker compose -f compose.hall.yaml up
# Each needs a processor core. To add one, copy a replica's line and add it to REPLICAS.
services:
  replica1: { extends: { file: deploy/app.yaml, service: app } }
  replica2: { extends: { file: deploy/app.yaml, service: app } }
  replica3: { extends: { file: deploy/app.yaml, service: app } }
  caddy:
    image: caddy:2.11.4-alpine
    restart: unless-stopped
    read_only: true
    tmpfs: [/config, /data]
    mem_limit: 512m
    ports: ["${GENMODEL_PORT:-8501}:8501"]
    environment:
      REPLICAS: replica1:8501 replica2:8501 replica3:8501
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro,z"]
volumes:
  classes:
