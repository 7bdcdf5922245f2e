# Thousand Token Wood. Money is in pebbles, and shares and moves of price are in percent.
# A change here is a change of rules: raise RULES_VERSION with it.

goods:
  firewood: {price: 16, rot: 0, food: false}
  acorns: {price: 18, rot: 2, food: true}
  berries: {price: 20, rot: 8, food: true}
  mushrooms: {price: 22, rot: 6, food: true}
  honey: {price: 24, rot: 0, food: true}

creatures:
  mossback:
    title: Mossback the tortoise
    temper: slow to speak, and holds a grudge for years
    makes: firewood
    harvest: 6
    forgives_every: 6
    traits: {trust: 45, greed: 25, loyalty: 70, chatter: 15, spite: 90}
  pip:
    title: Pip the squirrel
    temper: nervous, and runs after every rumour
    makes: acorns
    harvest: 4
    forgives_every: 1
    traits: {trust: 85, greed: 45, loyalty: 45, chatter: 60, spite: 40}
  bramble:
    title: Bramble the hedgehog
    temper: loyal to a fault, and talks too much
    makes: berries
    harvest: 4
    forgives_every: 2
    traits: {trust: 70, greed: 25, loyalty: 90, chatter: 90, spite: 35}
  fenn:
    title: Fenn the fox
    temper: a speculator who betrays when it pays
    makes: mushrooms
    harvest: 4
    forgives_every: 2
    traits: {trust: 55, greed: 90, loyalty: 15, chatter: 45, spite: 70}
  oona:
    title: Oona the owl
    temper: hoards what she can, and doubts what she hears
    makes: honey
    harvest: 4
    forgives_every: 3
    traits: {trust: 25, greed: 60, loyalty: 55, chatter: 25, spite: 60}

start:
  purse: 500
  reputation: 50
  creature_pebbles: 150
  creature_stock: 2
  commons: 50000      # the pedlar's purse, and the common chest
  exchange: 100000    # the other side of every short, stake and corner
  feeling_spread: 30  # creatures start up to this far either side of indifference to each other
  patron_spread: 10
  debts: 2
  debt: [40, 90]
  debt_due: [4, 12]

living:
  meal: 3             # kinds of food in a full meal, one unit of each
  fire: 1
  winter_fire: 2
  store: 14           # more than this of one good spoils
  wellbeing: 60       # the mean that it reverts to
  wellbeing_floor: 5
  wellbeing_pull: 20
  per_food: 4         # for each kind of food above or below two
  cold: 7
  weak_below: 35      # a weak creature harvests one less
  tithe_above: 300
  tithe: 8
  alms_below: 40
  alms: 15

market:
  lot: 4
  sell_lot: 6
  full_at: 6          # a creature that holds this much buys no more
  dear: 135           # of the usual price: lots shrink by one
  cheap: 75           # lots grow by one
  bid: 108
  urgent_bid: 120
  ask: 88
  pact_ask: 100       # allies do not undercut
  pedlar_depth: 2
  pedlar_bid: 90
  pedlar_ask: 115
  stand_in_depth: 8   # what the pedlar brings of an exile's good, at the going price
  drift: 1            # for each unit of unfilled demand or supply
  drift_cap: 5
  reversion: 8        # of the gap to the usual price, each turn
  floor: 20
  ceiling: 400

