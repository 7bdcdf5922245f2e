# Four models from four labs, 28.3B in all, each on its own vLLM server.
# `hosted` is what infra/modal/app.py deploys and `ttw cost` prices.
engines:
  # To seat a tuned trader: model: ttw-trader-0.5b, profile: brief, and in `hosted`
  # repo: Qwen/Qwen2.5-0.5B-Instruct and adapter: the folder that `ttw train` wrote.
  trader:
    model: Qwen/Qwen2.5-0.5B-Instruct
    params_b: 0.49
    profile: qwen
    url_env: TTW_TRADER_URL
    api_key_env: TTW_ENGINE_KEY
    sleeps_after_s: 300
    hosted: {gpu: L4, memory_gib: 8}
  # To swap: model: openbmb/MiniCPM3-4B, params_b: 4, profile: minicpm3.
  minicpm:
    model: openbmb/MiniCPM-2B-sft-bf16
    params_b: 2.7
    profile: minicpm
    url_env: TTW_MINICPM_URL
    api_key_env: TTW_ENGINE_KEY
    sleeps_after_s: 300
    hosted: {gpu: L4, trust_remote_code: true}
  nemotron:
    model: nvidia/Nemotron-Mini-4B-Instruct
    params_b: 4.19
    profile: nemotron
    url_env: TTW_NEMOTRON_URL
    api_key_env: TTW_ENGINE_KEY
    sleeps_after_s: 300
    hosted: {gpu: L4}
  gpt-oss:
    model: openai/gpt-oss-20b
    params_b: 20.9
    profile: gpt-oss
    url_env: TTW_GPT_OSS_URL
    api_key_env: TTW_ENGINE_KEY
    sleeps_after_s: 300
    hosted: {gpu: L4, memory_gib: 32, batch: 16}
cast: {mossback: trader, pip: trader, bramble: minicpm, fenn: nemotron, oona: gpt-oss}
default: gpt-oss
narrator: gpt-oss
curator: gpt-oss
turn_deadline_s: 60
token_budget: 500000
