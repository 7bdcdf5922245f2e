# The frame of a story: its turns, chapters, legends and ending.
# docs/extending.md explains `words` and `news`.

story_opened:
  words:
    title: "The story opens"

twist:
  words:
    title: "This year: {{ title }}"
    line: "{{ text }}"

ledger:
  words:
    title: "Your ledger"
    line: "You are now worth {{ worth | counted('pebble') }}."
    details: |
      {% set causes = {"whisper": "A whisper to @", "short": "The fee for a short on @", "cover": "Closing your bet on @",
        "bribe": "A bribe to @", "broker": "A pact with @ in it", "corner": "The spread on a hoard with @",
        "price": "Prices moved under your bets", "legend": "The legend moved @", "carry": "Holding your short on @",
        "rot": "Rot in your hoard of @", "interest": "Interest from @", "default": "@ defaulted", "flight": "@ ran off with your loan",
        "tip share": "Your share of @'s bet", "tip": "A tip from @", "secret": "A secret from @", "blackmail": "Blackmail by @",
        "counter": "@'s counter-offer", "partnership": "Your venture with @", "cheated": "@ cheated you", "gift": "A present from @", "goodwill": "@'s goodwill",
        "abscond": "@ took a part of your hoard", "squeeze": "@ squeezed a price", "betray": "@'s betrayal moved a price",
        "fine": "The Heron's fine", "exile": "Lost with @'s exile", "banishment": "Forfeited on your banishment", "hex": "Work on a hex"} %}
      {% set of_goods = ("short", "cover", "legend", "carry", "rot") %}
      {% for one in lines %}
      {% set before, named, after = causes.get(one.cause, one.cause | capitalize).partition("@") %}
      {{ before }}{% if named and before %} {% endif %}{% if named %}{{ one.about if one.cause in of_goods else one.about | who }}{% endif %}{% if after[:1] == " " %} {% endif %}{{ after }}: {{ "%+d" % one.change }}
      {% endfor %}

turn_opened:
  words:
    title: "Turn {{ turn }} opens"

turn_closed:
  words:
    title: "Turn {{ turn }} closes"
    line: "Prices: {% for good, price in prices | dictsort %}{{ good }} {{ price }}{% if not loop.last %}, {% endif %}{% endfor %}."

chapter:
  beat: 6
  words:
    title: "A new chapter: {{ name }}"
    line: "{{ objective }}."
    note: "{% if winter %}Every hearth burns double.{% endif %}"
  news:
    chapter_winter:
      weight: 40
      headlines: ["Snow falls on {name}, and every hearth burns double"]
    chapter:
      weight: 28
      headlines: ["A new season: {name}", "The page turns to {name}"]

objective:
  beat: 5
  words:
    title: "{{ name }} is over"
    line: "{{ objective }}: {{ 'done' if met else 'missed' }}."

foresight:
  words:
    title: "You foresee: {{ title }}"
    line: "On turn {{ due }} the price of {{ good }} will {{ 'soar' if rising else 'crash' }}."
    note: "Nobody else is sure of it."

legend:
  beat: 1
  words:
    title: "Legend: {{ title }}"
    line: "{{ story }}"
    note: "The price of {{ good }} went from {{ before }} to {{ price }}. After: {{ history }}."
  news:
    legend_rising:
      weight: 60
      headlines: ["{title}: {good} up from {before} to {price}", "Scramble for {good} as {title} grips the wood", "{title} sends {good} to {price}"]
      by: maker
      in_absence: ["Such a stir in {good}, and its stall still shuttered. I make a note."]
      lines: ["I always said that {good} would have its day.", "Form a queue. No, a longer one.", "Yesterday's price? I do not remember yesterday."]
    legend_falling:
      weight: 60
      headlines: ["{title}: {good} down from {before} to {price}", "Panic in {good} after {title}", "{title} drags {good} to {price}"]
      by: maker
      in_absence: ["Such a stir in {good}, and its stall still shuttered. I make a note."]
      lines: ["It is the same {good} as yesterday. The very same.", "Somebody saw this coming. I should like to know who.", "Nobody panic. That is my job."]

reckoning:
  words:
    title: "The reckoning"
    line: "Every debt and bet is called in."
  news:
    reckoning:
      weight: 30
      headlines: ["The reckoning: every debt and bet is called in"]

ending:
  words:
    title: "The end: {{ title }}"
    line: "{{ text }}"
    note: "Score: {{ score }}"
  news:
    ending:
      weight: 100
      headlines: ["The books are closed: {title}"]
      by: heron
      lines: ["Every ledger ends, Patron. This is how yours does."]
