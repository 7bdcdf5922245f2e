# The Patron's words, and its promises.
# docs/extending.md explains `words` and `news`.

talk:
  words:
    title: "You {{ {'apologise': 'apologise to', 'promise': 'make a promise to', 'boast': 'boast to', 'offer': 'make an offer to', 'chat': 'chat with'}.get(act, act) }} {{ creature | who }}"
    line: "{{ effect }}"
    details: |
      You: “{{ text }}”
      {{ creature | who }}: “{{ reply }}”

promise_settled:
  beat: 4
  words:
    title: "You have {{ 'kept' if kept else 'broken' }} your promise to {{ creature | who }}"
    line: "You promised {{ text }}."

goodwill:
  words:
    title: "{{ creature | who }} adds a little extra"
    line: "Your words are worth {{ amount | counted('pebble') }} to it."
