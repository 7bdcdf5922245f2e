# sh infra/compose/new-env.sh && docker compose up --build --detach
# .env chooses the council and the profile. See docs/operations.md.
name: thousand-token-wood

# The orchestrator builds the image, and the rest share it.
x-ttw: &ttw
  image: thousand-token-wood
  pull_policy: never
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than a turn's deadline, so that a drain is never cut short.
  stop_grace_period: 130s
  logging: {driver: local}
  volumes:
    - &councils ${TTW_COUNCIL_DIR:-./libs/ttwcore/src/ttwcore/data/councils}:/councils:ro

x-observed: &observed
  TTW_LOG_LEVEL: ${TTW_LOG_LEVEL:-}
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT:

x-on-the-bus: &on-the-bus
  <<: *observed
  TTW_COUNCIL: ${TTW_COUNCIL:-instinct}
  TTW_NATS_URL: nats://ttw:${TTW_NATS_PASSWORD:?run infra/compose/new-env.sh}@nats:4222
  TTW_SERVICE_TOKEN: ${TTW_SERVICE_TOKEN:?run infra/compose/new-env.sh}
  TTW_API_URL: http://orchestrator:8700

x-calls-models: &calls-models
  <<: *on-the-bus
  TTW_LOCAL_URL: http://models:11434/v1
  TTW_ENGINE_KEY: ${TTW_ENGINE_KEY:?run infra/compose/new-env.sh}
  TTW_TRADER_URL: ${TTW_TRADER_URL:-http://vllm-trader:8000/v1}
  TTW_MINICPM_URL: ${TTW_MINICPM_URL:-http://vllm-minicpm:8000/v1}
  TTW_NEMOTRON_URL: ${TTW_NEMOTRON_URL:-http://vllm-nemotron:8000/v1}
  TTW_GPT_OSS_URL: ${TTW_GPT_OSS_URL:-http://vllm-gpt-oss:8000/v1}
  TTW_ALIVE_FILE: /tmp/alive

x-links: &links
  # Browsers send *.localhost to this machine, and containers find it by its alias.
  TTW_WIKI_URL: ${TTW_WIKI_URL:-http://wiki.localhost:8701}
  TTW_FORGE_URL: http://forge:3000
  TTW_FORGE_REPO: patron/wood

x-often: &often {interval: 10s, timeout: 5s, retries: 6, start_period: 60s}
x-get: &get "import sys, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(sys.argv[1])"

# A follower has no port. It touches a file for as long as it can use NATS.
x-follower: &follower
  <<: *ttw
  depends_on:
    nats: {condition: service_healthy}
  healthcheck:
    <<: *often
    test: [CMD-SHELL, 'test -n "$$(find "$$TTW_ALIVE_FILE" -mmin -1)"']

x-worker: &worker
  <<: *follower
  command: [ttw, serve, creature-worker]

x-vllm: &vllm
  image: vllm/vllm-openai:v0.33.0
  profiles: [gpu]
  entrypoint: [vllm, serve]
  restart: unless-stopped
  shm_size: 4gb
  environment:
    VLLM_API_KEY: ${TTW_ENGINE_KEY:?run infra/compose/new-env.sh}
    VLLM_SYSTEM_START_DATE: "2026-01-01"
    VLLM_NO_USAGE_STATS: "1"
    VLLM_USE_FLASHINFER_SAMPLER: "0"
    HF_TOKEN:
  volumes: [weights:/root/.cache/huggingface, kernels:/root/.cache/vllm]
  healthcheck:
    <<: *often
    start_period: 15m
    test: [CMD, python3, -c, *get, "http://127.0.0.1:8000/health"]

x-structured: &structured '--structured-outputs-config={"backend":"xgrammar","disable_any_whitespace":true}'

services:
  nats:
    image: nats:2.11-alpine
    command: [nats-server, -c, /etc/ttw/nats.conf, -a, 0.0.0.0, -p, "4222", -m, "8222", -sd, /data]
    restart: unless-stopped
    environment:
      TTW_NATS_PASSWORD: ${TTW_NATS_PASSWORD:?run infra/compose/new-env.sh}
    volumes: [nats:/data, ./infra/compose:/etc/ttw:ro]
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  redis:
    image: redis:8-alpine
    command:
      - redis-server
      - --bind
      - 0.0.0.0
      - --port
      - "6379"
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${TTW_REDIS_PASSWORD:?run infra/compose/new-env.sh}
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${TTW_REDIS_PASSWORD:?run infra/compose/new-env.sh}
    volumes: [redis:/data]
    healthcheck:
      <<: *often
      test: [CMD-SHELL, redis-cli -p 6379 ping | grep -q PONG]

  forge:
    image: codeberg.org/forgejo/forgejo:15-rootless
    entrypoint: [sh, /etc/ttw/forge.sh]
    command: []
    init: true
    restart: unless-stopped
    environment:
      FORGE_HOME: /var/lib/gitea
      FORGE_HOST: 0.0.0.0
      FORGE_PORT: "3000"
      FORGE_ROOT_URL: ${TTW_FORGE_ROOT_URL:-http://localhost:8702/}
      FORGE_PASSWORD: ${TTW_FORGE_PASSWORD:?run infra/compose/new-env.sh}
      FORGE_WEBHOOK_HOSTS: wiki-sync
    ports: ["${TTW_BIND:-127.0.0.1}:8702:3000"]
    volumes: [forge:/var/lib/gitea, ./infra/compose:/etc/ttw:ro]
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/healthz"]

  forge-setup:
    <<: *ttw
    command: [python, -m, ttwcli.stack.forge_setup]
    restart: "no"
    environment:
      TTW_FORGE_URL: http://forge:3000
      TTW_FORGE_PASSWORD: ${TTW_FORGE_PASSWORD:?run infra/compose/new-env.sh}
      TTW_FORGE_TOKEN_FILE: /handover/TTW_FORGE_TOKEN
    volumes: [handover:/handover]
    depends_on:
      forge: {condition: service_healthy}

  # It publishes no port, so that it can be scaled. `api` stands in front of the replicas.
  orchestrator:
    <<: *ttw
    build: .
    command: [ttw, serve, orchestrator]
    environment:
      <<: [*on-the-bus, *links]
      TTW_HOST: 0.0.0.0
      TTW_PORT: "8700"
      TTW_REDIS_URL: redis://:${TTW_REDIS_PASSWORD:?run infra/compose/new-env.sh}@redis:6379/0
      # Docker keeps containers and volumes on one disk, unless it is told otherwise.
      TTW_WATCHED_DIR: /
      TTW_OPERATOR_TOKEN: &operator ${TTW_OPERATOR_TOKEN:?run infra/compose/new-env.sh}
      TTW_TRUSTED_PROXIES: ${TTW_NETWORK:-172.30.87}.2,${TTW_NETWORK:-172.30.87}.3
      TTW_SCENARIO: ${TTW_SCENARIO:-}
      TTW_PUBLIC_RUNS: ${TTW_PUBLIC_RUNS:-}
      TTW_CREATE_LIMIT: ${TTW_CREATE_LIMIT:-}
      TTW_RUN_TTL_DAYS: ${TTW_RUN_TTL_DAYS:-}
    depends_on:
      nats: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *often
      test: [CMD, python, -c, *get, "http://127.0.0.1:8700/readyz"]

  api:
    image: caddy:2.11-alpine
    command: [caddy, run, --config, /etc/ttw/Caddyfile]
    restart: unless-stopped
    environment: {API_HOST: 0.0.0.0, API_PORT: "8080", UPSTREAM: orchestrator, UPSTREAM_PORT: "8700"}
    ports: ["${TTW_BIND:-127.0.0.1}:8700:8080"]
    volumes: [./infra/compose:/etc/ttw:ro]
    networks:
      default: {ipv4_address: "${TTW_NETWORK:-172.30.87}.2"}
    depends_on:
      orchestrator: {condition: service_healthy}
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]

  console:
    <<: *ttw
    command: [ttw, serve, console]
    environment:
      <<: [*observed, *links]
      TTW_HOST: 0.0.0.0
      TTW_PORT: "7860"
      TTW_API_URL: http://orchestrator:8700
      TTW_TRUSTED_PROXIES: ${TTW_TRUSTED_PROXIES:-}
    ports: ["${TTW_BIND:-127.0.0.1}:7860:7860"]
    networks:
      default: {ipv4_address: "${TTW_NETWORK:-172.30.87}.3"}
    depends_on:
      orchestrator: {condition: service_healthy}
    healthcheck:
      <<: *often
      test: [CMD, python, -c, *get, "http://127.0.0.1:7860/healthz"]

  wiki-sync:
    <<: *ttw
    command: [ttw, serve, wiki-sync]
    environment:
      <<: [*on-the-bus, *links]
      TTW_HOST: 0.0.0.0
      TTW_PORT: "8701"
      TTW_DATA_DIR: /data
      TTW_SECRETS_DIR: /handover
      TTW_OPERATOR_TOKEN: *operator
      TTW_FORGE_WEBHOOK_URL: http://wiki-sync:8701/forge/webhook
      TTW_FORGE_WEBHOOK_SECRET: ${TTW_FORGE_WEBHOOK_SECRET:?run infra/compose/new-env.sh}
      TTW_TRUSTED_PROXIES: ${TTW_TRUSTED_PROXIES:-}
    ports: ["${TTW_BIND:-127.0.0.1}:8701:8701"]
    volumes: [wiki:/data, handover:/handover:ro]
    networks:
      default: {aliases: [wiki.localhost]}
    depends_on:
      orchestrator: {condition: service_healthy}
      forge-setup: {condition: service_completed_successfully}
    healthcheck:
      <<: *often
      test: [CMD, python, -c, *get, "http://127.0.0.1:8701/healthz"]

  narrator: {<<: *follower, command: [ttw, serve, narrator], environment: *calls-models}
  curator: {<<: *follower, command: [ttw, serve, curator], environment: *calls-models}

  worker-instinct:
    <<: *worker
    environment: {<<: *on-the-bus, TTW_ENGINE: instinct, TTW_ALIVE_FILE: /tmp/alive}
  worker-trader:
    <<: *worker
    profiles: [cpu, modal, gpu]
    environment: {<<: *calls-models, TTW_ENGINE: trader}
  worker-sage:
    <<: *worker
    profiles: [cpu]
    environment: {<<: *calls-models, TTW_ENGINE: sage}
  worker-elder:
    <<: *worker
    profiles: [cpu]
    environment: {<<: *calls-models, TTW_ENGINE: elder}
  worker-minicpm:
    <<: *worker
    profiles: [modal, gpu]
    environment: {<<: *calls-models, TTW_ENGINE: minicpm}
  worker-nemotron:
    <<: *worker
    profiles: [modal, gpu]
    environment: {<<: *calls-models, TTW_ENGINE: nemotron}
  worker-gpt-oss:
    <<: *worker
    profiles: [modal, gpu]
    environment: {<<: *calls-models, TTW_ENGINE: gpt-oss}

  # The server of the council's local models, built as `ttw up` builds them. It has no password,
  # so it publishes no port.
  models:
    <<: *ttw
    profiles: [cpu]
    command: [python, -m, ttwcli.stack.model_server]
    environment:
      TTW_COUNCIL: ${TTW_COUNCIL:-instinct}
      TTW_HOST: 0.0.0.0
      TTW_PORT: "11434"
      HF_TOKEN:
    volumes: [*councils, models:/cache]
    healthcheck:
      <<: *often
      start_period: 15m
      test: [CMD, python, -c, *get, "http://127.0.0.1:11434/v1/models"]

  vllm-trader:
    <<: *vllm
    command: [Qwen/Qwen2.5-0.5B-Instruct, --host=0.0.0.0, --port=8000,
              --served-model-name=Qwen/Qwen2.5-0.5B-Instruct,
              --max-model-len=8192, --max-num-seqs=32, *structured]
    deploy: {resources: {reservations: {devices: [{driver: nvidia, device_ids: ["0"], capabilities: [gpu]}]}}}
  vllm-minicpm:
    <<: *vllm
    command: [openbmb/MiniCPM-2B-sft-bf16, --host=0.0.0.0, --port=8000,
              --served-model-name=openbmb/MiniCPM-2B-sft-bf16,
              --max-model-len=4096, --max-num-seqs=32, *structured, --trust-remote-code]
    deploy: {resources: {reservations: {devices: [{driver: nvidia, device_ids: ["1"], capabilities: [gpu]}]}}}
  vllm-nemotron:
    <<: *vllm
    command: [nvidia/Nemotron-Mini-4B-Instruct, --host=0.0.0.0, --port=8000,
              --served-model-name=nvidia/Nemotron-Mini-4B-Instruct,
              --max-model-len=4096, --max-num-seqs=32, *structured]
    deploy: {resources: {reservations: {devices: [{driver: nvidia, device_ids: ["2"], capabilities: [gpu]}]}}}
  vllm-gpt-oss:
    <<: *vllm
    command: [openai/gpt-oss-20b, --host=0.0.0.0, --port=8000,
              --served-model-name=openai/gpt-oss-20b,
              --max-model-len=16384, --max-num-seqs=16, *structured]
    deploy: {resources: {reservations: {devices: [{driver: nvidia, device_ids: ["3"], capabilities: [gpu]}]}}}

  # It has no login, so it stays on loopback whatever TTW_BIND says.
  traces:
    image: jaegertracing/all-in-one:1.76.0
    profiles: [traces]
    restart: unless-stopped
    command: [--memory.max-traces=20000]
    environment: {COLLECTOR_OTLP_HTTP_HOST_PORT: "0.0.0.0:4318"}
    ports: ["127.0.0.1:16686:16686"]
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:14269/"]

networks:
  default:
    ipam:
      # The two proxies have fixed addresses, outside the range that is handed out.
      config:
        - subnet: ${TTW_NETWORK:-172.30.87}.0/24
          ip_range: ${TTW_NETWORK:-172.30.87}.128/25

volumes:
  nats:
  redis:
  forge:
  handover:
  wiki:
  models:
  weights:
  kernels:
