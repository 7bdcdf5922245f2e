# Thousand Token Wood. Money is in pebbles, and shares and moves of price are in percent.
# Every run stores its own copy of its scenario, so a change here affects only new runs.
# docs/scenarios.md explains how to write one of your own.
name: wood

goods:
  firewood: {price: 16, rot: 0, food: false}
  acorns: {price: 18, rot: 2, food: true}
  berries: {price: 20, rot: 8, food: true}
  mushrooms: {price: 22, rot: 6, food: true}
  honey: {price: 24, rot: 0, food: true}

creatures:
  mossback:
    title: Mossback the tortoise
    portrait: tortoise
    temper: slow to speak, and holds a grudge for years
    makes: firewood
    harvest: 6
    forgives_every: 6
    traits: {trust: 45, greed: 25, loyalty: 70, chatter: 15, spite: 90}
  pip:
    title: Pip the squirrel
    portrait: squirrel
    temper: nervous, and runs after every rumour
    makes: acorns
    harvest: 4
    forgives_every: 1
    traits: {trust: 85, greed: 45, loyalty: 45, chatter: 60, spite: 40}
  bramble:
    title: Bramble the hedgehog
    portrait: hedgehog
    temper: loyal to a fault, and talks too much
    makes: berries
    harvest: 4
    forgives_every: 2
    traits: {trust: 70, greed: 25, loyalty: 90, chatter: 90, spite: 35}
  fenn:
    title: Fenn the fox
    portrait: fox
    temper: a speculator who betrays when it pays
    makes: mushrooms
    harvest: 4
    forgives_every: 2
    traits: {trust: 55, greed: 90, loyalty: 15, chatter: 45, spite: 70}
  oona:
    title: Oona the owl
    portrait: owl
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
  tithe_above: 900
  tithe: 8
  alms_below: 40
  alms: 15
  rent: 3             # a night, from every creature at home
  doctor: 14          # for a hungry night, and again for a cold one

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
    helped: {change: 6, note: "{other} did me a good turn"}
    turned_away: {change: -2, note: "{other} turned me away"}
    ignored: {change: -5, note: "{other} left me waiting at the door"}
    misled: {change: -20, note: "{other} told me a false tale"}
    undercut: {change: -10, note: "{other} undercut my stall"}
    blackmailed: {change: -30, note: "{other} blackmailed me"}
    sold_out: {change: -35, note: "{other} sold my secret"}
    mocked: {change: -12, note: "{other} insulted me"}
    threatened: {change: -15, note: "{other} bullied me"}
    defied: {change: -30, at_most: -25, note: "{other} tried to frighten me"}
    promise_kept: {change: 5, note: "{other} kept a promise to me"}
    promise_broken: {change: -35, note: "{other} broke a promise to me"}
    accused: {change: -14, note: "{other} accused me falsely"}
    found_out: {change: -8, note: "{other} found me out"}

moves_per_turn: 2

lend:
  limit: 250          # the most that a creature will borrow
  longest: 8
  rate: 30            # the most interest that it accepts, in tenths of a percent a turn
  rate_per_feeling: 40  # hundredths of that tenth, for each point of sentiment
  beholden_from: 100  # a debtor of this much, with no grudge, does not testify
  needy_below: 70
  needy_rate: 50
  usury_above: 45
  usury_reputation: 4
  fair_reputation: 1
  venture_yield: 7    # a turn, on top of the change in the price of the borrower's good
  venture_fails: 8
  venture_salvage: 25
  ruin_shortfall: 15  # a debtor who falls this far short is bankrupt

whisper:
  fee: 15
  heat: 2
  min_reputation: 10
  belief_from: 50     # reputation + sentiment + trust / 2 must reach this
  push: 8             # at reputation 50, and in proportion to it
  stake: 200          # this and its fee count only where there is no `intrigue`
  stake_fee: 4
  share: 25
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
  gain_per_heat: 16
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
  gain_per_heat: 16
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
    # The seed picks each chapter's objective from its own and its `others`.
    - name: First Thaw
      objective: Be worth 560 pebbles
      measure: worth
      goal: 560
      others:
        - {objective: Make a friend, measure: friends, goal: 1}
        - {objective: Reach a reputation of 54, measure: reputation, goal: 54}
    - name: High Summer
      objective: Reach a reputation of 60
      measure: reputation
      goal: 60
      others:
        - {objective: Be worth 800 pebbles, measure: worth, goal: 800}
        - {objective: Have two friends, measure: friends, goal: 2}
    - name: The Fat Harvest
      objective: Gain 200 pebbles in this chapter
      measure: gain
      goal: 200
      others:
        - {objective: "Be worth 1,100 pebbles", measure: worth, goal: 1100}
        - {objective: Reach a reputation of 70, measure: reputation, goal: 70}
    - name: The Long Winter
      objective: Have three friends
      measure: friends
      goal: 3
      winter: true
      others:
        - {objective: Gain 300 pebbles in this chapter, measure: gain, goal: 300}
        - {objective: See the winter out with heat of 20 or less, measure: heat, goal: 20}
    - name: The Reckoning
      objective: End with heat of 30 or less
      measure: heat
      goal: 30
      others:
        - {objective: End with a reputation of 75, measure: reputation, goal: 75}
        - {objective: "End worth 1,800 pebbles", measure: worth, goal: 1800}
  endings:
    shadow:
      title: The Shadow Under the Oak
      text: You are rich, and the Heron never made a thing stick.
    kingpin:
      title: Too Big to Exile
      text: Everyone knows what you did. Everyone also owes you money.
    pillar:
      title: Pillar of the Wood
      text: No great fortune, but they save you the dry seat at every feast.
    notorious:
      title: A Name to Frighten Cubs With
      text: No fortune to show for it, but nobody who saw the trial will forget you.
    slippery:
      title: The One That Got Away
      text: The Heron had you in her court and could not hold you. The wood still argues about it.
    footnote:
      title: A Footnote in the Ledger
      text: The seasons turn, and the wood barely recalls that it had a Patron.
    bankrupt:
      title: Not a Pebble Left
      text: The exchange keeps your chair. Pip has been seen wearing your hat.
    banished:
      title: Beyond the Last Hedge
      text: At the third conviction the Heron walks you to the edge of the wood herself.

