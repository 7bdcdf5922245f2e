# A caravan stop in the desert: four traders, a shorter year, rarer and wilder legends, three moves
# a turn and a stricter court. Try it with `ttw up --scenario examples/salt-road/scenario.yaml`.
extends: wood
name: salt-road

goods:
  oil: {price: 14, rot: 0, food: false}   # what is not food is burned every night
  dates: {price: 18, rot: 1, food: true}
  melons: {price: 26, rot: 14, food: true}
  millet: {price: 19, rot: 3, food: true}

creatures:
  saffi:
    title: Saffi the camel
    temper: patient, and forgets nothing that she has carried
    makes: dates
    harvest: 5
    forgives_every: 5
    traits: {trust: 40, greed: 30, loyalty: 80, chatter: 20, spite: 75}
  tik:
    title: Tik the jerboa
    temper: jumps at every shadow and every bargain
    makes: millet
    harvest: 5
    forgives_every: 1
    traits: {trust: 90, greed: 50, loyalty: 40, chatter: 85, spite: 25}
  ghast:
    title: Ghast the vulture
    temper: waits for others to fail, and calls it prudence
    makes: oil
    harvest: 6
    forgives_every: 4
    traits: {trust: 20, greed: 95, loyalty: 10, chatter: 35, spite: 80}
  lume:
    title: Lume the gecko
    temper: charming, and never in the same place twice
    makes: melons
    harvest: 5
    forgives_every: 2
    traits: {trust: 65, greed: 65, loyalty: 45, chatter: 70, spite: 40}

legend_every: 4
legends:
  closed_pass:
    title: The Closed Pass
    good: oil
    move: 70
    history: The Suez Canal closure, 1956
    story: A rockfall shuts the only short road, and every lamp in town burns low.
  gusher:
    title: The Well That Would Not Stop
    good: oil
    move: -45
    history: The East Texas oil glut, 1931
    story: Somebody digs for water and finds oil. Then everybody does.
  pilgrim_gold:
    title: The Pilgrim Who Tipped in Gold
    good: dates
    move: 55
    history: The royal pilgrimage from Mali through Cairo, 1324
    story: A king passes through and pays ten times the price for everything he eats.
  sea_route:
    title: The Way Round by Sea
    good: dates
    move: -40
    history: The Cape route to India, 1498
    story: Ships now carry what the caravans did, and the buyers have gone to the coast.
  locusts:
    title: The Singing Cloud
    good: millet
    move: 65
    history: The locust plague of 1915
    story: The sky goes dark at noon, and by evening the fields are swept clean.
  paper_granary:
    title: The Paper Granary
    good: millet
    move: -42
    history: The Dojima rice market, 1730s
    story: There are receipts for three harvests, and today all three are sold at once.
  ice_house:
    title: The Ice Caravan
    good: melons
    move: 50
    history: The ice trade to Calcutta, 1833
    story: Chilled melon is the only thing that anyone who matters will be seen to eat.
  mirage:
    title: The Oasis Company
    good: melons
    move: -48
    history: The Poyais fraud, 1822
    story: The prospectus showed orchards and a lake. The settlers have found sand.

moves_per_turn: 3
living: {winter_fire: 3, cold: 9}
heron: {watch_from: 40, opens_at: 60, convictions: 2}

story:
  turns: 24
  rich_from: 1200
  chapters:
    - {name: The Caravans Arrive, objective: Have one friend, measure: friends, goal: 1}
    - {name: The White Heat, objective: Gain 120 pebbles in this chapter, measure: gain, goal: 120}
    - {name: The Cold Stars, objective: Be worth 900 pebbles, measure: worth, goal: 900, winter: true}
    - {name: The Toll Gate, objective: End with heat of 25 or less, measure: heat, goal: 25}
  endings:
    shadow: {title: A Name on No Ledger, text: You leave before dawn with the longest caravan that the road has seen.}
    kingpin: {title: Owner of the Only Well, text: They convicted you. Then they grew thirsty.}
    pillar: {title: Keeper of the Inn, text: "You are not rich, but no traveller passes your door."}
    footnote: {title: Tracks in the Sand, text: By the next wind there is no sign that you came.}
    bankrupt: {title: On Foot, text: Ghast has been circling for days. He was right.}
    banished: {title: Past the Last Well, text: At the second conviction the Heron points to the dunes.}

# A situation that a voice leaves out gets a plain line. Lume has no voice at all.
voices:
  saffi:
    buy: ["{good}. Enough for forty days.", "I will carry the {good} myself."]
    sell: ["Good {good}. I chose each one."]
    slander: ["I have carried heavier loads than the Patron's word, but none so rotten."]
  tik:
    buy: ["{good}! Before the sun finds it!", "Is that the last {good}? It is mine!"]
    tip_believe: ["{good}? I knew it! I did not know it!"]
  ghast:
    buy: ["I will take the {good}. You look as if you will not need it."]
    idle: ["I can wait. It is most of what I do."]
    betray: ["You were slowing down, {other}."]

# The hexes beside the market. Leave this out, and the wood's board is used.
board:
  name: The toll keeper's papers
  nodes:
    - id: tolls
      title: The toll records
      at: [0, 0]
      phase: research
      cost: 5
      task: Read the toll records for what the caravans carry before prices move.
      sources: [tolls.md]
      rewards: [{kind: discount, amount: 10, full_amount: 10}]
      sealed: [{text: The Patron pays the toll keeper to miscount the caravans., heat: 7, weight: 14}]
    - id: almanac
      title: A caravan almanac
      at: [1, 0]
      phase: design
      cost: 12
      task: Draw up an almanac of the signs that come before prices move.
      context: [{from: tolls, method: curated, allow_full: true}]
      rewards: [{kind: foresight, amount: 1, full_amount: 2}]
    - id: fountain
      title: A public fountain
      at: [0, 1]
      phase: design
      chapter: 3
      cost: 16
      task: Plan a gift of water that every caravan will notice.
      context: [{from: tolls, method: curated, allow_full: true}]
      rewards: [{kind: cooling, amount: 18, full_amount: 24}]
papers:
  tolls.md: |
    # The toll records

    Before prices move, the caravans arrive light and leave early. It is the surest of the signs.

    A caravan remembers for years who gave it water.

    The gate's left hinge has been about to be mended since the last rains.
