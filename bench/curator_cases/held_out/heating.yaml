options: [Heat pump, Gas boiler, Pellet stove]
cases:
  - {chosen: Heat pump, topic: install, task: Plan the installation work in the village hall.}
  - {chosen: Gas boiler, topic: upkeep, task: Write the maintenance schedule for the caretaker.}
  - {chosen: Pellet stove, topic: money, task: Work out the budget and which grants to apply for.}
text: |
  Village hall heating
  ====================

  The hall
  --------

  Building work can only happen in August, when the playgroup is closed. {; install}

  The caretaker comes on Tuesdays and Fridays, and should not be asked to climb ladders. {; upkeep}

  The committee holds 14,000 pounds in reserve and does not want to borrow. {; money}

  The hall was built in 1926 and seats 120 people. {; other}

  Heat pumps
  ----------

  The outdoor unit needs a concrete base, and six radiators would have to be replaced with larger ones. {Heat pump; install}

  Keep the fan clear of leaves, and have the refrigerant circuit serviced once a year. {Heat pump; upkeep}

  The quote is 17,500 pounds, of which the upgrade grant would cover 7,500. {Heat pump; money}

  A neighbour has asked how loud it would be at night. {Heat pump; other}

  A new gas boiler
  ----------------

  It can hang where the old one does, and the fitter expects to be done in two days. {Gas boiler; install}

  The law requires a yearly safety check by a registered engineer, and the pressure gauge should be read monthly. {Gas boiler; upkeep}

  It would cost 4,200 pounds, and no grant applies. {Gas boiler; money}

  Several members object to burning fossil fuel for another twenty years. {Gas boiler; other}

  Pellet stoves
  -------------

  A lined flue has to go through the roof, and we would need a dry store for two tonnes of fuel. {Pellet stove; install}

  The ash pan needs emptying twice a week in winter, and the flue sweeping each spring. {Pellet stove; upkeep}

  Expect 6,800 pounds fitted. The rural energy fund has paid a third for other halls. {Pellet stove; money}

  People like the look of a real flame at the Christmas fair. {Pellet stove; other}

  Comparing them
  --------------

  Installing the heat pump closes the hall for three weeks, against one for the pellet stove. {Heat pump, Pellet stove; install}

  Servicing a gas boiler takes an hour a year, far less attention than a pellet stove. {Gas boiler, Pellet stove; upkeep}

  Running costs for the pellet stove come out about 15 percent above those of the gas boiler. {Gas boiler, Pellet stove; money}

  Any other business
  ------------------

  The quiz night raised a record sum, and the winning team has asked for harder questions. {; other}

  The badminton club has lost its net again. {; other}

  The next meeting is on the first Monday of the month, at half past seven. {; other}