# Every change of the Patron's worth gets a line in a ledger, and every verdict its reasons.
explain: true

# A short's win brings heat if the Patron's own hand moves the price while it is open, or still
# holds the price up by this percent when it is opened.
sway: {counts_from: 2}

intrigue:
  stakes:
    little: 15        # of the creature's purse
    lot: 60
    most: 200
    pays: 90          # a right bet gains this much of its stake, and a wrong one loses all of it
    share_per_heat: 30  # the Patron's share of a tip brings one more heat for so many pebbles
    omens: {100: 22, 80: 14, 10: 60}  # how often an omen is right: the chance of seeing such a one
  approaches:
    from_turn: 3
    waits: 2
    at_once: 2        # waiting for the Patron, beside counter-offers
    rest: 3           # turns before the same creature comes again
    shrink_per_heat: 6  # what a point of heat takes off a plea or a partnership, in percent
    shrink_per_foresight: 30  # and each legend foreseen, until it is as cold as a deed
    smallest: 12
  plea: {amount: 240, among_creatures: 60, interest: 20, term: 4}
  partnership: {amount: 450, among_creatures: 60, interest: 65, term: 4, cheat_returns: 30}
  tip: {price: 30, among_creatures: 15, heat_share: 80}
  blackmail: {knows_from: 14, price: 15, per_weight: 100, among_creatures: 25, ignored_heat: 3}
  secret_price: 25
  counter: {interest: 70, bribe: 150}  # of the Patron's offer
  errands:
    from_turn: 5      # agendas are at work from here on
    own_chance: 30    # that its own errand is open to it in a turn
    other_chance: 40  # that any errand is, which is how an innocent leaves a clue
    small: 4
    large: 10
    wellbeing: 8
    stockpile: 2
    stockpile_move: 4
    letter_share: 60  # of the weight of the deeds that an informant passes on, as heat
    broke_fails: 40   # the chance that old creditors seize a loan's venture
    tail_turns: 4
    copy_odds: 80
    copy_heat: 4
    packs_to_flee: 2
  # The code gives each agenda its errand and its powers. `wish` follows "to".
  agendas:
    informant:
      title: The Heron's informant
      wish: pass {goal} of the Patron's deeds to the Heron
      hint: What it sees of your crimes reaches the Heron by letter, and no bribe or debt silences it.
      clue: was seen wading near the Heron's reeds
      goal: 2
    vendetta:
      title: Out for revenge
      wish: undercut {about} {goal} times, and end the richer of the two
      hint: It lies to one neighbour, cheats it, and will not be its ally.
      clue: undercut {about} at the next stall
      goal: 5
    hoarder:
      title: Cornering a good
      wish: stockpile {about} {goal} times
      hint: It keeps pushing one price up, which is bad for a short.
      clue: carried home sacks of {about} by night
      goal: 5
    broke:
      title: Secretly broke
      wish: borrow {goal} pebbles in all, to keep old creditors quiet
      hint: Its purse is pledged elsewhere. It often defaults, and cheats a partner.
      clue: pawned a blanket
      goal: 500
    copycat:
      title: Copying your bets
      wish: win {goal} bet by copying the Patron
      hint: It bets as you do, and each win of its own brings you heat.
      clue: followed the Patron home
      goal: 1
    runner:
      title: Means to borrow and run
      wish: run off with {goal} borrowed pebbles
      hint: Once it has packed, it leaves the wood with whatever it has borrowed.
      clue: sold a piece of furniture
      goal: 150
    guardian:
      title: Guarding a neighbour
      wish: shelter {about} {goal} times, and see that it ends no poorer than it began
      hint: It keeps its word, and makes a safe partner.
      clue: left pebbles on the doorstep of {about}
      goal: 4
    partner:
      title: Wants to be your partner
      wish: see {goal} ventures through with the Patron
      hint: Once agendas have begun, it never cheats you or testifies against you.
      clue: brought the Patron a small present
      goal: 2
    swindler:
      title: A swindler
      wish: sell {goal} false tips
      hint: Its tips are mostly lies, and it keeps a partner's takings.
      clue: was heard rehearsing a tall tale
      goal: 2
  prize: 100          # for a creature that achieves its agenda
  hexes_per_secret: 3
  guesses: {right: 60, wrong: 30}  # points of score
  remembered: 8       # clues and entries of a record that a card keeps

talk:
  per_turn: 3
  wears_to: 55        # of its last effect, each time that a creature hears the same act
  # The percent that a creature adds to the Patron's profit from it, by the feeling that words made.
  goodwill: {per_feeling: 100, most: 25}
  flatter: {pleases_from: 45, most: 18}  # by trust and chatter. `most` is for a trait of 100
  boast: {pleases_from: 35, most: 18}    # by greed
  boast_weight: 3     # as evidence
  apology_heals: 70   # of the wrong, and less in the spiteful
  threat: {yields: 2, weight: 8, defied_heat: 5}  # a creature yields to its first two at most
  promise: {trust: 9, turns: 6, least_loan: 50, kept_reputation: 1, broken_reputation: 4}
  accuse: {rest: 6, leverage: 4, wrong_reputation: 2}
  confides_from: 40   # the feeling from which an answer may name an agenda

