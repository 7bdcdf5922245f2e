# Small models on this machine's CPU. `ttw up` fetches and serves them.
engines:
  trader:
    model: ttw-trader-135m
    params_b: 0.135
    profile: tuned
    concurrency: 2
    local: {repo: HuggingFaceTB/SmolLM2-135M-Instruct, adapter: ttw-trader-135m}
  elder:
    model: smollm2-360m
    params_b: 0.36
    profile: smollm2
    concurrency: 2
    local: {repo: HuggingFaceTB/SmolLM2-360M-Instruct}
cast: {mossback: trader, pip: trader, bramble: trader, fenn: trader, oona: elder}
default: elder
# The ticker tells the news: the elder is seldom as true. See docs/talk.md.
narrator: instinct
voice: elder
curator: elder
turn_deadline_s: 120
