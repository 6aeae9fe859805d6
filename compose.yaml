# The site behind Caddy, which gets its certificate. docs/containers.md gives the steps.
name: valuesite

services:
  site:
    build: .
    # Every setting and key in .env reaches the site. These may come from the shell instead.
    env_file:
      - path: .env
        required: false
    environment:
      VALUESITE_HOSTS: &hosts ${VALUESITE_HOSTS:?put your host name in .env, as VALUESITE_HOSTS=quiz.example.org}
      AI_GATEWAY_API_KEY:
      OPENAI_API_KEY:
      OPENROUTER_API_KEY:
      # Whatever .env says, or the database would be lost with the container.
      VALUESITE_DATA: /data
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    # The worker first stores the replies that are on their way.
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2.11
    user: "10002:10002"
    # Caddy wants spaces between host names, where the site also takes commas.
    command:
      - sh
      - -c
      - VALUESITE_HOSTS=$$(echo "$$VALUESITE_HOSTS" | tr , ' ') exec caddy run --config /etc/caddy/Caddyfile
    environment:
      VALUESITE_HOSTS: *hosts
      VALUESITE_UPSTREAM: site:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [site]
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]

volumes:
  data:
  # Caddy's own. It needs no back-up.
  certificates:
