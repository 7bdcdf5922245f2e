# A model's quirks. The fields are those of ttwcore.contracts.chat.Profile.
default: {}
# With max_reasoning_tokens: 0, a reply that rambles is never taken for thinking and asked again.
smollm2: {context: 4096, max_tokens: 100, temperature: 0.7, max_reasoning_tokens: 0}
# A tuned mind knows the rules and the tempers, so its prompt holds only the facts of the day.
brief: {context: 512, max_tokens: 96, temperature: 0.5, prompt: brief, max_reasoning_tokens: 0}
# A tuned trader makes only the choices of the first rules.
tuned:
  context: 4096
  max_tokens: 64
  temperature: 0.6
  prompt: terse
  taught: [buy, sell, social, loan, tip, bribe, pact, corner, heron]
  max_reasoning_tokens: 0
qwen: {context: 8192}
# MiniCPM-2B's template prints system text with no role marker.
minicpm: {context: 4096, system_role: false}
minicpm3: {context: 8192}
nemotron: {context: 4096, stop: ["<extra_id_1>"]}
# gpt-oss reasons first, and sends null content if the cap runs out meanwhile.
gpt-oss: {context: 16384, reasoning_effort: low, reasoning_tokens: 1024}
