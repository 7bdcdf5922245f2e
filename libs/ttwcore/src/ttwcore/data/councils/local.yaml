# Small models on this machine's CPU. `ttw up` fetches and serves them.
engines:
  trader:
    model: ttw-schemer-135m
    params_b: 0.135
    profile: brief
    concurrency: 4
    local: {repo: HuggingFaceTB/SmolLM2-135M-Instruct, adapter: ttw-schemer-135m}
  sage:
    model: ttw-sage-135m
    params_b: 0.135
    profile: brief
    concurrency: 4
    local: {repo: HuggingFaceTB/SmolLM-135M-Instruct, adapter: ttw-sage-135m}
  # For a workshop, another cast, or a model in the Patron's seat. The wood needs none of it.
  elder:
    model: smollm2-360m
    params_b: 0.36
    profile: smollm2
    concurrency: 2
    local: {repo: HuggingFaceTB/SmolLM2-360M-Instruct, on_demand: true}
cast: {mossback: sage, pip: trader, bramble: trader, fenn: trader, oona: sage}
default: elder
# The ticker tells the news: the elder is seldom as true. See docs/talk.md.
narrator: instinct
curator: elder
local_server: onnx
turn_deadline_s: 120