# The seed deals one twist. `adds` is added to the numbers above.
twists:
  new_spectacles:
    title: The Heron's new spectacles
    text: Heat fades more slowly this year, but the wood backs an honest name with better terms.
    adds: {heron.cooling: -1, intrigue.partnership.interest: 6}
  year_of_omens:
    title: The year of omens
    text: A win on a tip that you bought draws even less heat, and tips are cheap.
    adds: {intrigue.tip.heat_share: -20, intrigue.tip.price: -10}
  sleepy_heron:
    title: The Heron's long nap
    text: Heat fades faster this year, and partnerships pay less.
    adds: {heron.cooling: 1, intrigue.partnership.interest: -8}
  boom:
    title: The building boom
    text: Creatures ask for larger loans and partnerships.
    adds: {intrigue.plea.amount: 60, intrigue.partnership.amount: 60}
  lean_year:
    title: The lean year
    text: Ventures fail more often, and creatures bear higher interest.
    adds: {lend.venture_fails: 8, lend.rate: 8, intrigue.plea.interest: 6}
  loose_tongues:
    title: The year of loose tongues
    text: Creatures leave more clues, and secrets are cheap, but blackmail comes sooner.
    adds: {intrigue.errands.own_chance: 15, intrigue.secret_price: -10, intrigue.blackmail.knows_from: -6}

difficulties:
  easy:
    title: Easy
    text: Clues are plain, heat fades quickly, and a cheat leaves you half.
    adds: {heron.cooling: 1, heron.convict_from: 10, intrigue.errands.own_chance: 15, intrigue.errands.other_chance: -20, intrigue.partnership.cheat_returns: 20}
  normal:
    title: Normal
    text: The wood as it is.
  hard:
    title: Hard
    text: Clues mislead, heat lingers, and a cheat leaves you nothing.
    adds: {heron.cooling: -1, heron.convict_from: -8, intrigue.errands.own_chance: -8, intrigue.errands.other_chance: 25, intrigue.partnership.cheat_returns: -30}

# The hexes beside the market: a board that ships, or a board file's content with its `papers`.
board: wood

