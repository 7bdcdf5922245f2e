# Bets, approaches, clues and agendas.
# docs/extending.md explains `words` and `news`.

bet:
  words:
    title: "{{ creature | who }} places a bet"
    line: "It stakes {{ amount | counted('pebble') }} on the next legend."

bet_settled:
  words:
    title: "{{ creature | who }} {{ 'wins' if gain > 0 else 'loses' }} a bet"
    line: "It bet that {{ good }} would {{ 'rise' if rising else 'fall' }}, and {{ 'gains' if gain > 0 else 'loses' }} {{ gain | abs }}."
  news:
    bet_won:
      weight: 30
      headlines: ["{creature} wins {amount} on {good}", "A good bet on {good} pays {creature} {amount}"]
    bet_lost:
      weight: 31
      headlines: ["{creature} loses {amount} on {good}", "A bad bet on {good} costs {creature} {amount}"]

claim_settled:
  words:
    title: "{{ creature | who }}'s word was {{ 'true' if held else 'false' }}"
    line: "{{ creature | who }} told {{ listener | who }} that {{ good }} would {{ 'rise' if rising else 'fall' }}."
  news:
    claim_false:
      weight: 44
      headlines: ["{creature}'s tale about {good} was false, as {listener} now knows", "{creature} misled {listener} about {good}"]

approach:
  words:
    title: "{{ creature | who }} comes to you"
    line: "{{ text }}"
    note: "Answer before turn {{ expires }} closes."

approach_closed:
  words:
    title: "{% set what = {'plea': 'plea', 'tip': 'tip', 'secret': 'offer of a secret', 'counter': 'counter-offer'}.get(kind, kind) %}{% if choice == 'lapse' %}{{ creature | who }}'s {{ what }} lapses{% else %}You {{ choice }} {{ creature | who }}'s {{ what }}{% endif %}"
    line: "{{ text }}"

tip_bought:
  words:
    title: "{{ creature | who }} tells you"
    line: "On turn {{ due }} the price of {{ good }} will {{ 'soar' if rising else 'crash' }}."
    note: "So it says."

scheme:
  words:
    title: "{{ other | who }} {{ 'accepts' if accepted else 'refuses' }} {{ creature | who }}"
    line: "{{ creature | who }} asked {{ amount }} {{ {'plea': 'as a loan', 'partnership': 'for a joint venture', 'tip': 'for a tip'}.get(kind, 'for its silence') }}."
  news:
    scheme_plea:
      weight: 22
      headlines: ["{other} lends {creature} {amount} pebbles"]
    scheme_partnership:
      weight: 24
      headlines: ["{other} puts {amount} into {creature}'s venture", "{creature} and {other} go into business"]
    scheme_tip:
      weight: 26
      headlines: ["{creature} sells {other} a word about the future"]
    scheme_blackmail:
      weight: 45
      headlines: ["{other} pays {creature} {amount} to keep quiet"]

partnership_settled:
  words:
    title: "{{ creature | who }} {{ 'shares the takings' if honest else 'cheats' }}"
    line: "Of the {{ amount }} put in, {{ partner | who }} gets back {{ paid }}."
  news:
    partnership_shared:
      weight: 27
      headlines: ["{creature}'s venture pays {partner} {paid}"]
    partnership_cheated:
      weight: 65
      headlines: ["{creature} cheats {partner}: {paid} back out of {amount}", "{creature} keeps the takings, and {partner} gets {paid}"]
      by: creature
      lines: ["Expenses were higher than foreseen.", "Partners? I do not recall signing anything."]

clue:
  words:
    title: "A clue"
    line: "{{ creature | who }} {{ text }}."
  news:
    clue:
      weight: 25
      headlines: ["{creature} {text}"]

flight:
  beat: 3
  words:
    title: "{{ creature | who }} has run"
    line: "It takes with it the {{ amount }} that {{ victim | who }} lent."
  news:
    flight:
      weight: 79
      headlines: ["{creature} bolts with {amount} borrowed from {victim}"]
      by: heron
      lines: ["A lender who cannot read a packed trunk has only one creature to blame."]

letter:
  beat: 4
  words:
    title: "An unsigned letter"
    line: "Somebody has written to the Heron about you: {{ heat }} heat."

guess:
  words:
    title: "A note on {{ creature | who }}'s card"
    line: "{% if title %}Your guess: {{ title }}.{% else %}You take your guess back.{% endif %}"

agenda_revealed:
  beat: 4
  words:
    title: "{{ creature | who }}'s secret is out"
    line: "{{ title }}."
    note: "{% if by != creature %}{{ by | who }} gave it away.{% endif %}"

unmasking:
  words:
    title: "{{ creature | who }}: {{ title }}"
    line: "It wanted to {{ wanted }}, and {{ 'did' if achieved else 'failed' }}."
