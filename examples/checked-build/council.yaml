engines:
  builder:
    model: smollm2-1.7b
    params_b: 1.7
    profile: {context: 2048, temperature: 0.3, max_reasoning_tokens: 0}
    local: {repo: HuggingFaceTB/SmolLM2-1.7B-Instruct}
narrator: instinct
curator: instinct
local_server: onnx
