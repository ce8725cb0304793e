name: knight-distance
services:
  knight-distance:
    build: ..
    image: knight-distance
    # Other services in this project call http://knight-distance:8080.
    ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    environment: { KNIGHT_DISTANCE_WORKERS: "2" }
    # docs/operations.md has the rule for this, under "Sizing".
    mem_limit: 1536m
    # Above twice --deadline and two seconds.
    stop_grace_period: 25s
    logging: { driver: local, options: { max-size: 10m, max-file: "3" } }
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
