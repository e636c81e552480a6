name: easy-peasy

services:
  bot:
    build: .
    env_file: .env
    environment:
      # These win over .env, whose paths and ports are meant for the machine outside.
      EASY_PEASY_DB: /data/easy-peasy.db
      EASY_PEASY_BACKUP_FOLDER: /data/backups
      EASY_PEASY_METRICS_PORT: "9464"
      EASY_PEASY_METRICS_HOST: 127.0.0.1
    volumes:
      - data:/data
      # For backups on another disk, name a folder there that user 10001 owns.
      # - /mnt/other/easy-peasy:/data/backups
    # Docker restarts the bot after a reboot. After a crash, keep_running.py does, with a back-off.
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9464/health")
      interval: 1m
      timeout: 10s
      start_period: 1m
    logging:
      driver: local

volumes:
  data:
