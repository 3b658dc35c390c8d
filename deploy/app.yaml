# What every container of the app has in common.
services:
  app:
    build: ..
    init: true
    restart: unless-stopped
    read_only: true
    tmpfs: ["/tmp:size=64m"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1536m
    stop_grace_period: 5s
    environment:
      GENMODEL_TABLES: /tables
      GENMODEL_ADDRESS: ${GENMODEL_ADDRESS:-}
      GENMODEL_PUBLISHED_PORT: ${GENMODEL_PORT:-8501}
      GENMODEL_SITE: ${GENMODEL_SITE:-}
      STREAMLIT_SERVER_BASE_URL_PATH: ${STREAMLIT_SERVER_BASE_URL_PATH:-}
    # z relabels the directory for SELinux, and has no effect elsewhere.
    volumes: ["../class-tables:/tables:ro,z", "classes:/srv/classes"]
