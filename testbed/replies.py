"""What models really send back. Each entry: the content, why it stopped, and how it must end."""

GOOD = '{"buy": "none", "sell": "none", "social": "none", "say": "Good morning."}'
DRAFT = '{"buy": "none", "sell": "none", "social": "none", "say": "A draft."}'

REPLIES = {
    "one key, then whitespace": ('{"buy": "none"' + " \n" * 3000, "length", "repaired"),
    "stray newlines and empty fields": (
        '{\n\n"buy": "",\n"sell": "none",\n\n"say": ""}',
        "stop",
        "repaired",
    ),
    "endless generation": ('{"buy": "none", "say": "' + "on and " * 5000, "length", "repaired"),
    "null content": (None, "stop", "fallback"),
    "reasoning used up the cap": (None, "length", "fallback"),
    "reasoning prose": ("We need to decide what to buy. Maybe honey.", "stop", "fallback"),
    "an empty string": ("", "stop", "fallback"),
    "wrapped in Markdown": (f"```json\n{GOOD}\n```", "stop", "repaired"),
    "after an end marker": (f"Thinking of {DRAFT}<|end|>{GOOD}", "stop", "repaired"),
    "question marks and a cut array": ('{"buy": "?", "sell": ["?", ', "length", "fallback"),
    "the schema ignored": ('{"action": "trade", "items": [1, 2]}', "stop", "fallback"),
    "a draft inside think": (f"<think>{DRAFT}</think>{GOOD}", "stop", "repaired"),
    "only a draft": (f"<think>{DRAFT}", "length", "fallback"),
    "think closed but never opened": (f"hmm {DRAFT}</think>\n{GOOD}", "stop", "repaired"),
    "a tag inside a string": (GOOD.replace("Good morning.", "I </think> so."), "stop", "valid"),
    "repeating items": ('{"buy": [' + '"none", ' * 2000, "length", "repaired"),
    "an open fence and no last brace": (f"```json\n{GOOD[:-1]}", "stop", "repaired"),
    "valid, then garbled": ('{"buy": "none", "sell": "no\u4e00\u4e8c]]}}::', "stop", "repaired"),
}