legend_every: 3
legends:
  acorn_mania:
    title: The Great Acorn Mania
    good: acorns
    move: 50
    history: Dutch tulips, 1637
    story: A striped acorn sells for the price of a burrow, and suddenly everyone collects.
  wilted_bubble:
    title: The Morning Nobody Bid
    good: acorns
    move: -36
    history: The Haarlem tulip auction, 1637
    story: The auctioneer holds up the finest acorn in the wood, and hears only birdsong.
  hollow_log:
    title: The Hollow Log Trading Company
    good: firewood
    move: -36
    history: The South Sea Bubble, 1720
    story: The company promised a forest overseas. Its logs turn out to be hollow.
  beaver_embargo:
    title: The Beavers' Embargo
    good: firewood
    move: 50
    history: The oil embargo, 1973
    story: The beavers close the river, and the queue for kindling runs twice round the oak.
  run_on_the_hoard:
    title: The Run on Oona's Hoard
    good: honey
    move: -40
    history: The crash and bank runs of 1929
    story: Word goes round that the combs are empty. Everyone sells their honey at once.
  amber_rush:
    title: The Amber Rush
    good: honey
    move: 42
    history: The California gold rush, 1849
    story: Wild hives are found past the ridge, and the whole valley goes mad for amber.
  thorn_tariff:
    title: The Thorn Tariff
    good: berries
    move: 45
    history: The Corn Laws, 1815
    story: The hedge lords tax every foreign berry, for the good of the hedge lords.
  jam_lake:
    title: The Jam Lake
    good: berries
    move: -34
    history: Europe's wine lake, 1980s
    story: The council paid for every berry picked. Now the ducks are swimming in jam.
  fairy_ring:
    title: The Fairy Ring Scheme
    good: mushrooms
    move: -38
    history: The postal coupon swindle, 1920
    story: Each ring was paid from the next ring out, until the meadow ran out of meadow.
  truffle_line:
    title: The Truffle Line
    good: mushrooms
    move: 48
    history: Railway Mania, 1845
    story: The moles will dig a tunnel to every mushroom bed, and shares sell out by noon.
  black_thursday_comb:
    title: The Brothers Who Bought Every Bee
    good: honey
    move: -28
    history: The silver corner, 1980
    story: Two badgers borrowed to buy all the honey there is. Today the lender knocks.
  long_frost:
    title: The Year Without a Summer
    good: berries
    move: 36
    history: The failed harvests of 1816
    story: A far mountain coughs, frost comes in June, and the brambles stay bare.
  leaf_money:
    title: The Barrow of Leaves
    good: acorns
    move: 34
    history: German hyperinflation, 1923
    story: The next wood pays its debts in leaves, and its folk will give anything for an acorn.
  sound_as_a_stump:
    title: Sound as a Stump
    good: firewood
    move: -28
    history: The mortgage crisis, 2008
    story: Rotten twigs were bundled and graded as oak. Somebody has untied a bundle.

feelings:
  notes: 3            # the most that a creature remembers about any one other
  memories: 3         # the most that reach its prompt
  friend: 20
  wronged: -20
  hostile: -40
  trade_warms_to: 20
  triggers:
    lent: {change: 8, note: "{other} lent to me fairly"}
    gouged: {change: -18, note: "{other} bled me with interest"}
    repaid: {change: 6, note: "a loan between {other} and me was repaid"}
    defaulted: {change: -25, note: "{other} did not pay me back"}
    ruined: {change: -30, note: "{other} took all I had for a debt"}
    bribed: {change: 8, note: "{other} paid me a bribe"}
    insulted: {change: -8, note: "{other} tried to buy me"}
    shorted: {change: -22, note: "{other} grew rich on the fall of my goods"}
    tipped_truly: {change: 16, note: "{other} gave me a tip that came true"}
    tipped_falsely: {change: -45, note: "{other} fed me a false tip"}
    lied_to: {change: -15, note: "{other} tried a false tip on me"}
    brokered: {change: 8, note: "{other} found me an ally"}
    allied: {change: 15, note: "{other} became my ally"}
    betrayed: {change: -60, at_most: -25, note: "{other} betrayed me"}
    partnered: {change: 10, note: "{other} and I gained from a corner"}
    heard_ill: {change: -4, note: "I heard ill of {other}"}
    heard_well: {change: 2, note: "I heard well of {other}"}
    scapegoated: {change: -50, at_most: -45, note: "I was exiled for the crimes of {other}"}
    saw_exile: {change: -10, note: "{other} let a neighbour take the blame"}

moves_per_turn: 2

lend:
  limit: 200          # the most that a creature will borrow
  longest: 8
  rate: 30            # the most interest that it accepts, in tenths of a percent a turn
  rate_per_feeling: 40  # hundredths of that tenth, for each point of sentiment
  beholden_from: 100  # a debtor of this much, with no grudge, does not testify
  needy_below: 70
  needy_rate: 50
  usury_above: 45
  usury_reputation: 4
  fair_reputation: 1
  venture_yield: 5    # a turn, on top of the change in the price of the borrower's good
  venture_fails: 8
  venture_salvage: 25
  ruin_shortfall: 15  # a debtor who falls this far short is bankrupt