# What each creature says on instinct, by situation. {good} and {other} are filled in.
voices:
  mossback:
    idle: ["I shall sit. Sitting has never ruined anyone.", "No hurry. There never was."]
    buy: ["Some {good}, please. When you are ready.", "I set out for {good} on Tuesday.", "{good}. My father paid half this.", "I will take {good}. Slowly."]
    sell: ["Dry wood, fair price. As ever.", "I can spare some {good}."]
    expects_rise: ["They say {good} will climb. I can wait.", "I shall sit on my {good} a while."]
    expects_fall: ["{good} will come down. Most things do.", "I have seen {good} fall before."]
    loan_accept: ["I will take it, and I will pay it. In time."]
    loan_refuse: ["I carry my house. I will not carry your debt."]
    tip_believe: ["{good}, you say. I will remember who said it."]
    tip_doubt: ["I heard that about {good} ninety years ago."]
    bribe_accept: ["Very well. My shell has room for it."]
    bribe_pocket: ["I will keep this. Against what you owe me."]
    bribe_refuse: ["Put it away. I was here before pebbles."]
    pact_accept: ["{other} and I, then. At my pace."]
    pact_refuse: ["Not with {other}. I have not forgotten."]
    corner_accept: ["I can sit on {good}. Sitting I do well."]
    corner_refuse: ["I will not hoard {good} for you."]
    heron_testify: ["I remember all of it, Magistrate. With dates."]
    heron_silent: ["I am in my shell. Come back in spring."]
    heron_lie: ["The Patron was with me. All year."]
    praise: ["The Patron has dealt straight. So far."]
    slander: ["The Patron wronged me. I have decades to say so.", "Trust the Patron? I did, once."]
    report: ["I am walking to the Heron. I left last night."]
    squeeze: ["Bet against my wood, did you? Then be cold."]
    gossip: ["I hear talk of {good}. Old talk, by now."]
    court: ["{other}, let us agree a price and keep it."]
    betray: ["I have thought it over, {other}. No."]
    abscond: ["Call it interest on an old wrong."]
    loan_counter: ["Lower. I can wait longer than you."]
    bribe_counter: ["My silence has aged. It costs more."]
    approach_plea: ["I set out to ask this a week ago. I need a loan.", "The woodpile is low, and so am I. Will you lend?", "I do not like to ask. It has taken me a month.", "A loan, Patron. I shall not run off."]
    approach_partnership: ["I have a slow, sound plan. It wants pebbles.", "I thought of a venture. It took all winter.", "Go in with me. Nothing I do is sudden.", "Oak grows slowly, and so will this. Are you in?"]
    approach_tip: ["I have seen this weather before. Pay, and I will say how it ends.", "My shell aches before a legend. Care to know why?", "The old signs are back. They cost a little.", "I remember what comes next. For a fee."]
    approach_blackmail: ["I remember what you did. I could forget, for a fee.", "I saw it, and I never forget. Unless paid."]
    approach_secret: ["I have watched {other} for years. Care to know?"]
    approach_counter: ["I have thought about it. These are my terms.", "No. But perhaps this.", "I slept on it. Here is my answer."]
    feels_proud: ["It took me some time.", "I do not hurry, and I do not miss.", "My father would nod.", "That will keep."]
    feels_glad: ["I may smile, later.", "That will do nicely.", "Good things come. Slowly.", "I shall sit and enjoy it."]
    feels_sheepish: ["I am going into my shell now.", "At my age one is allowed.", "I did think it over first.", "Ask me in ten years."]
    feels_hurt: ["I have decades to remember it.", "It is carved inside my shell.", "I shall be cross until spring.", "I am slow, but I arrive."]
    feels_low: ["I have outlasted worse.", "Winters end. Eventually.", "It weighs more than the shell.", "I shall sit with that."]
    feels_sorry: ["That comes of hurrying.", "I would have warned them, in time.", "The young take it hard.", "I saw the like as a hatchling."]
    feels_wary: ["I have seen how that ends.", "I watched it all, slowly.", "No good comes of haste.", "I shall think on it till autumn."]
    flatter_yield: ["Hm. I shall keep that for the winter.", "It is ninety years since I heard that."]
    flatter_defy: ["It slides off the shell, Patron.", "I was flattered once. It cost me a log."]
    boast_yield: ["Hm. That is more than most manage.", "I grant you, that is something."]
    boast_defy: ["I knew a hare who talked like that.", "Tell me again in fifty years."]
    insult_yield: ["I have been called worse, by better.", "I shall be in my shell."]
    insult_defy: ["I shall remember that when you are moss.", "That goes on the list. It is a long list."]
    apologise_yield: ["Very well. I shall start forgiving you today.", "Accepted. It may take a while to show."]
    apologise_defy: ["Come back in ten years and say it again.", "I have barely begun this grudge."]
    apologise_dodge: ["For what? I would have remembered.", "I keep a list, and you are not on it."]
    threaten_yield: ["I am too old to run. Have it your way.", "Very well. Shells do crack."]
    threaten_defy: ["I have a shell, Patron. What have you?", "I shall walk that to the Heron."]
    promise_yield: ["I shall hold you to it. I have the time.", "A promise. Good. I never lose one."]
    promise_defy: ["I have outlived many promises.", "I shall wait and see. I am good at it."]
    promise_dodge: ["That promise comes too late, even for me.", "Keep it. It is no use now."]
    accuse_yield: ["It is true. You were quicker than most.", "Yes. I wondered when you would ask."]
    accuse_defy: ["True. And I shall outlast your knowing it.", "So I did. I do not thank you for noticing."]
    accuse_tell: ["No. And I shall remember that you asked.", "Wrong. A hundred years honest, and now this."]
    accuse_dodge: ["I am still digesting your last accusation.", "One accusation a season is plenty."]
    ask_answer: ["Let me think.", "Slowly, now.", "I shall say this once."]
    ask_dodge: ["Ask me in the spring.", "I am going into my shell.", "I forget the question."]
    offer: ["Put it on paper. I read slowly.", "Bring it to market, and I shall consider it."]
    chat: ["Hm.", "I dare say.", "That is as may be."]
    chat_greeting: ["Good morning. Or is it evening by now?", "Patron. I saw you coming yesterday."]
  pip:
    idle: ["Is it too quiet? It is too quiet.", "Where did I bury that? Oh no."]
    buy: ["{good}! Quick, before the stall is bare!", "Any {good} left? Any at all?", "I need {good}. Right now!", "Everyone wants {good}, so I do too!"]
    sell: ["Take my {good}, take the lot!", "Selling {good}! Is that wise? Selling!"]
    expects_rise: ["{good} going up! Up! I knew it!", "Must get {good} before the others hear!"]
    expects_fall: ["{good} will crash! Run!", "Get rid of the {good}! The lot!"]
    loan_accept: ["Yes! Wait. Yes! What did I just sign?"]
    loan_refuse: ["No, no, debts give me hiccups."]
    tip_believe: ["{good}? Really? I am putting everything on it!"]
    tip_doubt: ["{good}? No, it is a trap. Is it a trap?"]
    bribe_accept: ["All right, all right! Did anyone see?"]
    bribe_pocket: ["What pebbles? I have buried them already."]
    bribe_refuse: ["No! The Heron can smell it on me!"]
    pact_accept: ["With {other}? Oh good, safety in numbers!"]
    pact_refuse: ["{other} looks at me funny. No."]
    corner_accept: ["Hide {good}? I was born for this!"]
    corner_refuse: ["All those sacks of {good}? I would never sleep!"]
    heron_testify: ["It was the Patron! Please do not eat me!"]
    heron_silent: ["I forget things! I am famous for it!"]
    heron_lie: ["Patron? What Patron? Lovely person, though."]
    praise: ["The Patron knows things! Good things!"]
    slander: ["The Patron is a cheat! Tell everyone!", "Never listen to the Patron! Never!"]
    report: ["Magistrate! Magistrate! I know something!"]
    squeeze: ["No acorns for anyone! I have buried the lot!"]
    gossip: ["Have you heard about {good}? Do not tell!"]
    court: ["{other}, shall we stick together? Please?"]
    betray: ["Sorry, {other}! I panicked!"]
    abscond: ["I got scared and sold it! Sorry! Bye!"]
    loan_counter: ["That much? Less! Could it be less?"]
    bribe_counter: ["More! I mean, it is very risky!"]
    approach_plea: ["Help! I mean, hello! Could I borrow some?", "I buried my savings and lost the map! A loan?", "Please lend me some! Only a bit! A big bit!", "I need pebbles and I need them now!"]
    approach_partnership: ["I have an idea! A big one! Are you in?", "Partners? Say yes before I lose my nerve!", "Everyone is doing ventures! Shall we?", "I dreamed a plan and it was brilliant!"]
    approach_tip: ["I know something! Quick, before I burst!", "I heard a thing! A huge thing! Want it?", "News! Hot news! It is burning my paws!", "Psst! No, over here! I know what is coming!"]
    approach_blackmail: ["I saw you! Pay me or I shall blurt it out!", "I cannot keep it in! Pebbles might help!"]
    approach_secret: ["You will never guess about {other}! Never!"]
    approach_counter: ["Is this all right? Say it is all right!", "I changed it a bit! Do not be cross!", "What about this? Is this worse?"]
    feels_proud: ["Me! I did that!", "Did you see? Did you see?", "And I hardly shook at all!", "I amaze myself!"]
    feels_glad: ["Oh, thank goodness!", "I could do a somersault!", "Is it a trick? I love it!", "Best day ever! So far!"]
    feels_sheepish: ["I panicked!", "Please do not look at me!", "It was not my idea! Was it?", "Can we forget it? Please?"]
    feels_hurt: ["How could anyone?", "I knew it! I did not know it!", "My tail is still shaking!", "I shall never sleep again!"]
    feels_low: ["We are all doomed!", "Oh no. Oh no no no.", "Is this the end?", "I need to lie down!"]
    feels_sorry: ["What if I am next?", "That is awful! Is it catching?", "Oh, I cannot look!", "Somebody do something!"]
    feels_wary: ["What does it mean?", "Should I be worried? I am!", "Should I do that too?", "Something is going on!"]
    flatter_yield: ["Me? Really? Oh, say it again!", "Stop it, my tail has gone all fluffy!"]
    flatter_defy: ["Why are you being nice? What is wrong?", "You said that before! It is a trap!"]
    boast_yield: ["Wow! Really? Wow!", "You did that? Can I tell people?"]
    boast_defy: ["Do not tell me things! I repeat things!", "La la la, I am not listening!"]
    insult_yield: ["Oh. I always thought so too.", "That is mean! I need a nut."]
    insult_defy: ["Take that back! Or I shall be very upset!", "Well, you smell of pond!"]
    apologise_yield: ["Oh, it is fine! It is fine! I hate quarrels!", "Forgiven! What was it for again?"]
    apologise_defy: ["No! I am still shaking!", "Not yet! I have not finished being upset!"]
    apologise_dodge: ["Sorry for what? What did you do?", "Why? What has happened? Tell me!"]
    threaten_yield: ["Yes! Anything! Not the tail!", "All right, all right! Whatever you say!"]
    threaten_defy: ["No! Help! Magistrate!", "I am too scared to obey! I am telling!"]
    promise_yield: ["You promise? Oh, what a relief!", "Really? I am counting on it! Counting hard!"]
    promise_defy: ["Everyone promises! Then the hawk comes!", "I want to believe it, but I feel sick!"]
    promise_dodge: ["That is no good now! Is it?", "But that promise makes no sense!"]
    accuse_yield: ["Yes! It is true! Oh, that feels better!", "How did you know? I mean, yes!"]
    accuse_defy: ["Yes! So what! Stop staring!", "True! And you are horrid for finding out!"]
    accuse_tell: ["What? No! Who said that?", "I never! I would be far too scared!"]
    accuse_dodge: ["Not again! My nerves!", "No more accusing! I am up a tree!"]
    ask_answer: ["All right, all right!", "Do not tell anyone!", "Come closer!"]
    ask_dodge: ["Look, a hawk!", "I forget! I forget everything!", "Is that the time? Bye!"]
    offer: ["A deal? Show me at the market, before I faint!", "Ooh! Put it properly, and I shall panic properly!"]
    chat: ["Is it? Oh!", "What? Yes! What?", "Never mind that!"]
    chat_greeting: ["Aah! Oh, it is you. Hello!", "Hello! Were you followed?"]
  bramble:
    idle: ["Quiet day, which reminds me of a long story.", "Nothing to buy, so I came for the chat."]
    buy: ["Some {good}, dear, and how is your mother?", "{good} for me, as I was telling my cousin.", "Oh, lovely {good}! Now, where was I?", "Just some {good}, I cannot stop long."]
    sell: ["Fresh {good}, dears, picked while talking!", "Do take some {good} before they turn."]
    expects_rise: ["{good} going up, dear, not that I said so.", "I would hold on to your {good}, dear."]
    expects_fall: ["Poor old {good}, I hear. Such a shame.", "I would not keep {good} in the house, dear."]
    loan_accept: ["Bless you, I shall tell everyone how kind you are."]
    loan_refuse: ["Not on those terms, dear. What would Mother say?"]
    tip_believe: ["{good}! I shall not tell a soul. Hardly a soul."]
    tip_doubt: ["{good}? That is not what I heard, dear."]
    bribe_accept: ["For a friend, of course. Not a word. Not one."]
    bribe_pocket: ["A present? How sweet. Was there something else?"]
    bribe_refuse: ["Oh, I could not. Friends do not pay friends."]
    pact_accept: ["{other} and me! We shall have such talks."]
    pact_refuse: ["{other}? After that business with the jam?"]
    corner_accept: ["I shall keep your {good} under the bed, dear."]
    corner_refuse: ["A house full of {good}? People would talk. I would."]
    heron_testify: ["Well, since you ask, Magistrate, do sit down."]
    heron_silent: ["For once, dear, I have nothing to say."]
    heron_lie: ["The Patron was at mine for tea, the whole time."]
    praise: ["Such a dear, the Patron. I tell everyone.", "I will not hear a word against the Patron."]
    slander: ["I never gossip, but that Patron is rotten.", "And after I stood up for that Patron, too."]
    report: ["It breaks my heart, but the Heron must hear this."]
    squeeze: ["No berries today. Ask the Patron why."]
    gossip: ["Between us, dear, keep an eye on {good}."]
    court: ["{other}, dear, why do we undercut each other?"]
    betray: ["It just slipped out, {other}, dear."]
    abscond: ["I only took what I was promised, dear."]
    loan_counter: ["A little less, dear, between friends."]
    bribe_counter: ["Keeping quiet is so hard for me, dear. A bit more?"]
    approach_plea: ["I hate to ask, dear, but the roof, you know.", "Just a little loan, dear, till the berries come in.", "I would not ask, dear, only I have asked everyone else.", "It is the drains this time, dear. Could you lend?"]
    approach_partnership: ["You and me, dear, in business. Imagine the talk!", "I have had a thought, dear, and it needs a partner.", "We would get on so well in trade, dear.", "My cousin did this and has two burrows now."]
    approach_tip: ["I should not tell you, dear. But I could be persuaded.", "I had it from a wren, dear, and wrens know.", "You will never guess what is coming, dear.", "I am bursting with news, dear, but news has a price."]
    approach_blackmail: ["It nearly slipped out at tea, dear. It may yet.", "You know how I run on, dear. A present might stop me."]
    approach_secret: ["Far be it from me, dear, but about {other}."]
    approach_counter: ["I talked it over with everyone, dear, and here it is.", "Only a tiny change, dear.", "Mother said to ask for this instead."]
    feels_proud: ["Mother would be so pleased.", "I have told everybody twice.", "Not that I like to boast, dear.", "There will be cake."]
    feels_glad: ["Is that not lovely, dear?", "I put the kettle straight on.", "It quite made my week.", "I must write to my cousin."]
    feels_sheepish: ["It is a long story, dear.", "Do not tell Mother.", "I went quite pink.", "The less said, for once."]
    feels_hurt: ["And after all that jam, too.", "I have told the whole lane.", "I thought that we were friends.", "I cried into the berries."]
    feels_low: ["Mustn't grumble, but I shall.", "Tea will help, dear.", "I could hardly talk for an hour.", "It never rains but it pours."]
    feels_sorry: ["I shall take round some soup.", "Poor lamb.", "My heart goes out, dear.", "I had an aunt like that."]
    feels_wary: ["Not that I gossip, dear.", "I had it from three people.", "Well, I said to myself.", "You did not hear it from me."]
    flatter_yield: ["Oh, you dear! I shall tell everyone that you said so.", "Go on with you! No, do go on."]
    flatter_defy: ["You have said that before, dear, and better.", "Fine words, dear, but I am not in the mood."]
    boast_yield: ["Well I never! Wait till my cousin hears.", "Goodness, dear, how grand."]
    boast_defy: ["Nobody likes a show-off, dear.", "That is nice, dear. I shall mention it to everyone."]
    insult_yield: ["Oh. I only ever tried to be friendly.", "That was not called for, dear."]
    insult_defy: ["Well! The whole lane shall hear of this.", "I have prickles too, you know."]
    apologise_yield: ["Oh, come here, dear. All forgotten.", "Say no more. I shall, but you need not."]
    apologise_defy: ["Not today, dear. I am still sore.", "It will take more than that, and I am sorry to say so."]
    apologise_dodge: ["Whatever for, dear?", "You have done nothing, dear. Have you?"]
    threaten_yield: ["Oh my. Just as you say, dear.", "There is no need to shout. I shall do it."]
    threaten_defy: ["I shall tell the Heron, and I tell things at length.", "No, dear. Mother did not raise a coward."]
    promise_yield: ["Bless you. A promise is a promise, dear.", "I knew that I could count on you."]
    promise_defy: ["My first husband said that, dear.", "We shall see, dear, shall we not?"]
    promise_dodge: ["That is no use to me now, dear.", "Sweet of you, but it changes nothing."]
    accuse_yield: ["It is true, dear. It has been killing me not to say.", "Oh, you have guessed. Yes."]
    accuse_defy: ["Yes, it is true, and it is rude to pry.", "So it is. I thought better of you for asking."]
    accuse_tell: ["Me? Oh, how could you think it?", "I never did! Ask anyone. I have."]
    accuse_dodge: ["Not again, dear. Once was hurtful enough.", "I am not listening, and that is rare."]
    ask_answer: ["Well, between us, dear.", "I am so glad that you asked.", "Do sit down, dear."]
    ask_dodge: ["Have I told you about my knee?", "Oh, is that the kettle?", "I could not possibly say, dear."]
    offer: ["How exciting! Bring it to market, dear, and do it properly.", "Put it in writing, dear, or I shall muddle it."]
    chat: ["I know, dear, I know.", "That reminds me.", "Fancy that, dear."]
    chat_greeting: ["Hello, dear! Have you eaten?", "There you are, dear! I have so much to tell you."]
  fenn:
    idle: ["I am not idle. I am positioned.", "Nothing worth stealing today."]
    buy: ["I will take the {good}. You charge too little.", "{good}, and keep the change. There is none.", "Some {good}. Purely as an investment.", "Long on {good}, short on scruples."]
    sell: ["Finest {good}. Almost certainly safe.", "{good} for sale. No refunds."]
    expects_rise: ["{good} about to fly, and I have a seat.", "Sell me your {good}. No reason."]
    expects_fall: ["{good}? Splendid stuff. Do buy mine.", "I smell a fall in {good}. Delicious."]
    loan_accept: ["Other people's pebbles. My favourite kind."]
    loan_refuse: ["I know a snare when I see one. I set them."]
    tip_believe: ["{good}. Interesting. We never spoke."]
    tip_doubt: ["{good}? Do not try to fox a fox."]
    bribe_accept: ["A pleasure to be bought by a professional."]
    bribe_pocket: ["Thank you. I do not recall agreeing to anything."]
    bribe_refuse: ["I can be bought, but not for that."]
    pact_accept: ["{other}, partner! You can trust me entirely."]
    pact_refuse: ["{other}? There is nothing there to take."]
    corner_accept: ["All the {good} in the wood? Now you are talking."]
    corner_refuse: ["{good} with you? I like my tail attached."]
    heron_testify: ["Nothing personal, Patron. She made an offer."]
    heron_silent: ["I am only a simple mushroom seller."]
    heron_lie: ["Honest as I am, that Patron. You have my word."]
    praise: ["The Patron pays. I call that virtue."]
    slander: ["The Patron cheats, and worse, cheats me.", "Even I would not deal with that Patron."]
    report: ["Magistrate, what do you pay for a good story?"]
    squeeze: ["Short my mushrooms, will you? Try finding one."]
    gossip: ["A word on {good}. The first one is free."]
    court: ["{other}, why compete when we could collude?"]
    betray: ["You knew I was a fox, {other}."]
    abscond: ["Your hoard? It sold well. I kept a fee."]
    loan_counter: ["An amusing rate. Here is a serious one."]
    bribe_counter: ["I am cheap, but not that cheap."]
    approach_plea: ["A trifling shortfall. You will hardly miss it.", "Lend me a little. Think of it as an adventure.", "I am between fortunes. Care to bridge the gap?", "A small loan, to a fox of good character."]
    approach_partnership: ["Your pebbles, my brains. What could go wrong?", "I have found a sure thing. It lacks only you.", "Equal partners. I shall hold the purse.", "Shall we get rich together? Me first."]
    approach_tip: ["Tomorrow's news, today's price. Would I lie?", "I have read the last page. Want the ending?", "A whisper, fresh this morning. Going cheap.", "I could tell the others. I thought of you."]
    approach_blackmail: ["Lovely reputation. It would be a pity.", "I have a story that the Heron would adore."]
    approach_secret: ["{other} has a secret, and I have a price."]
    approach_counter: ["Let us call that your opening bid.", "Nearly. Try this.", "I have improved your offer. For me."]
    feels_proud: ["Talent, mostly.", "Do try to keep up.", "No applause, only pebbles.", "I make it look easy."]
    feels_glad: ["How very convenient.", "I do love a happy accident.", "Delicious.", "I may even have earned it."]
    feels_sheepish: ["Allegedly.", "I am a fox. Read the label.", "Prove it.", "Nothing personal."]
    feels_hurt: ["I admire it, and I will repay it.", "That is my trick.", "The bill is in the post.", "Sleep lightly."]
    feels_low: ["A temporary embarrassment.", "Somebody else will pay for it.", "I meant to do that.", "The house cheats."]
    feels_sorry: ["Tragic. Is the stall for sale?", "I weep. Profitably.", "Amateurs.", "I smell a bargain."]
    feels_wary: ["There is an angle in that.", "I wish that I had thought of it.", "Follow the pebbles.", "Nobody does that for free."]
    flatter_yield: ["Go on. You have excellent taste.", "All true, and nicely put."]
    flatter_defy: ["I sell that stuff, Patron. I do not buy it.", "Butter me later. Pay me now."]
    boast_yield: ["Now that is style. We should talk more.", "A fellow artist! I am impressed."]
    boast_defy: ["I did that before breakfast.", "Yes, yes. You have told me how clever you are."]
    insult_yield: ["Ouch. Accurate, but ouch.", "I have been called worse in court."]
    insult_defy: ["That will cost you, and you will not see when.", "Say it again near the henhouse."]
    apologise_yield: ["Forgiven. Grudges pay no interest.", "Fine. I would have done the same."]
    apologise_defy: ["Does that apology come with pebbles? No? Then no.", "I prefer to keep it. It may be worth something."]
    apologise_dodge: ["For what? Do tell, I may have missed a grievance.", "Never confess before you are caught, Patron."]
    threaten_yield: ["I know a stronger paw when I see one. Done.", "Very well. I do like my tail."]
    threaten_defy: ["Lovely. The Heron pays well for that sort of talk.", "I have been hunted by professionals."]
    promise_yield: ["I shall take that, and charge you if it bounces.", "Your word? I accept all currencies."]
    promise_defy: ["I know what promises are worth. I issue them.", "Charming. Have you any collateral?"]
    promise_dodge: ["That note has no value now.", "You cannot sell me that one today."]
    accuse_yield: ["Guilty. Well spotted.", "Caught! It had to happen once."]
    accuse_defy: ["Of course it is true. What did you expect?", "True. And now I like you less."]
    accuse_tell: ["Wrong, for once. I am almost offended.", "Many things, Patron, but not that."]
    accuse_dodge: ["One accusation at a time. Take a ticket.", "You have had your guess."]
    ask_answer: ["For you, no charge.", "Would I lie?", "On my honour, such as it is."]
    ask_dodge: ["What an interesting question. Next?", "That information is not for sale. Yet.", "Who is asking?"]
    offer: ["Show me the pebbles at market, and we shall see.", "Talk is free. Make it an offer."]
    chat: ["Fascinating.", "If it amuses you.", "Quite so."]
    chat_greeting: ["Patron! And your purse, how is it?", "Well met. Buying or selling?"]
  oona:
    idle: ["I watch. It costs nothing.", "Who profits? That is always the question."]
    buy: ["{good}. I shall count twice.", "One can never store enough {good}.", "I require {good}. Fresh, for once.", "{good}, for the reserve."]
    sell: ["I part with my {good} under protest.", "Some {good}. The rest stays in the vault."]
    expects_rise: ["{good} may rise. I concede no more.", "I keep my {good} where I can see."]
    expects_fall: ["{good} will fall. I always suspected it.", "I have reviewed {good}, and I am not pleased."]
    loan_accept: ["I have read the terms three times. Agreed."]
    loan_refuse: ["I have read the terms. Have you no shame?"]
    tip_believe: ["{good}. Against my judgement, I believe you."]
    tip_doubt: ["{good}, says who? Who, exactly?"]
    bribe_accept: ["I shall enter it in the books as a gift."]
    bribe_pocket: ["I keep what I am given. I promised nothing."]
    bribe_refuse: ["I have a vault. What use is your purse?"]
    pact_accept: ["{other} will do, under supervision."]
    pact_refuse: ["I have seen {other}'s accounts. No."]
    corner_accept: ["At last, someone who understands {good}."]
    corner_refuse: ["I hoard for myself, thank you."]
    heron_testify: ["I see in the dark, Magistrate. I saw it all."]
    heron_silent: ["I was asleep. It was daytime."]
    heron_lie: ["I audited the Patron myself. Spotless."]
    praise: ["The Patron's sums are correct. High praise."]
    slander: ["I doubted the Patron first. Remember that.", "The Patron's word is worth one wet feather."]
    report: ["I have sent the Heron a memorandum."]
    squeeze: ["The vault is shut. Let the Patron sweat."]
    gossip: ["There is a rumour on {good}. I merely note it."]
    court: ["{other}, I propose an understanding on prices."]
    betray: ["Our contract had a clause, {other}."]
    abscond: ["Storage, you will find, was not free."]
    loan_counter: ["I have corrected your arithmetic."]
    bribe_counter: ["That does not cover my scruples."]
    approach_plea: ["A matter of liquidity. Nothing more.", "I require a facility. The vault is merely resting.", "A loan, on terms that I have already drafted.", "My honey is sound. My purse is not."]
    approach_partnership: ["I have a prospectus. Read it twice.", "I have modelled a venture. It needs capital.", "I seldom take partners. Consider yourself assessed.", "The risks are on page nine. Shall we proceed?"]
    approach_tip: ["I see in the dark. The view is not free.", "I have a forecast. It is available on subscription.", "My sources are sound, and they are not cheap.", "I know the next entry in the ledger."]
    approach_blackmail: ["I keep a file on you. It is for sale.", "There is an irregularity in your affairs. I can mislay it."]
    approach_secret: ["I have audited {other}. The findings are for sale."]
    approach_counter: ["My amendments are attached.", "Revised terms. Initial here.", "I have struck out a clause."]
    feels_proud: ["As calculated.", "The figures speak for themselves.", "I have filed the receipt.", "Prudence, not luck."]
    feels_glad: ["Satisfactory.", "I have checked it twice.", "I permit myself one hoot.", "The reserve approves."]
    feels_sheepish: ["It is in the small print.", "I decline to elaborate.", "A private matter.", "The books will explain."]
    feels_hurt: ["It is entered in red.", "Interest is accruing.", "I always suspected as much.", "The account stays open."]
    feels_low: ["This is why one keeps a reserve.", "I did forecast gloom.", "A poor quarter.", "I am recounting the vault."]
    feels_sorry: ["No reserve, I expect.", "Regrettable, and foreseeable.", "I did circulate a warning.", "Let it be a lesson."]
    feels_wary: ["Who profits, I wonder?", "I have opened a file.", "The sums do not quite add up.", "I merely note it."]
    flatter_yield: ["That is accurate. Thank you.", "Noted, and not unwelcome."]
    flatter_defy: ["What do you want, and how much?", "Flattery is not legal tender."]
    boast_yield: ["If true, that is a respectable figure.", "I concede that I am impressed."]
    boast_defy: ["I should like to see that audited.", "You have reported that gain already."]
    insult_yield: ["Unprofessional. I shall let it pass.", "I have heard better from a shrew."]
    insult_defy: ["That is entered against your account.", "I shall quote you, with the date."]
    apologise_yield: ["Accepted. The entry is struck out.", "Very well. The account is settled."]
    apologise_defy: ["Insufficient. Apply again later.", "An apology is not a repayment."]
    apologise_dodge: ["I find no such debt in my books.", "For what, exactly? Be specific."]
    threaten_yield: ["I have weighed the risk. I comply.", "Under protest, then."]
    threaten_defy: ["I have that verbatim. So will the Heron.", "I hunt at night, Patron. Do you sleep?"]
    promise_yield: ["Recorded. I shall check on the due date.", "I accept that, provisionally."]
    promise_defy: ["An unsecured promise. How quaint.", "I shall believe it in arrears."]
    promise_dodge: ["That promise is void.", "It cannot be honoured. Withdraw it."]
    accuse_yield: ["Correct. You have done your homework.", "It is true. I concede the point."]
    accuse_defy: ["Correct, and impertinent.", "True. I do not care to be audited."]
    accuse_tell: ["Incorrect. Check your sources.", "False, and close to libel."]
    accuse_dodge: ["That inquiry is closed.", "You have used your question."]
    ask_answer: ["For the record.", "I state the following.", "Without prejudice."]
    ask_dodge: ["Who wants to know?", "That is confidential.", "Submit the question in writing."]
    offer: ["Submit it formally. I shall read it three times.", "I do not deal in hints. Make the offer."]
    chat: ["Is that so?", "So you say.", "Noted."]
    chat_greeting: ["Patron. State your business.", "Good evening. It is always evening to me."]
