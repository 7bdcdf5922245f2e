# The stock models that the arena and the lines are measured on.
engines:
  smollm2-135m:
    model: smollm2-135m
    params_b: 0.135
    profile: smollm2
    concurrency: 1
    local: {repo: HuggingFaceTB/SmolLM2-135M-Instruct}
  smollm2-360m:
    model: smollm2-360m
    params_b: 0.36
    profile: smollm2
    concurrency: 1
    local: {repo: HuggingFaceTB/SmolLM2-360M-Instruct}
  smollm2-1_7b:
    model: smollm2-1.7b
    params_b: 1.7
    profile: smollm2
    concurrency: 1
    local: {repo: HuggingFaceTB/SmolLM2-1.7B-Instruct}
default: smollm2-1_7b
turn_deadline_s: 600
