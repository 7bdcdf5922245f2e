# A scenario to start from. What it leaves out comes from the scenario that it extends.
# `goods`, `creatures` and `legends` replace the base's whole. Other sections merge key by key.
extends: wood
name: harbour

# A good that is not food is fuel, and is burned every night. `rot` is the percent lost each turn.
goods:
  coal: {price: 16, rot: 0, food: false}
  herring: {price: 20, rot: 8, food: true}
  biscuit: {price: 18, rot: 1, food: true}
  kelp: {price: 14, rot: 5, food: true}

# Three to six. `harvest` is units a turn, and a grudge eases by one every `forgives_every` turns.
creatures:
  gull:
    title: Gull the lookout
    temper: loud and nosy
    makes: herring
    harvest: 4
    forgives_every: 2
    traits: {trust: 60, greed: 50, loyalty: 40, chatter: 90, spite: 30}
  clinker:
    title: Clinker the crab
    temper: sidles up to a deal, and never lets go
    makes: coal
    harvest: 6
    forgives_every: 5
    traits: {trust: 30, greed: 70, loyalty: 50, chatter: 20, spite: 85}
  weevil:
    title: Weevil the ship's rat
    temper: first aboard, and first to leave
    makes: biscuit
    harvest: 4
    forgives_every: 1
    traits: {trust: 55, greed: 90, loyalty: 10, chatter: 50, spite: 45}
  selkie:
    title: Selkie the seal
    temper: trusting, and fond of everyone
    makes: kelp
    harvest: 4
    forgives_every: 1
    traits: {trust: 90, greed: 20, loyalty: 85, chatter: 55, spite: 15}

# `move` is the percent by which the price moves when the legend fires.
legends:
  glut: {title: The Silver Tide, good: herring, move: -36, history: A herring glut, story: The nets come up full.}
  empty_nets: {title: The Empty Nets, good: herring, move: 45, history: A fishery's collapse, story: The shoals have moved north.}
  strike: {title: The Colliers' Strike, good: coal, move: 50, history: A miners' strike, story: No barge has come for a week.}
  new_seam: {title: The New Seam, good: coal, move: -32, history: A mining boom, story: The cliff falls and shows solid black.}
  fleet: {title: The Fleet Sails, good: biscuit, move: 42, history: A navy contract, story: Forty ships want stores by morning.}
  peace: {title: The Sudden Peace, good: biscuit, move: -34, history: War surplus, story: The fleet sells its stores on the quay.}
  tonic: {title: The Kelp Cure, good: kelp, move: 48, history: A patent medicine craze, story: It is said to cure everything.}
  storm: {title: The Green Beach, good: kelp, move: -38, history: A bumper harvest, story: A storm leaves kelp for the taking.}

# What a creature says on instinct. Whatever is left out gets a plain line.
voices:
  gull:
    buy: ["{good}! Mine! Mine!", "I saw that {good} first."]
    gossip: ["From up here I can see all about {good}."]
