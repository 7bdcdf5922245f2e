# The tuned trader beside the stock models: ttw eval --council bench/traders.yaml
engines:
  tuned:
    model: ttw-trader-135m
    params_b: 0.135
    profile: tuned
    local: {repo: HuggingFaceTB/SmolLM2-135M-Instruct, adapter: ttw-trader-135m}
  stock-135m:
    model: smollm2-135m
    params_b: 0.135
    profile: smollm2
    local: {repo: HuggingFaceTB/SmolLM2-135M-Instruct}
  stock-360m:
    model: smollm2-360m
    params_b: 0.36
    profile: smollm2
    local: {repo: HuggingFaceTB/SmolLM2-360M-Instruct}
turn_deadline_s: 300