whisper:
  fee: 15
  heat: 2
  min_reputation: 10
  belief_from: 50     # reputation + sentiment + trust / 2 must reach this
  push: 8             # at reputation 50, and in proportion to it
  stake: 200
  stake_fee: 4
  share: 40
  paid_heat: 4
  exposed_reputation: 8
  doubted_reputation: 2

short:
  max_qty: 50
  leverage: {1: 0, 2: 30, 3: 50, 4: 65, 5: 80}  # the reputation that each needs
  fee: 3
  carry: 1            # of the position, each turn
  maintenance: 10
  win_heat: 4
  gain_per_heat: 9
  call_reputation: 5

bribe:
  price: 30
  feeling_per_pebble: 3
  evidence_per_pebble: 2
  heat: 3
  reputation: 1
  hush_turns: 6
  dump_price: 70
  dump_move: -14
  tampering_chance: 20
  tampering_weight: 14

pact:
  cost: 5
  min_reputation: 45
  fee: 18
  reputation: 3
  turns: 6
  lift: 1
  court_from: 10
  betrayal_takes: 20
  betrayal_move: -8
  betrayal_reputation: 3

corner:
  min_amount: 50
  max_amount: 600
  heat: 3
  turns: 4
  units_per_percent: 3
  share: 85
  win_heat: 3
  gain_per_heat: 10
  abscond_takes: 35

social:
  praise_reputation: 1
  praise_up_to: 70
  slander_reputation: 1
  report_heat: 6
  squeeze_move: 7

heron:
  cooling: 3
  watch_from: 50      # from here heat fades slowly, reputation drains, and the reckoning is a trial
  watched_cooling: 1
  watched_reputation: 1
  opens_at: 70
  deeds: 30
  cold_after: 15
  ledger_share: 52    # of each deed's weight counts with no witness at all
  testimony: 12
  testimony_share: 60
  hearsay_share: 20
  lie: 10
  lie_caught: 35
  reputation_per_weight: 5
  acquitted_keep: 50  # of each deed's weight stays in her file after an acquittal
  convict_from: 46
  harsh_from: 85
  fine: 60
  gains_forfeit: 120
  frozen_share: 50
  convicted_reputation: 12
  exile_reputation: 8
  heat_after_acquittal: 45
  heat_after_conviction: 20
  convictions: 3
  banished_forfeit: 50

story:
  turns: 30
  chapter_turns: 6
  bankrupt_below: 15
  rich_from: 1400
  honoured_from: 70
  score: {reputation: 3, objective: 100, conviction: 150}
  chapters:
    - {name: First Thaw, objective: Be worth 560 pebbles, measure: worth, goal: 560}
    - {name: High Summer, objective: Reach a reputation of 60, measure: reputation, goal: 60}
    - {name: The Fat Harvest, objective: Gain 150 pebbles in this chapter, measure: gain, goal: 150}
    - {name: The Long Winter, objective: Have two friends, measure: friends, goal: 2, winter: true}
    - {name: The Reckoning, objective: End with heat of 30 or less, measure: heat, goal: 30}
  endings:
    shadow:
      title: The Shadow Under the Oak
      text: You are rich, and the Heron's book has no page with your name on it.
    kingpin:
      title: Too Big to Exile
      text: Everyone knows what you did. Everyone also owes you money.
    pillar:
      title: Pillar of the Wood
      text: No great fortune, but they save you the dry seat at every feast.
    footnote:
      title: A Footnote in the Ledger
      text: The seasons turn, and the wood barely recalls that it had a Patron.
    bankrupt:
      title: Not a Pebble Left
      text: The exchange keeps your chair. Pip has been seen wearing your hat.
    banished:
      title: Beyond the Last Hedge
      text: At the third conviction the Heron walks you to the edge of the wood herself.
