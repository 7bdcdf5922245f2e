# The Patron's moves, and what comes of them.
# docs/extending.md explains `words` and `news`.

move_queued:
  words:
    title: "{{ move.label() }}"
    line: "It is queued for the next turn."

move_cancelled:
  words:
    title: "Move {{ id }} is cancelled"

move:
  words:
    title: "{{ move.label() }}"
    line: "{% if cost.purse %}It takes {{ cost.purse | counted('pebble') }} from your purse.{% endif %}"

move_dropped:
  beat: 0
  words:
    title: "Not played: {{ move.label() }}"
    line: "{{ reason[:1] | upper ~ reason[1:] }}."

answer:
  beat: 2
  words:
    title: "{{ creature | who }} {% if answer in ('accept', 'refuse', 'believe', 'doubt', 'pocket', 'counter') %}{{ answer }}s{% else %}says {{ answer }} to{% endif %} your {{ {'whisper': 'tip', 'lend': 'loan', 'broker': 'pact'}.get(kind, kind) }}"
    line: "{% if say %}“{{ say }}”{% else %}Not a word is said.{% endif %}"

loan:
  words:
    title: "A loan is made"
    line: "{{ creature | who }} borrows {{ amount }} at {{ interest }}%, due on turn {{ due }}."
  news:
    loan:
      weight: 32
      headlines: ["{creature} borrows {amount} from the Patron at {interest}%", "The Patron backs {creature}'s venture with {amount} pebbles", "{creature} signs for {amount}, due on turn {due}"]
      by: creature
      lines: ["You will have it back. What could go wrong?", "Big plans, Patron. Big plans."]

tip_paid:
  beat: 4
  words:
    title: "Your tip came true"
    line: "{{ creature | who }} made {{ gain }} on {{ good }}, and slips you {{ share }}."

tip_wasted:
  words:
    title: "Your tip was wasted"
    line: "It came true for {{ good }}, but {{ creature | who }} had not believed it."

tip_exposed:
  words:
    title: "A false tip is exposed"
    line: "{{ creature | who }} {% if believed %}believed the Patron about {{ good }}, and {{ 'gained' if loss < 0 else 'lost' }} {{ loss | abs }}{% else %}was right to doubt the Patron about {{ good }}{% endif %}."
  news:
    tip_exposed:
      weight: 63
      headlines: ["The Patron's {good} tip was a lie, and {creature} is out of pocket", "{creature} bet on the Patron's word about {good}, and lost"]
      by: creature
      lines: ["You looked me in the eye and said {good}.", "I believed you. I shall not make that mistake twice."]
    tip_doubted:
      weight: 42
      headlines: ["{creature} was right to doubt the Patron on {good}"]
      by: creature
      lines: ["I knew that it smelled wrong."]

short_closed:
  beat: 0
  words:
    title: "Your short on {{ good }} is closed"
    line: "{% if profit > 0 %}You walk away {{ profit | counted('pebble') }} richer. Somebody will have noticed.{% else %}The exchange keeps {{ -profit }} of your pebbles.{% endif %}"

killing:
  words:
    title: "The Patron makes a killing"
    line: "A well-timed short on {{ good }} pays {{ gain }}."
  news:
    killing:
      weight: 66
      headlines: ["Patron clears {gain} as {good} sellers weep", "A well-timed bet against {good} pays the Patron {gain}", "Who knew? The Patron takes {gain} from the fall in {good}"]
      by: maker
      in_absence: ["Such a stir in {good}, and its stall still shuttered. I make a note."]
      lines: ["That was my living, Patron. You knew.", "My {good} fell, and you were standing underneath with a basket."]

margin_call:
  words:
    title: "Margin call"
    line: "The exchange closes the Patron's short on {{ good }}, at a loss of {{ loss }}."
  news:
    margin_call:
      weight: 78
      headlines: ["Margin call: the Patron's bet against {good} blows up", "Margin call on {good}: the Patron loses {loss}", "A margin call, and the exchange seizes the Patron's {good} short"]
      by: maker
      in_absence: ["Such a stir in {good}, and its stall still shuttered. I make a note."]
      lines: ["Bet against my {good} again. Please.", "I am told that it is called a margin. I like it."]

dump:
  words:
    title: "A dump"
    line: "{{ creature | who }} floods the market with {{ good }}."
  news:
    dump:
      weight: 50
      headlines: ["{creature} floods the market with {good}", "Everything must go: {creature} dumps {good}"]
      by: creature
      lines: ["Why? No reason. A sudden dislike of {good}."]

corner_opened:
  words:
    title: "Your corner opens"
    line: "{{ creature | who }} hoards {{ qty }} {{ good }}, bought for {{ cost }}."

corner_sold:
  words:
    title: "A hoard is sold"
    line: "{{ creature | who }} sells the {{ good }}, and the Patron {{ 'loses' if gain < 0 else 'gains' }} {{ gain | abs }}."
  news:
    corner_won:
      weight: 62
      headlines: ["{creature} unloads a mountain of {good}; the Patron gains {gain}", "The corner in {good} pays the Patron {gain}"]
      by: creature
      lines: ["Shortage? I had plenty. That was the shortage.", "My share, Patron, and then we never met."]
    corner_lost:
      weight: 46
      headlines: ["The Patron's corner in {good} ends with a whimper", "{creature} sells off the {good} that nobody wanted"]
      by: creature
      lines: ["My whole house smells of {good}, and for what?"]
