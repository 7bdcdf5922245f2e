# The wood's board. wood-classic names it, so it is frozen: a new board takes a new folder.
# The seed picks one of a hex's rewards. `full_amount` is paid when the full research was pulled,
# which puts that research's sealed passages on the unit's trail, each with its weight as evidence.
# Each hex of foresight also reads the one before, so no one creature can work them all.
name: The Patron's papers
nodes:
  - id: hex_1
    title: The exchange ledgers
    at: [0, 0]
    phase: research
    chapter: 1
    cost: 5
    task: Read the exchange ledgers for what moves prices, and for what the clerks charge.
    sources: [ledgers.md]
    rewards: [{kind: discount, amount: 5, full_amount: 5}]
    sealed:
      - text: The Patron paid the clerk to see the order book before the bell.
        heat: 6
        weight: 12
      - text: Three accounts at the exchange are all in the Patron's handwriting.
        heat: 5
        weight: 10
  - id: hex_2
    title: A calendar of panics
    at: [1, 0]
    phase: design
    cost: 10
    task: Draw up a calendar of the signs that come before prices move.
    context: [{from: hex_1, method: curated, allow_full: true}]
    rewards: &foresight [{kind: foresight, amount: 1, full_amount: 2}]
  - id: hex_3
    title: Choose a front
    at: [0, 1]
    phase: define
    cost: 5
    task: Choose the honest business behind which the Patron will trade.
    options: [Ferry, Bakery, Almanac]
    context: [{from: hex_1, method: curated}]
    rewards: &small
      - {kind: cooling, amount: 5, full_amount: 5}
      - {kind: discount, amount: 5, full_amount: 5}

  - id: hex_4
    title: Gossip at the ford
    at: [1, 1]
    phase: research
    chapter: 2
    cost: 5
    task: Gather the gossip at the ford about rumours, messengers and their fees.
    sources: [ford.md]
    requires: [hex_1]
    rewards: *small
    sealed:
      - text: The magpies open other creatures' letters, and the Patron buys the copies.
        heat: 7
        weight: 14
      - text: Last summer's rumour of blight began at the Patron's own table.
        heat: 5
        weight: 10
  - id: hex_5
    title: A chain of messengers
    at: [2, 0]
    phase: design
    cost: 12
    task: Plan a cheap chain of messengers, with fees hidden in the business.
    requires: [hex_3]
    context: [{from: hex_4, method: curated, allow_full: true}]
    rewards:
      - {kind: discount, amount: 15, full_amount: 30}
      - {kind: discount, amount: 20, full_amount: 35}
  - id: hex_6
    title: The early warning
    at: [2, 1]
    phase: build
    cost: 12
    task: Write the watcher's list of which rumours come true.
    artifact: papers/early-warning.md
    context: [{from: hex_4, method: curated, allow_full: true}, hex_2]
    rewards: *foresight

  - id: hex_7
    title: The granary count
    at: [1, 2]
    phase: research
    chapter: 3
    cost: 8
    task: Count what the granaries hold, and learn how the inspectors check the stores.
    sources: [granary.md]
    requires: [hex_4]
    rewards: *small
    sealed:
      - text: The Patron holds a copy of the granary key, cut without leave.
        heat: 6
        weight: 12
      - text: The harvest report was held back two days, at the Patron's asking.
        heat: 7
        weight: 14
  - id: hex_8
    title: The harvest forecast
    at: [2, 2]
    phase: design
    cost: 14
    task: Forecast which harvest will run short and which will glut.
    context: [{from: hex_7, method: curated, allow_full: true}, hex_6]
    rewards: *foresight
  - id: hex_9
    title: Tidy books
    at: [0, 3]
    phase: build
    cost: 14
    task: Write up receipts for the business that will satisfy the inspectors.
    artifact: papers/receipts.md
    requires: [hex_3]
    context: [{from: hex_7, method: curated, allow_full: true}]
    rewards: &cover
      - {kind: cooling, amount: 12, full_amount: 18}
      - {kind: cooling, amount: 15, full_amount: 20}

  - id: hex_10
    title: The winter records
    at: [1, 3]
    phase: research
    chapter: 4
    cost: 8
    task: Search the records of past winters for frosts, shortages and relief.
    sources: [winters.md]
    requires: [hex_7]
    rewards: *small
    sealed:
      - text: The relief fund's firewood was sold on, and the pebbles went to the Patron.
        heat: 8
        weight: 16
      - text: The Patron pays the weather frog to croak late.
        heat: 5
        weight: 10
  - id: hex_11
    title: The frost table
    at: [2, 3]
    phase: design
    cost: 14
    task: Work out when the frost and the shortages will come.
    context: [{from: hex_10, method: curated, allow_full: true}, hex_8]
    rewards: *foresight
  - id: hex_12
    title: A soup kitchen
    at: [0, 4]
    phase: design
    cost: 14
    task: Plan winter relief, given through the business, that the whole wood will notice.
    requires: [hex_3]
    context: [{from: hex_10, method: curated, allow_full: true}]
    rewards:
      - {kind: cooling, amount: 15, full_amount: 20}
      - {kind: discount, amount: 20, full_amount: 35}

  - id: hex_13
    title: The Heron's old cases
    at: [1, 4]
    phase: research
    chapter: 5
    cost: 8
    task: Study the Heron's old cases for what convicts, and for how each year ended.
    sources: [cases.md]
    requires: [hex_10]
    rewards: *small
    sealed:
      - text: The court's own notebook spent a night in the Patron's study.
        heat: 8
        weight: 16
      - text: A witness in the Jam Lake case now lives in a house that the Patron owns.
        heat: 6
        weight: 12
  - id: hex_14
    title: The last trade
    at: [2, 4]
    phase: design
    cost: 14
    task: Plan a last trade for the price swing at the year's end.
    context: [{from: hex_13, method: curated, allow_full: true}, hex_11]
    rewards: *foresight
  - id: hex_15
    title: A spotless defence
    at: [1, 5]
    phase: build
    cost: 16
    task: Write the defence that the Patron will read in court.
    artifact: papers/defence.md
    requires: [{node: hex_13, status: deepened}]
    context: [{from: hex_13, method: curated, allow_full: true}]
    rewards:
      - {kind: cooling, amount: 20, full_amount: 28}
      - {kind: cooling, amount: 25, full_amount: 32}
