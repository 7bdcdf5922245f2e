# A model's quirks. The fields are those of ttwcore.contracts.chat.Profile.
default: {}
smollm2: {context: 4096, max_tokens: 100, temperature: 0.7}
# A tuned trader knows the rules, so its prompt leaves them out.
tuned: {context: 4096, max_tokens: 64, temperature: 0.6, prompt: terse}
qwen: {context: 8192}
# MiniCPM-2B's template prints system text with no role marker.
minicpm: {context: 4096, system_role: false}
minicpm3: {context: 8192}
nemotron: {context: 4096, stop: ["<extra_id_1>"]}
# gpt-oss reasons first, and sends null content if the cap runs out meanwhile.
gpt-oss: {context: 16384, reasoning_effort: low, reasoning_tokens: 1024}
