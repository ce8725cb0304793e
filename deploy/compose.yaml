name: knight-distance
services:
  knight-distance:
    build: ..
    image: knight-distance
    # Other services in this project call http://knight-distance:8080.
    ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    # There is no CPU limit, because one of 2 would stop the start on a host with one CPU.
    environment: { KNIGHT_DISTANCE_WORKERS: "2" }
    # 1.5 times --max-memory, 75 KiB for each of --max-connections, and 32 MiB.
    mem_limit: 1536m
    # Above twice --deadline and two seconds.
    stop_grace_period: 25s
    logging: { driver: local, options: { max-size: 10m, max-file: "3" } }
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
