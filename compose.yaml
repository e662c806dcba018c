# Put DISCORD_TOKEN in .env, then: docker compose up --detach --build
services:
  serum:
    build: .
    env_file: .env
    volumes:
      - data:/data
    # Docker restarts quickly. In a crash loop, Serum itself stops short of Discord's daily logins.
    restart: unless-stopped
    # After SIGTERM the bot needs a moment to finish what it has accepted.
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL

volumes:
  data:
