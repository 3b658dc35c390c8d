# One server for a class: docker compose up
services:
  app:
    extends: { file: deploy/app.yaml, service: app }
    ports: ["${GENMODEL_PORT:-8501}:8501"]
volumes:
  classes:
