# The creatures' own business: what they decide, trade, lack and owe.
# docs/extending.md explains `words` and `news`.

decision:
  words:
    title: "{{ creature | who }} decides"
    line: "{% if buy != 'none' %}Bid for {{ buy }}{% if sell != 'none' %}, offered {{ sell }}{% endif %}{% elif sell != 'none' %}Offered {{ sell }}{% else %}Sat this one out{% endif %}."
    note: "{% for topic, answer in answers.items() %}{{ topic | capitalize }}: {{ answer }}. {% endfor %}{% if social != 'none' %}Chose to {{ social | replace(':', ' ') }}.{% endif %}"

market:
  words:
    title: "The market clears"
    line: "{% for one in trades %}{{ one.creature | who }} {{ 'buys' if one.side == 'buy' else 'sells' }} {{ one.qty }} {{ one.good }} at {{ one.price }}. {% else %}Nothing changes hands.{% endfor %}"
  news:
    bought:
      weight: 15
      headlines: ["{creature} carries off {qty} {good}", "Brisk trade in {good}", "{creature} stocks up on {good}", "Baskets out: {creature} is buying {good}", "A quiet day, unless you sell {good}", "{creature} haggles an hour for {good}"]
    sold:
      weight: 9
      headlines: ["Only the pedlar wants {creature}'s {good}", "{creature} lets {good} go for a song"]
    still:
      weight: 1
      headlines: ["Nothing stirs on market day", "The stalls stand idle, and the wind does the talking"]

hardship:
  words:
    title: "A hard night"
    line: "{% if hungry %}Hungry: {{ hungry | who }}. {% endif %}{% if cold %}Cold: {{ cold | who }}.{% endif %}"
  news:
    cold:
      weight: 14
      headlines: ["A cold night for {creature}", "No smoke from {creature}'s chimney"]
    hungry:
      weight: 13
      headlines: ["A thin supper for {creature}", "{creature} goes to bed hungry"]

repayment:
  words:
    title: "A debt is repaid"
    line: "{{ creature | who }} pays {{ lender | who }} {{ amount | counted('pebble') }}."
  news:
    repayment:
      weight: 24
      headlines: ["{creature} pays {lender} {amount} pebbles, in full", "Debt settled: {creature} hands {lender} {amount}"]

default:
  words:
    title: "A debt goes bad"
    line: "{{ creature | who }} cannot pay {{ lender | who }}, and is {{ amount | counted('pebble') }} short."
  news:
    default:
      weight: 55
      headlines: ["{creature} defaults, {amount} pebbles short", "{creature} cannot pay {lender}"]
      by: creature
      lines: ["Turn me upside down if you like. That is all there is."]
